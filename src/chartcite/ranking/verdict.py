"""Turning a ranker's labels into a case's evidence, or into an abstention."""

import re
from collections.abc import Sequence
from dataclasses import replace

from chartcite.clinical.keywords import keywords
from chartcite.clinical.questions import questions_in
from chartcite.clinical.threads import new_words, quoted_spans
from chartcite.data.records import Case, Evidence, Message, Relevance

_NEAREST = 3
_POINTS_BACK = re.compile(r"\b(?:it|its|that|this|they|them|those|these)\b", re.IGNORECASE)
_LONG_MESSAGE_WORDS = 120
_MOST_QUESTIONS = 10
_THREAD_WORDS = 60
_REPLY_MARKS = re.compile(r"^(?:\s*(?:re|fwd?):)+", re.IGNORECASE)


def query_of(message: Message) -> str:
    """What a ranker compares the note with: the clinician's question, if any, the subject line, and the new words."""
    subject = _REPLY_MARKS.sub("", message.subject or "").strip()
    return " ".join(filter(None, [message.clinician_question, subject and f"{subject}.", new_words(message.message)]))


def queries_of(message: Message) -> list[str]:
    """The query; a long message's questions alone, which its story drowns out; a short reply after its thread."""
    query, new = query_of(message), new_words(message.message)
    questions = questions_in(new)[:_MOST_QUESTIONS] if len(new.split()) > _LONG_MESSAGE_WORDS else []
    thread = " ".join(message.message[start:end] for start, end in quoted_spans(message.message)).split()
    leans_on_thread = thread and new != message.message and not all(map(_stands_alone, questions_in(new) or [new]))
    in_thread = " ".join([*thread[-_THREAD_WORDS:], query]) if leans_on_thread else ""
    return list(filter(None, [query, " ".join(questions), in_thread]))


def separate_questions(message: Message) -> list[str]:
    """If the message asks several things, those that make sense alone."""
    questions = questions_in(new_words(message.message))[:_MOST_QUESTIONS]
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
