"""The questions in a patient's message, found by the cues of `resources/question_cues.yaml`."""

import re
from functools import cache

from chartcite.clinical.messages import message_spans
from chartcite.clinical.rules import load_yaml
from chartcite.clinical.tokens import one_line

MAX_WORDS = 15
_LIST_MARK = re.compile(r"^(?:[-*•]|\d+\))\s*")


@cache
def _cue(name: str, template: str = r"\b(?:{})(?!\w)") -> re.Pattern[str]:
    return re.compile(
        template.format("|".join(load_yaml("question_cues.yaml")[name])).replace("'", "['’]"), re.IGNORECASE
    )


def questions_in(message: str) -> list[str]:
    """The sentences that ask or request something, in order, with or without a question mark."""
    return [sentence for sentence in _sentences(message) if _asks(sentence)]


def main_question(message: str, max_words: int = MAX_WORDS) -> str:
    """What the message asks, in at most `max_words` of its own words. Failing a question, its fullest statement."""
    questions = [core for question in questions_in(message) if (core := _core(question))]
    if not questions:
        statements = [_without_lead_in(sentence) for sentence in _sentences(message)]
        return _shorten(max(statements, key=lambda text: min(len(text.split()), max_words), default=""), max_words)
    ranked = sorted(range(len(questions)), key=lambda at: -_weight(questions[at], max_words))
    chosen = {ranked[0]: _shorten(questions[ranked[0]], max_words)}
    room = max_words - len(chosen[ranked[0]].split())
    for at in ranked[1:2]:
        if len(questions[at].split()) < room:
            chosen[at] = questions[at]
    first, *rest = (chosen[at] for at in sorted(chosen))
    question = ", and ".join([first, *map(_lower_opener, rest)])
    return f"{question[0].upper()}{question[1:]}?"


def _sentences(message: str) -> list[str]:
    parts = (_LIST_MARK.sub("", one_line(message[start:end])) for start, end in message_spans(message))
    return [part for part in parts if any(character.isalpha() for character in part)]


def _asks(sentence: str) -> bool:
    text = _without_lead_in(sentence)
    if _cue("empty").fullmatch(text.rstrip("?!. ")):
        return False
    return "?" in text[-4:] or bool(_cue("openers").match(text) or _cue("requests").search(text) or _after_pause(text))


def _without_lead_in(text: str) -> str:
    lead_in = _cue("lead_ins", r"(?:(?:{})[\s,!]+)+").match(text)
    return text[lead_in.end() :] if lead_in else text


def _after_pause(text: str) -> str:
    """A question that a run-on sentence reaches after a comma or dash."""
    found = _cue("openers", r"(?:[,;:—]| -| so| but) ((?:{})(?!\w))").search(text)
    is_relative = found and found[1].lower().startswith(("which", "who", "where"))
    return text[found.start(1) :] if found and not is_relative else ""


def _core(question: str) -> str:
    """The question without the words that lead up to it."""
    text = _without_lead_in(question)
    if (request := _cue("requests").search(text)) and len(text[request.end() :].split()) > 2:
        text = text[request.end() :]
    elif not _cue("openers").match(text) and not text.lower().startswith("if "):
        text = _after_pause(text) or text
    return " ".join(_cue("fillers").sub("", text).split()).replace(" ,", ",").strip("?!.,:; ")


def _weight(question: str, max_words: int) -> float:
    """Higher for an open question, one with enough words of substance to stand alone, and one that needs no cut."""
    words = question.split()
    form = 2 * bool(_cue("main_openers").match(question)) + bool(_cue("openers").match(question))
    return form + min(sum(len(word) > 4 for word in words), 4) / 2 - 1.5 * (len(words) > max_words)


def _lower_opener(question: str) -> str:
    return question[0].lower() + question[1:] if _cue("openers").match(question) else question


def _shorten(text: str, max_words: int) -> str:
    """Cut at the last clause boundary that keeps about half of the words, or else at the limit."""
    words = text.split()
    if len(words) <= max_words:
        return text
    boundaries = [
        at
        for at in range(max(max_words // 2, 1), max_words + 1)
        if words[at - 1].endswith((",", ";")) or _cue("clause_starts").fullmatch(words[at])
    ]
    words = words[: max(boundaries, default=max_words)]
    while len(words) > 1 and _cue("dangling").fullmatch(words[-1]):
        words.pop()
    return " ".join(words).rstrip(",;:")
