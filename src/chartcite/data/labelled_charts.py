"""Reads labelled charts: like an ArchEHR-QA set, but with several dated notes and several messages a patient."""

import datetime
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from chartcite.data.archehr import LabelledCase
from chartcite.data.archehr_key import read_bytes
from chartcite.data.records import Case, Message, Note, Relevance, Span
from chartcite.errors import ChartciteError

Labelled = TypeVar("Labelled")
_SHAPE = '{"id", "notes": [{"date", "sentences"}], "messages": [{"message", "essential", "supplementary"}]}'


def read_labelled_charts(path: str | Path) -> list[LabelledCase]:
    """One chart a line. Labels are sentence numbers, counted from 1 through the chart's notes."""
    return read_chart_lines(path, _cases, _SHAPE)


def read_chart_lines(
    path: str | Path, cases_of: Callable[[dict[str, Any]], Iterator[Labelled]], shape: str
) -> list[Labelled]:
    cases = []
    for number, line in enumerate(read_bytes(path).splitlines(), 1):
        try:
            cases += list(cases_of(json.loads(line))) if line.strip() else []
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise ChartciteError(f"{path} line {number} is not a labelled chart. It must read {shape}.") from None
    return cases


def _cases(chart: dict[str, Any]) -> Iterator[LabelledCase]:
    notes = tuple(notes_of(chart))
    for number, item in enumerate(chart["messages"], 1):
        message = Message(f"{chart['id']}-{number}", item["message"], clinician_question=item.get("clinician_question"))
        relevance = _relevance(notes, item["essential"], item.get("supplementary", []))
        yield LabelledCase(Case(message, notes), str(chart["id"]), relevance)
    for position, question in chart.get("questions", {}).items():
        case = Case(Message(f"{chart['id']}-q{position}", question), notes)
        yield LabelledCase(case, str(chart["id"]), _relevance(notes, [position], []), is_drill=True)


def notes_of(chart: dict[str, Any]) -> Iterator[Note]:
    count = 0
    for number, note in enumerate(chart["notes"], 1):
        spans, start = [], 0
        for text in note["sentences"]:
            count += 1
            spans.append(Span(str(count), start, start + len(text)))
            start += len(text) + 1
        date = datetime.date.fromisoformat(note["date"]) if note.get("date") else None
        yield Note(f"{chart['id']}-n{number}", "\n".join(note["sentences"]), date=date, spans=tuple(spans))


def _relevance(notes: Sequence[Note], essential: Sequence[int], supplementary: Sequence[int]) -> dict[str, Relevance]:
    relevance: dict[str, Relevance] = {span.id: "not-relevant" for note in notes for span in note.spans}
    if not relevance.keys() >= set(map(str, (*essential, *supplementary))):
        raise ValueError("a label names no sentence")
    relevance |= {str(position): "supplementary" for position in supplementary}
    return relevance | {str(position): "essential" for position in essential}
