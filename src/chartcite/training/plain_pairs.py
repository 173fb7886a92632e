"""Statements and their rewrites, from notes that are annotated as in `datasets/annotated`."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.layout.markers import without_marker
from chartcite.clinical.layout.notes import split_notes
from chartcite.clinical.people import relatives
from chartcite.clinical.phrases import Found, occurrences
from chartcite.clinical.plain_words import Gloss
from chartcite.clinical.tokens import one_line
from chartcite.composing.statements import Glossed, Statement, glossed, leans_on_last
from chartcite.composing.tracing import roots_of, trace
from chartcite.data.labelled_charts import notes_of, read_chart_lines

_SHAPE = '{"id", "reader", "notes": [{"sentences"}], "rewrites": {"1": "..."}}'
_MARK = re.compile(r"\[([^\[\]|]+)\|([^\[\]|]+)\]")
_OWN_HEADING = re.compile(r"#|[A-Z][A-Z /]{5,}:")
_SHOWN_WHOLE = 0.6  # Of sentences with a part left out. The others are shown without it.
_LEFT_BARE = 0.3  # Of terms that the glossary lacks: the writer must learn to copy them, not to guess.


class PlainPair(NamedTuple):
    statement: Statement
    rewrite: str
    note_id: str


def read_plain_pairs(path: str | Path, seed: int = 0) -> list[PlainPair]:
    """Without the rewrites that use a word which their statement does not offer."""
    return read_chart_lines(path, lambda note: _pairs(note, random.Random(f"{seed}/{note['id']}")), _SHAPE)


def _pairs(note: dict[str, Any], chance: random.Random) -> Iterator[PlainPair]:
    texts = [one_line(text) for part in note["notes"] for text in part["sentences"]]
    headings, is_heading = _headings(note, texts), set(note.get("headings", ()))
    for number, rewrite in note["rewrites"].items():
        at = int(number) - 1
        text, before = without_marker(texts[at]), without_marker(texts[at - 1]) if at and at not in is_heading else ""
        unseen = note.get("left_out", {}).get(number, []) * (chance.random() > _SHOWN_WHOLE)
        for part in (*unseen, *note.get("cut", {}).get(number, ())):
            text = re.sub(r" +(?=[ ,.;])|[,;] *(?=[,;.])", "", text.replace(one_line(part), "", 1)).strip(" ,;")
        for shown in dict.fromkeys((before * leans_on_last(text), before)):
            statement, target = _marked(text, headings[at], shown, note["reader"], rewrite, chance)
            if text and not re.search(r"[\[\]|]", target) and not trace(statement, target).added:
                yield PlainPair(statement, target, str(note["id"]))
                break


def _headings(note: dict[str, Any], texts: list[str]) -> list[str]:
    """What each sentence stands under: as the text layer reads it, or else as the annotation marks it."""
    marked = set(note.get("headings", ()))
    lines = iter(text.rstrip(":") + ":" if at in marked else text for at, text in enumerate(texts, 1))
    parts = [{"sentences": [next(lines) for _ in part["sentences"]]} for part in note["notes"]]
    read = {one.id: one for one in split_notes(tuple(notes_of({"id": "", "notes": parts})))}
    headings, last = [], ""
    for at, text in enumerate(texts, 1):
        last = text.rstrip(":") if at in marked else "" if _OWN_HEADING.match(text) else last
        one = read.get(str(at))
        headings.append(one.heading if one and one.heading and one.heading_id != one.id else last)
    return headings


def _marked(
    text: str, heading: str, before: str, reader: str, rewrite: str, chance: random.Random
) -> tuple[Statement, str]:
    """The glossary's hints, but in the rewrite's own wording where that differs, so that a hint is always copied."""
    glossary = load_glossary()
    marks = {term: _as_hint(words) for words, term in _MARK.findall(rewrite)}
    known = " ".join(drug.words for drug in glossary.drugs(_MARK.sub("", rewrite)))
    parts = [glossed(one, reader, glossary, heading, before, known) for one in (text, heading, before)]
    offered = " ".join(gloss.words for part in parts for gloss in part.glosses).lower()
    bare = {term for term in marks if term.lower() not in offered and chance.random() < _LEFT_BARE}
    hints = {term: words for term, words in marks.items() if term not in bare}
    target = _MARK.sub(lambda mark: mark[2] if mark[2] in bare else mark[1], rewrite)
    target = re.sub(r"(?:^|(?<=[a-z\d]{2}\. ))[a-z](?![A-Z])", lambda first: first[0].upper(), target)
    body, title, last = (_with_marks(part, hints) for part in parts)
    return Statement(body, title, last, reader, _pronoun(reader, target)), re.sub(r",(?=[,.])", "", target)


def _as_hint(words: str) -> str:
    words = words if re.match(r".[A-Z\d-]", words) else words[0].lower() + words[1:]
    return re.sub(r"^(?:an?|the) ", "", words).rstrip(",")


def _with_marks(part: Glossed, hints: dict[str, str]) -> Glossed:
    placed: list[Gloss] = []
    for term in sorted(hints, key=len, reverse=True):
        for start, end in occurrences(term, part.text):
            if _is_free(start, end, placed):
                own = next((gloss.entry for gloss in part.glosses if gloss[:2] == (start, end)), ())
                placed.append(Found(start, end, part.text[start:end], _with_sense(own, hints[term])))
    placed += [gloss for gloss in part.glosses if _is_free(gloss.start, gloss.end, placed)]
    return replace(part, glosses=tuple(sorted(placed)))


def _is_free(start: int, end: int, placed: list[Gloss]) -> bool:
    return all(end <= gloss.start or start >= gloss.end for gloss in placed)


def _with_sense(senses: tuple[str, ...], words: str) -> tuple[str, ...]:
    """These words in place of the sense that is most like them, unless they are only another form of it."""
    own, neutral = roots_of(words), roots_of("a an the your his her of")
    nearest = max(senses, key=lambda sense: len(roots_of(sense) & own), default="")
    if roots_of(nearest) - neutral == own - neutral and nearest:
        return senses
    return tuple(words if sense == nearest else sense for sense in senses) or (words,)


def _pronoun(reader: str, target: str) -> str:
    relative = relatives().get(reader.removeprefix("your "))
    if reader == "you" or (relative and relative.sex != "any"):
        return ""
    return (
        "he"
        if re.search(r"\b(?:[Hh]e|[Hh]is|him)\b", target)
        else "she" * bool(re.search(r"\b(?:[Ss]he|[Hh]er)\b", target))
    )
