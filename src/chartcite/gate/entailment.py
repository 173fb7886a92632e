"""The entailment model: how surely a premise implies a statement, and how surely it contradicts it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from chartcite.errors import ChartciteError
from chartcite.runtime.encoder import load_encoder
from chartcite.runtime.sessions import in_parallel

_ENTAILED = ("entailment", "entailed", "entails", "supported", "supports")
_CONTRADICTED = ("contradiction", "contradicted", "contradicts", "refuted", "refutes")
_PROBES = (  # A premise, a statement that follows from it, and one that does not
    ("She has a fever and a cough.", "She has a fever.", "She has no fever."),
    ("He broke his arm in a fall.", "His arm was broken.", "He had a heart attack."),
    ("The scan showed no bleeding.", "No bleeding was seen.", "Bleeding was seen."),
)


class Odds(NamedTuple):
    """Probabilities. `contradicted` is 0 from a model that has no such label."""

    entailed: float
    contradicted: float


def label_positions(labels: Sequence[str], model: str) -> tuple[int, int | None]:
    """Where entailment and contradiction stand among a model's labels. Models differ in their order."""
    names = [label.lower() for label in labels]
    entailed, contradicted = (
        next((at for at, name in enumerate(names) if name in wanted), None) for wanted in (_ENTAILED, _CONTRADICTED)
    )
    if entailed is None:
        raise ChartciteError(
            f"{model} has no label named 'entailment', only {', '.join(labels[:5])}. "
            "Name an entailment model, or name its labels under id2label in its config.json."
        )
    return entailed, contradicted


class Entailment:
    """A model that has passed the built-in pairs."""

    def __init__(self, model: str, weights: Path | None = None) -> None:
        self._encoder = load_encoder(model, weights=weights, int8="blocks", classifier=True)
        self._entailed, self._contradicted = label_positions(self._encoder.labels, model)
        odds = self([(premise, statement) for premise, *statements in _PROBES for statement in statements])
        if [item.entailed > 0.5 for item in odds] != [True, False] * len(_PROBES):
            raise ChartciteError(
                f"{model} cannot tell plainly true statements from false ones, so it cannot be the gate. "
                "Check the order of id2label in its config.json, or name another entailment model."
            )

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[Odds]:
        """The odds for each premise and statement."""
        distinct = list(dict.fromkeys(pairs))
        odds = dict(zip(distinct, in_parallel(self._odds, distinct), strict=True))
        return [odds[pair] for pair in pairs]

    def _odds(self, pair: tuple[str, str]) -> Odds:
        """A pair that needs several windows is only as sure as the worst of them."""
        [windows] = self._encoder.classify([pair])
        contradicted = 0.0 if self._contradicted is None else windows[:, self._contradicted].max()
        return Odds(float(windows[:, self._entailed].min()), float(contradicted))
