"""Labelled claims for training and measuring the gate: from answers with planted errors, and from JSON Lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.layout.notes import split_notes
from chartcite.data.archehr import LabelledCase, read_labelled
from chartcite.data.readers.json_files import read_rows
from chartcite.data.records import Record
from chartcite.errors import ChartciteError
from chartcite.gate.support import Source

LABELS = {  # How far each label is entailed, and how far contradicted. The rest is neutral.
    "supported": (1.0, 0.0),
    "loose": (0.7, 0.0),
    "neutral": (0.0, 0.0),
    "contradicted": (0.0, 1.0),
}
_ONLY_UNFOUNDED = ("addition", "certainty")


@dataclass(frozen=True, repr=False)
class LabelledClaim(Record):
    text: str
    source: Source
    label: str
    group: str
    """Claims of one group stay on the same side of a split."""
    kind: str = ""
    """From an answer: "true", "plain" (true, in plain words) or the kind of the planted error."""
    original: str = ""
    """For a planted error, its true twin."""


def read_labelled_claims(path: Path) -> list[LabelledClaim]:
    if path.suffix.lower() != ".jsonl":
        return [claim for labelled in read_labelled(path) for claim in _from_answer(labelled)]
    claims = []
    for row in read_rows(path):
        text, source, label = row.text("text"), row.text("source"), row.text("label")
        if not text or not source or not label or label not in LABELS:
            fix = f"give a source, a text, and one of these as its label: {', '.join(LABELS)}."
            raise ChartciteError(f"{row.where}: {row.problem or fix}")
        claims.append(LabelledClaim(text, Source.of(source, load_glossary()), label, row.text("group") or source))
    return claims


def _from_answer(labelled: LabelledCase) -> Iterator[LabelledClaim]:
    sentences, note = split_notes(labelled.case.notes), labelled.note_id
    for answer in labelled.answer_sentences:
        if cited := [sentence for sentence in sentences if sentence.id in answer.citations]:
            source = Source.cited(cited, load_glossary())
            yield LabelledClaim(answer.text, source, "supported", note, "true")
            if answer.plain:
                yield LabelledClaim(answer.plain, source, "supported", note, "plain")
            for error in labelled.planted_errors:
                if error.answer_id == answer.id:
                    label = "neutral" if error.kind in _ONLY_UNFOUNDED else "contradicted"
                    yield LabelledClaim(error.text, source, label, note, error.kind, answer.text)
