"""Fitting the two halves of the triage model: LoRA on the encoder, and logistic regression on words and cues."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from torch.nn.functional import binary_cross_entropy_with_logits, normalize
from transformers import AutoModel

from chartcite.data.labelled_messages import LabelledMessage
from chartcite.runtime.checkpoints import load_checkpoint, load_tokenizer, save_tuned
from chartcite.runtime.encoder import length_batches, windows_of
from chartcite.runtime.sessions import Floats
from chartcite.training.loop import FAST_ENCODER_SETTINGS, Schedule, fingerprint, fit, mixed_precision
from chartcite.training.lora import add_lora
from chartcite.training.tensors import encoder_inputs
from chartcite.training.triage_examples import MessageSet, buried, epoch_steps, only_questions
from chartcite.triage.features import SLOTS, features
from chartcite.triage.model import ENCODER_FILE, HEADS_FILE, Heads
from chartcite.triage.windows import windows

_RANK = 16
_LINEAR_LAYERS = r"encoder\..*\.(query|key|value|dense)"
_LOGIT_SCALE = 12  # embeddings have unit length
_SMOOTHING = 0.01
_TOKENS = 512


def _targets(messages: MessageSet) -> list[tuple[bool, bool]]:
    return [(message.label == "urgent", message.label != "no_question") for message in messages]


class _Network(torch.nn.Module):
    def __init__(self, base: str) -> None:
        super().__init__()
        self.tokenizer = load_tokenizer(base).backend_tokenizer
        self.encoder = load_checkpoint(AutoModel, base, None, **FAST_ENCODER_SETTINGS)
        add_lora(self.encoder, _RANK, _LINEAR_LAYERS)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, 2)

    def embed(self, texts: Sequence[str]) -> torch.Tensor:
        """As `Encoder.embed` does."""
        pieces = [(at, piece) for at, text in enumerate(texts) for piece in windows_of(self.tokenizer, _TOKENS, text)]
        inputs = encoder_inputs([(piece.ids, piece.type_ids) for _, piece in pieces])
        sums = (self.encoder(**inputs).last_hidden_state.float() * inputs["attention_mask"][..., None]).sum(1)
        owners = torch.tensor([at for at, _ in pieces], device=sums.device)
        return normalize(sums.new_zeros(len(texts), sums.shape[1]).index_add(0, owners, sums))

    def loss(self, step: list[LabelledMessage]) -> torch.Tensor:
        """A message scores as its highest window."""
        cut = [windows(message.text) for message in step]
        logits = self.head(_LOGIT_SCALE * self.embed([text for texts in cut for text in texts])).float()
        highest = torch.stack([rows.amax(0) for rows in logits.split([len(texts) for texts in cut])])
        targets = highest.new_tensor(_targets(step)).clamp(_SMOOTHING, 1 - _SMOOTHING)
        return binary_cross_entropy_with_logits(highest, targets)


class Fitted:
    """A triage model, trained on `sets`."""

    def __init__(self, sets: Sequence[MessageSet], base: str, schedule: Schedule, checkpoint: Path) -> None:
        labelled = [message for messages in sets if not only_questions(messages) for message in messages]
        questions = [message for messages in sets if only_questions(messages) for message in messages]
        torch.manual_seed(schedule.seed)
        self._network = network = _Network(base)
        run = fingerprint([base, *((message.label, message.text) for message in labelled + questions)])
        fit(network, lambda rng: epoch_steps(labelled, questions, rng), network.loss, schedule, checkpoint, run)
        words, bias = _fit_words(labelled, questions, schedule.seed)
        head = {name: tensor.cpu().numpy() for name, tensor in network.head.state_dict().items()}
        self.heads = Heads(_LOGIT_SCALE * head["weight"].T, words, bias + head["bias"])

    def scores(self, messages: MessageSet) -> Floats:
        """One row a message: the highest scores among its windows."""
        cut = [(at, text) for at, message in enumerate(messages) for text in windows(message.text)]
        highest = np.full((len(messages), 2), -np.inf, dtype=np.float32)
        for batch in length_batches([len(text) // 4 for _, text in cut]):
            with torch.no_grad(), mixed_precision():
                embeddings = self._network.embed([cut[position][1] for position in batch]).cpu().numpy()
            for position, embedding in zip(batch, embeddings, strict=True):
                at, text = cut[position]
                highest[at] = np.maximum(highest[at], self.heads(text, embedding))
        return highest

    def save(self, out: Path) -> None:
        save_tuned(self._network.encoder, out / ENCODER_FILE)
        self.heads.save(out / HEADS_FILE)


def _fit_words(labelled: MessageSet, questions: MessageSet, seed: int) -> tuple[Floats, Floats]:
    messages = [*labelled, *buried(labelled, len(labelled) // 2, random.Random(seed)), *questions]
    weights = [1.0] * (len(messages) - len(questions)) + [0.5] * len(questions)
    slots, values = zip(*(features(message.text) for message in messages), strict=True)
    starts = np.cumsum([0, *map(len, slots)])
    rows = csr_matrix((np.concatenate(values), np.concatenate(slots), starts), shape=(len(messages), SLOTS))
    fits = [
        LogisticRegression(C=10, solver="liblinear", random_state=seed).fit(rows, target, weights)
        for target in np.array(_targets(messages)).T
    ]
    return np.stack([one.coef_[0] for one in fits], axis=1), np.concatenate([one.intercept_ for one in fits])
