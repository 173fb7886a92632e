"""`train aligner`: the network over the link features, and its threshold. The encoder stays as it is."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from rich.console import Console
from rich.progress import track
from torch.nn.functional import binary_cross_entropy_with_logits

from chartcite.citation.features import link_features
from chartcite.citation.model import NETWORK_FILE, chosen_links
from chartcite.clinical.layout.notes import split_notes
from chartcite.data.archehr import LabelledCase
from chartcite.errors import ChartciteError
from chartcite.evaluation.evidence import count_matches, micro_f1
from chartcite.runtime.dense import Dense
from chartcite.runtime.encoder import Encoder, load_encoder
from chartcite.runtime.sessions import Floats
from chartcite.runtime.tuned import TunedModel
from chartcite.training.loop import Schedule, best_device, fingerprint, fit
from chartcite.training.output import Trained
from chartcite.training.split import folds, hold_out, originals
from chartcite.training.thresholds import best_threshold

BASE = "sentence-transformers/all-MiniLM-L6-v2"
_HIDDEN = 64
_BATCH_SIZE = 512


@dataclass(frozen=True, repr=False)
class _Links:
    """One answer against its note: features `[answers, sources, features]`, and which pairs are cited."""

    features: Floats
    cited: Floats


def train_aligner(
    cases: Sequence[LabelledCase],
    out: Path,
    schedule: Schedule,
    base: str | None = None,
    start: TunedModel | None = None,
    fold_count: int | None = None,
) -> Trained:
    """Train on most notes and set the threshold on the rest or, with `fold_count`, cross-validate and train on all."""
    cases = [case for case in cases if case.case.notes and any(item.citations for item in case.answer_sentences)]
    if not cases:
        raise ChartciteError("No case has cited `clinician_answer_sentences`. Give a key of the 2026 release.")
    base = start.settings["base"] if start else base or BASE
    earlier = Dense.load(start.folder / NETWORK_FILE) if start else None
    encoder, rng = load_encoder(base), random.Random(schedule.seed)
    reading = track(cases, "Reading", console=Console(stderr=True))
    links = {id(case): _links_of(encoder, case, rng.choice(cases), rng) for case in reading}

    def train(part: Sequence[LabelledCase], name: str) -> Dense:
        examples = [example for case in part for example in links[id(case)]]
        return _fit(examples, schedule, earlier, out / "checkpoints" / f"{name}.pt")

    splits = folds(cases, fold_count, schedule.seed) if fold_count else [hold_out(cases, schedule.seed)]
    held_out: list[_Links] = []
    predicted: list[Floats] = []
    for number, (training, held) in enumerate(splits, 1):
        network = train(training, f"fold-{number}")
        held_out += [links[id(case)][0] for case in originals(held)]
        predicted += [network(example.features) for example in held_out[len(predicted) :]]
    (train(cases, "aligner") if fold_count else network).save(out / NETWORK_FILE)

    gold = np.concatenate([example.cited.ravel() for example in held_out])
    threshold = best_threshold(np.concatenate([probabilities.ravel() for probabilities in predicted]), gold)
    scores = {"micro F1 of links": _f1(held_out, predicted, threshold)}
    if start and earlier:
        before = [earlier(example.features) for example in held_out]
        scores["micro F1 of links, before training"] = _f1(held_out, before, start.settings["threshold"])
    return Trained("aligner", {"base": base, "threshold": threshold}, scores)


def _links_of(encoder: Encoder, case: LabelledCase, stranger: LabelledCase, rng: random.Random) -> list[_Links]:
    """The answer as given and, for some cases, a harder form of it.

    That is in plain words, against a few sources only, and with a sentence of another case that nothing supports.
    """
    sources = split_notes(case.case.notes)
    forms = [([(item.text, item.citations) for item in case.answer_sentences], sources)]
    if rng.random() < 0.5:
        answers = [(item.plain or item.text, item.citations) for item in case.answer_sentences]
        answers = rng.sample(answers, rng.randint(1, len(answers)))
        if stranger.note_id != case.note_id:
            answers.append((rng.choice(stranger.answer_sentences).text, ()))
        cited = {citation for _, citations in answers for citation in citations}
        share = rng.random()
        forms.append((answers, tuple(item for item in sources if item.id in cited or rng.random() < share) or sources))
    return [
        _Links(
            link_features(encoder, [text for text, _ in answers], given),
            np.array([[source.id in citations for source in given] for _, citations in answers], dtype=np.float32),
        )
        for answers, given in forms
    ]


def _fit(examples: Sequence[_Links], schedule: Schedule, earlier: Dense | None, checkpoint: Path) -> Dense:
    rows = torch.cat([torch.from_numpy(example.features).flatten(0, 1) for example in examples]).to(best_device())
    cited = torch.cat([torch.from_numpy(example.cited).flatten() for example in examples]).to(best_device())
    torch.manual_seed(schedule.seed)
    layers = [torch.nn.Linear(rows.shape[1], _HIDDEN), torch.nn.Linear(_HIDDEN, 1)]
    if earlier:
        for layer, weight, bias in zip(layers, earlier.weights, earlier.biases, strict=True):
            layer.load_state_dict({"weight": torch.from_numpy(weight.T), "bias": torch.from_numpy(bias)})
    network = torch.nn.Sequential(layers[0], torch.nn.ReLU(), torch.nn.Dropout(0.1), layers[1])

    def batches(rng: random.Random) -> Sequence[torch.Tensor]:
        return torch.tensor(rng.sample(range(len(rows)), len(rows))).split(_BATCH_SIZE)  # type: ignore[no-any-return]

    def loss_of(batch: torch.Tensor) -> torch.Tensor:
        return binary_cross_entropy_with_logits(network(rows[batch])[:, 0], cited[batch])

    fit(network, batches, loss_of, schedule, checkpoint, fingerprint([rows.shape, cited.tolist()]))
    weights, biases = ([getattr(layer, name).numpy(force=True).T for layer in layers] for name in ("weight", "bias"))
    return Dense(weights, biases)


def _f1(examples: Sequence[_Links], predicted: Sequence[Floats], threshold: float) -> float:
    counts = [
        count_matches(links, np.flatnonzero(cited).tolist())
        for example, probabilities in zip(examples, predicted, strict=True)
        for links, cited in zip(chosen_links(probabilities, threshold), example.cited, strict=True)
    ]
    return round(micro_f1(counts), 1)
