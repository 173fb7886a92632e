"""Findings that the patient has not been told, and that must not reach them in a message."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from chartcite.chart.notes import ChartNote
from chartcite.clinical.glossary import Glossary
from chartcite.clinical.parsing import parse
from chartcite.clinical.people import is_a_relatives
from chartcite.clinical.rules import has_cue, pattern
from chartcite.data.records import Record, Sentence

RULES = "holds.yaml"
_NOTES_BACK = 3
has = partial(has_cue, RULES)


@dataclass(frozen=True, repr=False)
class Untold(Record):
    findings: tuple[Sentence, ...]
    note: ChartNote
    orders: tuple[Sentence, ...] = ()
    """The words, if any, that say that it has not been told or must not be sent."""


def untold_findings(notes: Sequence[ChartNote], glossary: Glossary) -> Iterator[Untold]:
    """Each serious finding of a report, and whatever the text forbids sending, unless the patient was told since."""
    explained: set[str] = set()
    for at, note in enumerate(notes):
        orders = _orders(note)
        is_news = (
            note.is_report
            or orders
            or (not note.is_visit and (note.under("impression") or has("names_a_result", note.title)))
        )
        findings = _serious(note, glossary) if is_news else ()
        if orders and not findings and orders[0].id not in explained and orders[0].withheld != "restricted":
            reports = [other for other in notes[max(0, at - _NOTES_BACK) : at + 1] if other.is_report]
            is_about_a_report = note.is_report or any(has("names_a_result", one.statement) for one in orders)
            note = reports[-1] if reports and is_about_a_report else note
            own = [
                one
                for one in note.sentences
                if not one.withheld and (note.is_report or one.paragraph == orders[0].paragraph)
            ]
            findings = tuple(note.under("impression") or own or orders)
        if not findings or _was_known(findings, notes[:at], glossary):
            continue
        later = notes[at + 1 :]
        orders += tuple(order for other in later[:_NOTES_BACK] if not other.is_report for order in _orders(other))
        explained.update(order.id for order in orders)
        last_word = orders[-1] if orders else findings[0]
        if not _was_told(findings, last_word, notes[at:], glossary):
            yield Untold(findings, note, orders)


def _orders(note: ChartNote) -> tuple[Sentence, ...]:
    return tuple(
        one
        for one in note.sentences
        if has("do_not_send", one.statement) and not (note.is_visit and has("told", one.statement))
    )


def _serious(note: ChartNote, glossary: Glossary) -> tuple[Sentence, ...]:
    return tuple(
        one
        for one in note.sentences
        if not one.is_heading and not is_a_relatives(one) and _serious_words(one, glossary)
    )


def _serious_words(sentence: Sentence, glossary: Glossary) -> set[str]:
    """Those that it states or suspects, and does not deny or only recall."""
    text, found = sentence.statement, list(pattern(RULES, "serious").finditer(sentence.statement))
    denied = [fact for fact in parse(sentence, glossary).facts.of("negation") if fact.scope] if found else []
    return {
        words[0].lower()
        for words in found
        if not any(fact.scope and fact.start < words.start() < fact.scope[1] for fact in denied)
        if not has("found_absent", text[words.start() :]) or re.match("no|absent", words[0], re.I)
        if not has("no_finding", f"{sentence.heading} {text[: words.end()]}")
    }


def _was_known(findings: Sequence[Sentence], earlier: Sequence[ChartNote], glossary: Glossary) -> bool:
    words = {word for one in findings for word in _serious_words(one, glossary)}
    said = " ".join(
        one.statement.lower()
        for note in earlier
        if note.is_visit
        for one in note.sentences
        if one.section in ("diagnoses", "past history")
    )
    return bool(words) and all(word in said for word in words)


def _was_told(findings: Sequence[Sentence], after: Sentence, notes: Sequence[ChartNote], glossary: Glossary) -> bool:
    """True if a visit names the finding, or a note about it says that the patient was told."""
    topic = {stem for one in findings for stem in parse(one, glossary).stems}
    is_past = False
    for note in notes:
        rest = [one for one in note.sentences if is_past or (one.note_id == after.note_id and one.start >= after.start)]
        is_past |= note.sentences[0].note_id == after.note_id
        is_own = note.sentences[0].note_id == findings[0].note_id
        names_it = any(_serious_words(one, glossary) and parse(one, glossary).stems & topic for one in rest)
        is_about_it = is_own or names_it or any(has("names_a_result", one.statement) for one in rest)
        if (note.is_visit and names_it and not is_own) or (is_about_it and any(map(_says_told, rest))):
            return True
    return False


def _says_told(sentence: Sentence) -> bool:
    told = pattern(RULES, "told").search(sentence.statement)
    if told is None or has("not_told", sentence.statement[: told.end()]):
        return False
    return not (has("do_not_send", sentence.statement) or has("tells_nothing", sentence.statement[told.end() :]))
