"""The result record: what every output says about one message."""

from typing import TypedDict

from chartcite.data.records import Audience, Case, Check, Evidence, Relevance, Status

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
    id: str
    patient_id: str | None
    status: Status
    urgent: bool
    flags: list[str]
    error: str | None
    audience: Audience
    question: str
    answer: str | None
    sentences: list[SentenceResult]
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
        "flags": list(case.flags),
        "error": case.error,
        "audience": case.audience,
        "question": case.question,
        "answer": case.answer,
        "sentences": [
            {
                "text": sentence.text,
                "citations": list(sentence.citations),
                "check": sentence.check,
                "edits": [{"kind": edit.kind, "before": edit.before, "after": edit.after} for edit in sentence.edits],
            }
            for sentence in case.draft
        ],
        "evidence": [_evidence(item) for item in case.evidence],
        "nearest": [_evidence(item) for item in case.nearest],
        "notes_read": [note.note_id for note in case.notes],
        "pipeline": pipeline,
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
