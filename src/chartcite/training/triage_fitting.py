"""Fitting the two halves of the triage model: LoRA on the encoder, and logistic regression on words and cues."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, normalize
from transformers import AutoModel

from chartcite.data.labelled_messages import LabelledMessage
from chartcite.data.records import TOPICS
from chartcite.runtime.checkpoints import load_checkpoint, load_tokenizer, save_tuned
from chartcite.runtime.encoder import length_batches, windows_of
from chartcite.runtime.sessions import Floats
from chartcite.training.loop import FAST_ENCODER_SETTINGS, Schedule, fingerprint, fit, mixed_precision
from chartcite.training.lora import add_lora
from chartcite.training.tensors import encoder_inputs
from chartcite.training.triage_examples import MessageSet, buried, epoch_steps, only_questions
from chartcite.triage.features import SLOTS, features
from chartcite.triage.model import ENCODER_FILE, FIRST_TOPIC, HEADS_FILE, Heads
from chartcite.triage.windows import windows

_RANK = 16
_LINEAR_LAYERS = r"encoder\..*\.(query|key|value|dense)"
_LOGIT_SCALE = 12  # embeddings have unit length
_SMOOTHING = 0.01
_TOKENS = 512
_TOPIC_WEIGHT = 0.25
_NO_TOPIC = -1
_ENCODER_VOTE, _WORDS_VOTE = 1.35, 0.65
_WORDS_FOR_TOPICS = 2


def _targets(messages: MessageSet) -> list[tuple[bool, bool]]:
    return [(message.label == "urgent", message.label != "no_question") for message in messages]


def _topics(messages: MessageSet) -> list[int]:
    return [TOPICS.index(message.topic) if message.topic else _NO_TOPIC for message in messages]


class _Network(torch.nn.Module):
    def __init__(self, base: str, topics: int) -> None:
        super().__init__()
        self.tokenizer = load_tokenizer(base).backend_tokenizer
        self.encoder = load_checkpoint(AutoModel, base, None, **FAST_ENCODER_SETTINGS)
        add_lora(self.encoder, _RANK, _LINEAR_LAYERS)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, FIRST_TOPIC + topics)

    def embed(self, texts: Sequence[str]) -> torch.Tensor:
        """As `Encoder.embed` does."""
        pieces = [(at, piece) for at, text in enumerate(texts) for piece in windows_of(self.tokenizer, _TOKENS, text)]
        inputs = encoder_inputs([(piece.ids, piece.type_ids) for _, piece in pieces])
        sums = (self.encoder(**inputs).last_hidden_state.float() * inputs["attention_mask"][..., None]).sum(1)
        owners = torch.tensor([at for at, _ in pieces], device=sums.device)
        return normalize(sums.new_zeros(len(texts), sums.shape[1]).index_add(0, owners, sums))

    def loss(self, step: list[LabelledMessage]) -> torch.Tensor:
        """A message scores as its highest window, and has the topic of their mean."""
        cut = [windows(message.text) for message in step]
        logits = self.head(_LOGIT_SCALE * self.embed([text for texts in cut for text in texts])).float()
        by_message = logits.split([len(texts) for texts in cut])
        highest = torch.stack([rows[:, :FIRST_TOPIC].amax(0) for rows in by_message])
        targets = highest.new_tensor(_targets(step)).clamp(_SMOOTHING, 1 - _SMOOTHING)
        loss = binary_cross_entropy_with_logits(highest, targets)
        if logits.shape[1] == FIRST_TOPIC:
            return loss
        means = torch.stack([rows[:, FIRST_TOPIC:].mean(0) for rows in by_message])
        topics = torch.tensor(_topics(step), device=means.device)
        return loss + _TOPIC_WEIGHT * cross_entropy(means, topics, ignore_index=_NO_TOPIC, reduction="none").mean()


class Fitted:
    """A triage model, trained on `sets`. It learns topics if they hold all of them."""

    def __init__(self, sets: Sequence[MessageSet], base: str, schedule: Schedule, checkpoint: Path) -> None:
        labelled = [message for messages in sets if not only_questions(messages) for message in messages]
        questions = [message for messages in sets if only_questions(messages) for message in messages]
        torch.manual_seed(schedule.seed)
        has_topics = {message.topic for message in labelled} >= set(TOPICS)
        self._network = network = _Network(base, len(TOPICS) * has_topics)
        run = fingerprint([base, *((message.label, message.topic, message.text) for message in labelled + questions)])
        fit(network, lambda rng: epoch_steps(labelled, questions, rng), network.loss, schedule, checkpoint, run)
        words, bias = _fit_words(labelled, questions, has_topics, schedule.seed)
        words[:, FIRST_TOPIC:] *= _WORDS_FOR_TOPICS
        head = {name: tensor.cpu().numpy() for name, tensor in network.head.state_dict().items()}
        self.heads = Heads(
            _ENCODER_VOTE * _LOGIT_SCALE * head["weight"].T,
            _WORDS_VOTE * words,
            _WORDS_VOTE * bias + _ENCODER_VOTE * head["bias"],
        )

    def scores(self, messages: MessageSet) -> Floats:
        """One row a message: the highest scores among its windows, and the sums for topics."""
        cut = [(at, text) for at, message in enumerate(messages) for text in windows(message.text)]
        found = np.zeros((len(messages), len(self.heads.bias)), dtype=np.float32)
        highest = found[:, :FIRST_TOPIC]
        highest.fill(-np.inf)
        for batch in length_batches([len(text) // 4 for _, text in cut]):
            with torch.no_grad(), mixed_precision():
                embeddings = self._network.embed([cut[position][1] for position in batch]).cpu().numpy()
            for position, embedding in zip(batch, embeddings, strict=True):
                at, text = cut[position]
                scores = self.heads(text, embedding)
                highest[at] = np.maximum(highest[at], scores[:FIRST_TOPIC])
                found[at, FIRST_TOPIC:] += scores[FIRST_TOPIC:]
        return found

    def save(self, out: Path) -> None:
        save_tuned(self._network.encoder, out / ENCODER_FILE)
        self.heads.save(out / HEADS_FILE)


def _fit_words(labelled: MessageSet, questions: MessageSet, has_topics: bool, seed: int) -> tuple[Floats, Floats]:
    messages = [*labelled, *buried(labelled, len(labelled) // 2, random.Random(seed)), *questions]
    weights = [1.0] * (len(messages) - len(questions)) + [0.5] * len(questions)
    slots, values = zip(*(features(message.text) for message in messages), strict=True)
    starts = np.cumsum([0, *map(len, slots)])
    rows = csr_matrix((np.concatenate(values), np.concatenate(slots), starts), shape=(len(messages), SLOTS))
    fits = [
        LogisticRegression(C=10, solver="liblinear", random_state=seed).fit(rows, target, weights)
        for target in np.array(_targets(messages)).T
    ]
    if has_topics:
        topics = np.array(_topics(messages))
        known = topics != _NO_TOPIC
        fits.append(LogisticRegression(C=20, solver="sag", tol=1e-2, random_state=seed).fit(rows[known], topics[known]))
    return np.concatenate([one.coef_ for one in fits]).T, np.concatenate([one.intercept_ for one in fits])
