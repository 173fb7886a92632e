"""`train ranker --classifier`: WisPerMed's three-class sentence classifier, on any BERT-like checkpoint."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification

from chartcite.clinical.symbols import spell_symbols
from chartcite.data.archehr import LabelledCase
from chartcite.data.records import Relevance
from chartcite.runtime.checkpoints import load_checkpoint, save_tuned
from chartcite.runtime.encoder import load_encoder
from chartcite.training.loop import Schedule, fingerprint, fit
from chartcite.training.output import Trained
from chartcite.training.ranker_examples import examples_of
from chartcite.training.split import hold_out, originals
from chartcite.training.tensors import PairBatcher
from chartcite.training.thresholds import best_threshold

BASE = "emilyalsentzer/Bio_ClinicalBERT"
_BATCH_SIZE = 8
_LABELS = get_args(Relevance)

Pair = tuple[str, str, int]


def _pairs(cases: Sequence[LabelledCase]) -> list[Pair]:
    return [
        (
            spell_symbols(item.message.clinician_question or item.message.message),
            spell_symbols(sentence.text),
            _LABELS.index(label),
        )
        for item in examples_of(cases)
        for sentence, label in zip(item.sentences, item.labels, strict=True)
    ]


def train_classifier(cases: Sequence[LabelledCase], out: Path, schedule: Schedule, base: str) -> Trained:
    """Tune every layer, as the paper does, and set the threshold for "essential" on held-out notes."""
    training, held_out = hold_out(cases, schedule.seed)
    pairs, held = _pairs(training), _pairs(originals(held_out))
    torch.manual_seed(schedule.seed)
    settings = {"id2label": dict(enumerate(_LABELS)), "ignore_mismatched_sizes": True}
    model = load_checkpoint(AutoModelForSequenceClassification, base, None, **settings)
    batcher = PairBatcher(base)

    def batches(rng: random.Random) -> list[list[Pair]]:
        shuffled = rng.sample(pairs, len(pairs))
        return [shuffled[start : start + _BATCH_SIZE] for start in range(0, len(shuffled), _BATCH_SIZE)]

    def loss_of(batch: list[Pair]) -> torch.Tensor:
        inputs, owners = batcher([pair[:2] for pair in batch])
        return model(**inputs, labels=owners.new_tensor([pair[2] for pair in batch])[owners]).loss

    fit(model, batches, loss_of, schedule, out / "checkpoints" / "classifier.pt", fingerprint([base, *pairs]))
    save_tuned(model, out / "weights.safetensors", **settings)

    encoder = load_encoder(base, weights=out / "weights.safetensors", classifier=True)
    probabilities = np.array([windows[:, 0].max() for windows in encoder.classify([pair[:2] for pair in held])])
    gold = np.array([pair[2] == 0 for pair in held])
    threshold = best_threshold(probabilities, gold)
    cited = probabilities >= threshold
    f1 = round(float(200 * (cited & gold).sum() / max(1, cited.sum() + gold.sum())), 1)
    return Trained("classifier", {"base": base, "threshold": threshold}, {"strict micro F1": f1})
