"""Fits the small networks that rank repairs."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from chartcite.corrector.changes import applied
from chartcite.corrector.model import CorrectionModel
from chartcite.corrector.ranking import PROPOSALS_FILE, SHORTLIST_FILE, propose, shortlist
from chartcite.errors import ChartciteError
from chartcite.runtime.dense import Dense
from chartcite.runtime.sessions import Floats, in_parallel
from chartcite.training.corrector_samples import Sample

Choices = tuple[Floats, Sequence[bool]]
"""One row of features for each repair of a sentence, and whether it restores the reference."""
_LISTS_PER_STEP = 16


def fit_rankers(
    model: CorrectionModel, seen: Sequence[Sample], unseen: Sequence[Sample], out: Path, seed: int
) -> tuple[Dense, Dense]:
    """Write both networks. The second weighs the model's own repairs, so it learns from `unseen` errors."""

    def proposed(sample: Sample) -> Choices:
        found = propose(model, sample.source, sample.text)
        return found.features, [applied(sample.text, one.whole) == sample.reference for one in found.proposals]

    def shortlisted(sample: Sample) -> Choices:
        texts, features = shortlist(model, first, sample.source, sample.text)
        return features, [text == sample.reference for text in texts]

    first = fit_network(in_parallel(proposed, seen), 64, min(3000, 100 + 3 * len(seen)), seed)
    second = fit_network(in_parallel(shortlisted, unseen), 0, 600, seed, decay=0.05)
    first.save(out / PROPOSALS_FILE)
    second.save(out / SHORTLIST_FILE)
    return first, second


def fit_network(lists: Sequence[Choices], hidden: int, steps: int, seed: int, decay: float = 0.3) -> Dense:
    """A network that puts the right repair first, and gives the probability that a repair is right."""
    lists = [choices for choices in lists if choices[1]]
    if not lists:
        raise ChartciteError("These targets hold too few terms to learn repairs from. Add clinical pairs.")
    torch.manual_seed(seed)
    rows = [torch.from_numpy(features) for features, _ in lists]
    labels = [torch.tensor(right, dtype=torch.float32) for _, right in lists]
    sizes = [rows[0].shape[1], *[hidden] * bool(hidden), 1]
    layers = torch.nn.ModuleList(torch.nn.Linear(a, b) for a, b in pairwise(sizes))
    torch.nn.init.constant_(layers[-1].bias, -np.log(np.mean([len(row) for row in rows])))
    optimizer = torch.optim.AdamW(layers.parameters(), lr=0.01, weight_decay=decay)
    for step in range(steps):
        optimizer.param_groups[0]["lr"] = (0.01 if hidden else 0.05) * (1 - step / steps)
        chosen = torch.randint(len(rows), (_LISTS_PER_STEP,)).tolist()
        values, right = torch.cat([rows[at] for at in chosen]), torch.cat([labels[at] for at in chosen])
        for layer in layers[:-1]:
            values = layer(values).relu()
        logits = layers[-1](values)[:, 0]
        grouped = pad_sequence(logits.split([len(rows[at]) for at in chosen]), True, -1e4).log_softmax(1)
        listwise = -(grouped * pad_sequence([labels[at] for at in chosen], True)).sum()
        ((listwise + binary_cross_entropy_with_logits(logits, right, reduction="sum")) / len(chosen)).backward()
        optimizer.step()
        optimizer.zero_grad()
    return Dense(
        [layer.weight.detach().numpy().T for layer in layers], [layer.bias.detach().numpy() for layer in layers]
    )
