"""`train tagger`: a token classifier that finds PICO elements, or whatever else the files tag."""

import random
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForTokenClassification

from chartcite.data.conll import OUTSIDE, Document, TaggedSentence
from chartcite.errors import ChartciteError
from chartcite.evaluation.evidence import count_matches, micro_f1
from chartcite.runtime.checkpoints import load_checkpoint, load_tokenizer, save_tuned
from chartcite.runtime.encoder import windows_of
from chartcite.runtime.sessions import in_parallel
from chartcite.runtime.tagger import WEIGHTS_FILE, Tagger
from chartcite.training.loop import Schedule, fingerprint, fit
from chartcite.training.output import Trained
from chartcite.training.tensors import encoder_inputs

BASE = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH_SIZE = 16
_WINDOW = 512
_UNSCORED = -100

Example = tuple[list[int], list[int]]
"""Token ids, and the position of each one's tag among the labels."""


def train_tagger(documents: Sequence[Document], out: Path, schedule: Schedule, base: str) -> Trained:
    """Tune every layer but the word embeddings, and score the tagger on a tenth of the documents."""
    shuffled = random.Random(schedule.seed).sample(documents, len(documents))
    cut = -(-len(shuffled) // 10)
    held, training = ([item for document in part for item in document] for part in (shuffled[:cut], shuffled[cut:]))
    kinds = sorted({tag for sentence in training for tag in sentence.tags} - {OUTSIDE})
    if not kinds:
        raise ChartciteError("No tagged word is left to train on once a document is held out. Add tagged documents.")
    labels = [OUTSIDE, *kinds]
    examples = _examples(training, labels, base)
    torch.manual_seed(schedule.seed)
    settings: dict[str, Any] = {"id2label": dict(enumerate(labels)), "ignore_mismatched_sizes": True}
    model = load_checkpoint(AutoModelForTokenClassification, base, attn_implementation="eager", **settings)
    model.get_input_embeddings().requires_grad_(False)

    def batches(rng: random.Random) -> list[list[Example]]:
        ordered = sorted(rng.sample(examples, len(examples)), key=lambda example: len(example[0]))
        alike = [ordered[start : start + _BATCH_SIZE] for start in range(0, len(ordered), _BATCH_SIZE)]
        return rng.sample(alike, len(alike))

    def loss_of(batch: list[Example]) -> torch.Tensor:
        inputs = encoder_inputs([(ids, [0] * len(ids)) for ids, _ in batch])
        width = inputs["input_ids"].shape[1]
        padded = [tags + [_UNSCORED] * (width - len(tags)) for _, tags in batch]
        return model(**inputs, labels=inputs["input_ids"].new_tensor(padded)).loss

    fit(model, batches, loss_of, schedule, out / "checkpoints" / "tagger.pt", fingerprint([base, labels, *examples]))
    save_tuned(model, out / WEIGHTS_FILE, **settings)
    return Trained("tagger", {"base": base}, _word_scores(Tagger(base, out), held, kinds))


def _starts(sentence: TaggedSentence) -> list[int]:
    """Where each word begins once they are joined by spaces."""
    return list(accumulate((len(word) + 1 for word in sentence.words[:-1]), initial=0))


def _examples(sentences: Sequence[TaggedSentence], labels: list[str], base: str) -> list[Example]:
    tokenizer, examples = load_tokenizer(base).backend_tokenizer, []
    for sentence in sentences:
        starts = _starts(sentence)
        for window in windows_of(tokenizer, _WINDOW, " ".join(sentence.words)):
            tags = [
                labels.index(sentence.tags[bisect_right(starts, end - 1) - 1]) if end else _UNSCORED
                for _, end in window.offsets
            ]
            examples += [(window.ids, tags)] if max(tags) >= 0 else []
    return examples


def _word_scores(tagger: Tagger, sentences: Sequence[TaggedSentence], kinds: Sequence[str]) -> dict[str, float]:
    """F1 over words, which is how EBM-NLP is scored: the people who tag it seldom agree on where a span ends."""
    found, gold = set(), set()
    for at, spans in enumerate(in_parallel(tagger, [" ".join(sentence.words) for sentence in sentences])):
        for start, tag in zip(_starts(sentences[at]), sentences[at].tags, strict=True):
            gold.add((at, start, tag))
            found |= {(at, start, span.kind) for span in spans if span.start <= start < span.end}

    def f1(*wanted: str) -> float:
        sides = ([word for word in side if word[2] in wanted] for side in (found, gold))
        return round(micro_f1([count_matches(*sides)]), 1)

    return {"word micro F1": f1(*kinds)} | {f"word F1, {kind}": f1(kind) for kind in kinds}
