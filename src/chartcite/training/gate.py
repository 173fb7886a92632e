"""`train gate`: tunes an entailment model with LoRA, on text as the gate will read it."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from transformers import AutoModelForSequenceClassification

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.parsing import Parsed
from chartcite.errors import ChartciteError
from chartcite.gate.entailment import Entailment, label_positions
from chartcite.gate.exact import exact_findings
from chartcite.gate.judge import WEIGHTS_FILE
from chartcite.gate.support import premise
from chartcite.runtime.checkpoints import load_checkpoint, save_tuned
from chartcite.training.gate_calibration import calibrate
from chartcite.training.gate_claims import LABELS, LabelledClaim
from chartcite.training.loop import Schedule, fingerprint, fit
from chartcite.training.lora import add_lora
from chartcite.training.output import Trained
from chartcite.training.tensors import PairBatcher

BASE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_RANK = 16
_FROZEN_SHARE = 1 / 3
_BATCH_SIZE = 12
_SMOOTHING = 0.02
_UNPAIRED_SHARE = 0.1  # True sentences far outnumber errors, and those with no false twin teach little.


class Pair(NamedTuple):
    premise: str
    statement: str
    label: str


def split(claims: Sequence[LabelledClaim], seed: int) -> tuple[list[LabelledClaim], list[LabelledClaim]]:
    """Training claims, and a tenth of the groups (a third of a few) for the score and the threshold."""
    groups = sorted({claim.group for claim in claims})
    held = set(random.Random(seed).sample(groups, len(groups) // (10 if len(groups) >= 100 else 3)))
    held_out = [claim for claim in claims if claim.group in held and claim.kind != "plain"]
    if len({LABELS[claim.label][0] > 0.5 for claim in held_out}) < 2:
        raise ChartciteError("These sets hold too few true and false claims to set a threshold. Add some of each.")
    return [claim for claim in claims if claim.group not in held], held_out


def _pairs(claims: Sequence[LabelledClaim], rng: random.Random) -> Iterator[Pair]:
    """Beside the labelled pairs: true sentences with a value swapped for another of their evidence."""
    glossary, twins = load_glossary(), {claim.original for claim in claims}
    for claim in claims:
        is_wanted = claim.label != "supported" or not claim.kind or claim.text in twins
        is_wanted = is_wanted or rng.random() < _UNPAIRED_SHARE
        if not is_wanted and claim.kind == "plain":
            continue
        reading = Parsed(claim.text, glossary)
        evidence = claim.source.evidence_for(reading)
        swaps = [item.rival for item in exact_findings(reading, evidence) if item.rival] if claim.kind == "true" else []
        if swaps:
            yield Pair(premise(evidence), Parsed(rng.choice(swaps), glossary).plain, "contradicted")
        if is_wanted or swaps:
            yield Pair(premise(evidence), reading.plain, claim.label)


def _with_lora(base: str) -> Any:
    model = load_checkpoint(AutoModelForSequenceClassification, base, attn_implementation="eager")
    for layer in model.modules():
        if isinstance(layer, torch.nn.Dropout):
            layer.p = 0
    depths = {
        name: int(depth)
        for name, layer in model.named_modules()
        if isinstance(layer, torch.nn.Linear) and (depth := next(filter(str.isdigit, name.split(".")), None))
    }
    first = int((max(depths.values()) + 1) * _FROZEN_SHARE)
    add_lora(model, _RANK, [name for name, depth in depths.items() if depth >= first])
    return model


def _targets(labels: Sequence[str], base: str) -> dict[str, torch.Tensor]:
    """For each of our labels, the probabilities wanted of the model's."""
    entailed, contradicted = label_positions(labels, base)
    neutral = next((at for at in range(len(labels)) if at not in (entailed, contradicted)), contradicted)
    targets = {}
    for label, (yes, no) in LABELS.items():
        target = torch.zeros(len(labels))
        for position, share in ((entailed, yes), (neutral if contradicted is None else contradicted, no)):
            target[position] += share
        target[neutral] += 1 - yes - no
        targets[label] = target
    return targets


def train_gate(claims: Sequence[LabelledClaim], out: Path, schedule: Schedule, base: str = BASE) -> Trained:
    training, held_out = split(claims, schedule.seed)
    # In order of length, batches need little padding, and twins are seen together.
    pairs = sorted(_pairs(training, random.Random(schedule.seed)), key=lambda pair: (len(pair.premise), pair))
    torch.manual_seed(schedule.seed)
    model, batcher = _with_lora(base), PairBatcher(base)
    targets = _targets([label for _, label in sorted(model.config.id2label.items())], base)

    def batches(rng: random.Random) -> list[list[Pair]]:
        cut = [pairs[start : start + _BATCH_SIZE] for start in range(0, len(pairs), _BATCH_SIZE)]
        return rng.sample(cut, len(cut))

    def loss_of(batch: list[Pair]) -> torch.Tensor:
        inputs, owners = batcher([(pair.premise, pair.statement) for pair in batch])
        wanted = torch.stack([targets[pair.label] for pair in batch]).to(owners.device)[owners]
        return torch.nn.functional.cross_entropy(model(**inputs).logits.float(), wanted, label_smoothing=_SMOOTHING)

    fit(model, batches, loss_of, schedule, out / "checkpoints" / "gate.pt", fingerprint([base, *pairs]))
    save_tuned(model, out / WEIGHTS_FILE)
    settings, scores = calibrate(Entailment(base, out / WEIGHTS_FILE), held_out)
    return Trained("gate", {"base": base, **settings}, scores)
