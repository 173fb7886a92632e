"""The result record: what every output says about one message."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, NotRequired, TypedDict

from chartcite.data.records import Audience, Case, Check, DraftSentence, Evidence, Record, Relevance, Status, Topic

FORMAT = 1
"""Raised when a field of the record is removed or changes its meaning."""


class PipelineStamp(TypedDict):
    name: str
    version: str
    digest: str


class EditResult(TypedDict):
    kind: str
    before: str
    after: str


class SentenceResult(TypedDict):
    text: str
    citations: list[str]
    check: Check
    edits: list[EditResult]


class EvidenceResult(TypedDict):
    id: str
    note_id: str
    start: int
    end: int
    text: str
    date: str | None
    relevance: Relevance
    score: float


class Result(TypedDict):
    """One line of a JSON Lines output."""

    format: int
    batch: NotRequired[str]
    """In output files: the fingerprint of the inputs and the pipeline."""
    id: str
    patient_id: str | None
    status: Status
    urgent: bool
    topic: NotRequired[Topic | None]
    """Null if the pipeline has no triage, and absent from results of version 0.1."""
    flags: list[str]
    error: str | None
    audience: Audience
    question: str
    answer: str | None
    sentences: list[SentenceResult]
    spare: NotRequired[list[SentenceResult]]
    """Absent from results of version 0.1."""
    evidence: list[EvidenceResult]
    nearest: list[EvidenceResult]
    notes_read: list[str]
    pipeline: PipelineStamp


def result_of(case: Case, pipeline: PipelineStamp) -> Result:
    """The record of a finished case."""
    return {
        "format": FORMAT,
        "id": case.message.id,
        "patient_id": case.message.patient_id,
        "status": case.status or "error",
        "urgent": bool(case.urgent),
        "topic": case.topic,
        "flags": list(case.flags),
        "error": case.error,
        "audience": case.audience,
        "question": case.question,
        "answer": case.answer,
        "sentences": list(map(_sentence, case.draft)),
        "spare": list(map(_sentence, case.spare)),
        "evidence": [_evidence(item) for item in case.evidence],
        "nearest": [_evidence(item) for item in case.nearest],
        "notes_read": [note.note_id for note in case.notes],
        "pipeline": pipeline,
    }


def _sentence(sentence: DraftSentence) -> SentenceResult:
    return {
        "text": sentence.text,
        "citations": list(sentence.citations),
        "check": sentence.check,
        "edits": [{"kind": edit.kind, "before": edit.before, "after": edit.after} for edit in sentence.edits],
    }


def _evidence(item: Evidence) -> EvidenceResult:
    sentence = item.sentence
    return {
        "id": sentence.id,
        "note_id": sentence.note_id,
        "start": sentence.start,
        "end": sentence.end,
        "text": sentence.text,
        "date": sentence.date.isoformat() if sentence.date else None,
        "relevance": item.relevance,
        "score": round(float(item.score), 4),
    }


def comes_first(result: Result) -> bool:
    """Whether a person must read the message now: it is urgent, or triage could not read it."""
    return result["urgent"] or "not_english" in result["flags"]


def left_out(result: Result) -> list[EvidenceResult]:
    """The evidence that no sentence of the draft cites."""
    cited = {citation for sentence in result["sentences"] for citation in sentence["citations"]}
    return [item for item in result["evidence"] if item["id"] not in cited]


def sentence_line(sentence: SentenceResult) -> str:
    """A sentence with its citations and its check, for the formats that hold only text."""
    return f"{sentence['text']} [{', '.join(sentence['citations']) or 'no citation'}] ({sentence['check']})"


@dataclass(frozen=True, repr=False)
class Answered(Record):
    """A result, with its message and notes as they were read and its place in the inbox, from 1."""

    position: int
    case: Case
    result: Result


@dataclass(frozen=True, repr=False)
class Results(Record):
    """A finished batch. Each pass over it reads `saved` anew, so that it is never all in memory."""

    cases: Sequence[Case]
    saved: Iterable[Result]

    def __iter__(self) -> Iterator[Answered]:
        for position, (case, result) in enumerate(zip(self.cases, self.saved, strict=True), start=1):
            yield Answered(position, case, result)

    def urgent_first(self) -> Iterator[Answered]:
        for urgent in (True, False):
            yield from (item for item in self if comes_first(item.result) == urgent)


class Outcome(NamedTuple):
    """The little about a result that can be read back from any output. It holds no patient text."""

    batch: str | None
    status: str
    urgent: bool
    error: str | None = None


def outcome_of(result: Result) -> Outcome:
    return Outcome(result.get("batch"), result["status"], result["urgent"], result["error"])


class Tally:
    """Counts of outcomes."""

    def __init__(self, outcomes: Iterable[Outcome] = ()) -> None:
        self.batches: set[str | None] = set()
        self.statuses: Counter[str] = Counter()
        self.errors: Counter[str] = Counter()
        self.urgent = 0
        for outcome in outcomes:
            self.add(outcome)

    def add(self, outcome: Outcome) -> None:
        self.batches.add(outcome.batch)
        self.statuses[outcome.status] += 1
        self.urgent += outcome.urgent
        if outcome.error:
            self.errors[outcome.error] += 1
