"""Turning a ranker's labels into a case's evidence, or into an abstention."""

import re
from collections.abc import Sequence
from dataclasses import replace

from chartcite.clinical.keywords import keywords
from chartcite.clinical.questions import questions_in
from chartcite.data.records import Case, Evidence, Message, Relevance

_NEAREST = 3
_POINTS_BACK = re.compile(r"\b(?:it|its|that|this|they|them|those|these)\b", re.IGNORECASE)
_LONG_MESSAGE_WORDS = 120
_MOST_QUESTIONS = 10


def query_of(message: Message) -> str:
    """What a ranker compares the note with: the clinician's question, if there is one, and the whole message."""
    return " ".join(filter(None, [message.clinician_question, message.message]))


def queries_of(message: Message) -> list[str]:
    """The query and, since a long story drowns them out, the questions of a long message alone."""
    questions = questions_in(message.message) if len(message.message.split()) > _LONG_MESSAGE_WORDS else []
    return list(filter(None, [query_of(message), " ".join(questions[:_MOST_QUESTIONS])]))


def separate_questions(message: Message) -> list[str]:
    """If the message asks several things, those that make sense alone."""
    questions = questions_in(message.message)[:_MOST_QUESTIONS]
    return [question for question in questions if _stands_alone(question)] if len(questions) > 1 else []


def _stands_alone(question: str) -> bool:
    return len(keywords(question)) >= (3 if _POINTS_BACK.search(question) else 2)


def with_verdict(case: Case, scores: Sequence[float], labels: Sequence[Relevance]) -> Case:
    """The case with a score and a label for each candidate. With nothing essential it ends as `no_evidence`."""
    judged = [
        Evidence(sentence, label, round(float(score), 4))
        for sentence, score, label in zip(case.candidates, scores, labels, strict=True)
    ]
    ranked = sorted(judged, key=lambda item: (item.sentence.is_heading, -item.score))
    if not any(item.relevance == "essential" and not item.sentence.is_heading for item in judged):
        if not (case.must_answer and ranked):
            nearest = (replace(item, relevance="not-relevant") for item in ranked[:_NEAREST])
            return replace(case, status="no_evidence", nearest=tuple(nearest))
        judged[judged.index(ranked[0])] = replace(ranked[0], relevance="essential")
    return replace(case, evidence=tuple(item for item in judged if item.relevance != "not-relevant"))
