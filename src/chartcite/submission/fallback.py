"""Guesses that need no model, for the cases on which the pipeline failed."""

import re
from dataclasses import replace

from chartcite.data.records import Case, DraftSentence, Evidence, Sentence
from chartcite.submission.tasks import Task

GUESSED_SENTENCES = 3
WORD = re.compile(r"\w{4,}")


def guess(task: Task, case: Case) -> Case:
    """Fill in a case as it was read: its question, its evidence, and the citations of any given draft."""
    message = " ".join(case.message.message.split())
    asked = [part for part in re.split(r"(?<=[.!?]) ", message) if part.endswith("?")]
    question = asked[0] if asked else message or "What does the note say?"
    sentences = [
        Sentence(span.id, note.note_id, span.start, span.end, note.text[span.start : span.end])
        for note in case.notes
        for span in note.spans
    ]
    nearest = _nearest(f"{message} {case.message.clinician_question or ''}", sentences, GUESSED_SENTENCES)
    evidence = tuple(Evidence(sentence, "essential", 0.0) for sentence in nearest)
    draft = tuple(
        replace(given, citations=tuple(sentence.id for sentence in _nearest(given.text, sentences, 1)))
        for given in case.draft
    )
    return replace(
        case, question=question, evidence=evidence, draft=draft if task.name == "2026-4" else quotes(evidence)
    )


def quotes(evidence: tuple[Evidence, ...]) -> tuple[DraftSentence, ...]:
    return tuple(DraftSentence(item.sentence.text, (item.sentence.id,), "quoted") for item in evidence)


def _nearest(text: str, sentences: list[Sentence], count: int) -> list[Sentence]:
    """The sentences that share most words with `text`, in reading order."""
    words = set(WORD.findall(text.lower()))
    ranked = sorted(sentences, key=lambda sentence: -len(words.intersection(WORD.findall(sentence.text.lower()))))
    return sorted(ranked[:count], key=lambda sentence: sentence.start)
