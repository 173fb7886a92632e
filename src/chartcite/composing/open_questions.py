"""The questions of a message that its draft seems to leave open, judged by their words."""

import re
from functools import cache

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.keywords import keywords
from chartcite.clinical.parsing import parse
from chartcite.clinical.questions import questions_in
from chartcite.clinical.rules import load_yaml
from chartcite.clinical.threads import new_words
from chartcite.data.records import Case

_MOST_QUESTIONS = 10
_MOST_WORDS = 25


def open_questions(case: Case) -> list[str]:
    """Each question that asks for a kind of answer, or names a condition or a drug, that the draft lacks.

    Sharing no word with the draft is no sign by itself: patients and notes seldom use the same words.
    """
    questions = questions_in(new_words(case.message.message))[:_MOST_QUESTIONS]
    asked = [(question, _expected(question), _names(question)) for question in questions]
    said = _said(case) if any(expected or names for _, expected, names in asked) else ""
    known = set(keywords(said))
    found = []
    for question, expected, names in asked:
        if not all(answer.search(said) for answer in expected) or any(known.isdisjoint(name) for name in names):
            found.append(question)
    return found


def open_flag(question: str) -> str:
    words = question.split()
    return "open_question: " + " ".join(words[:_MOST_WORDS]) + "..." * (len(words) > _MOST_WORDS)


def _said(case: Case) -> str:
    cited = {citation for sentence in case.draft for citation in sentence.citations}
    sources = [item.sentence for item in case.evidence if item.sentence.id in cited]
    texts = [f"{source.heading} {parse(source).explained}" for source in sources]
    return " ".join([*(sentence.text for sentence in case.draft), *texts])


def _expected(question: str) -> list[re.Pattern[str]]:
    return [answer for asks, answer in _needs() if asks.search(question)]


def _names(question: str) -> list[list[str]]:
    """The keywords of each condition and drug that the question names."""
    glossary = load_glossary()
    names = [f"{drug.words} {drug.entry.generic}" for drug in glossary.drugs(question)]
    names += [term.words for term in glossary.terms(question) if term.entry.kind == "condition"]
    return [keywords(name) for name in names]


@cache
def _needs() -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    return [
        (re.compile(rf"\b(?:{need['question']})\b", re.IGNORECASE), re.compile(rf"\b(?:{need['answer']})", re.I))
        for need in load_yaml("open_questions.yaml")
    ]
