"""Finds the words that negate, doubt or qualify a statement, or name a side, a change or a person; and their scope."""

import re
from collections.abc import Iterator
from functools import cache

from chartcite.clinical.fact_types import Fact, FactKind
from chartcite.clinical.phrases import PhraseIndex, is_whole, phrase_key, plural, without_overlap
from chartcite.clinical.rules import any_of, listed, load_table, load_yaml

_SCOPED = ("negation", "doubt", "condition")
_SCOPE_CHARS = 200
_QUERY = re.compile(r"(?<![^\s(])\?(?=\s?[A-Za-z])")
_NOUN_FOLLOWS = re.compile(r"\s+(?!(?:and|or|on|in|at|by|so|but|times|twice|once|as|after|with|given|to)\b)[A-Za-z]")
_CLAUSE_FOLLOWS = re.compile(r"\s+(?:to (?!date)|that\b|if\b|whether\b)", re.I)
_LOWER_SIDE = re.compile(r"\blower(?= (?:left|right)\b)", re.I)
_SIDE = re.compile(r"left|right", re.I)
_COPULA_BEFORE = re.compile(r"\b(?:is|are|was|were|been|be|remains?|remained|back|returned|still|all|also)\s+$", re.I)


@cache
def _phrases(name: str) -> frozenset[str]:
    return frozenset(listed(load_yaml("cues.yaml")[name]))


@cache
def _cues() -> PhraseIndex[tuple[FactKind, str]]:
    data = load_yaml("cues.yaml")
    kinds = data["cues"] | {"team": data["teams"]}
    cues: list[tuple[str, tuple[FactKind, str]]] = [
        (form, ("person", row["relation"]))
        for row in load_table("relatives.tsv")
        for form in (plural(row["word"]), row["word"])
    ]
    cues += [
        (phrase, (kind, normal))
        for kind, normals in kinds.items()
        for normal, phrases in normals.items()
        for phrase in listed(phrases)
    ]
    cues += [(word, ("negation", "not")) for word in denials()]
    return PhraseIndex([*cues, *((phrase, ("side", "")) for phrase in _phrases("not_cues"))])


@cache
def _scope_ends() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """What ends a scope, what follows a comma that ends one, and what shows that "left" is a side."""
    return (
        re.compile(rf"[;()]|[.:!?,](?!\d)|\s[-–—]\s|\b{any_of(_phrases('scope_ends'))}\b", re.I),
        re.compile(rf"\s*{any_of(_phrases('new_statement'))}\b", re.I),
        re.compile(rf"[ -]{any_of(_phrases('sided'))}\b", re.I),
    )


@cache
def denials(*kinds: str) -> frozenset[str]:
    """The words that deny what follows them: of these kinds, or all."""
    table = load_yaml("cues.yaml")["denials"]
    return frozenset(word for kind in kinds or table for word in listed(table[kind]))


def find_cues(text: str) -> Iterator[Fact]:
    """The cues in text whose shorthand is spelled out."""
    whole = (
        found
        for found in _cues().candidates(text)
        if is_whole(text, found.start + (found.words[0] == "-"), found.end) or found.words.lower() == "-free"
    )
    for start, end, words, (kind, normal) in without_overlap(whole):
        if not normal and (side := _SIDE.search(text, start, end)):
            if text[max(0, side.start() - 4) : side.start()].lower() == "the " or _scope_ends()[2].match(text, end):
                yield Fact("side", *side.span(), side[0], side[0].lower())
        elif normal:
            yield Fact(
                kind, start, end, words, normal, scope=_scope(text, start, end, kind) if kind in _SCOPED else None
            )
    for lower in _LOWER_SIDE.finditer(text):
        yield Fact("side", *lower.span(), lower[0], "lower")
    for query in _QUERY.finditer(text):
        yield Fact("doubt", *query.span(), "?", "possible", scope=_scope(text, *query.span(), "doubt"))


def _scope(text: str, start: int, end: int, kind: FactKind) -> tuple[int, int]:
    cue = phrase_key(text[start:end])
    if cue in _phrases("self_contained"):
        return start, end
    after_verb = _COPULA_BEFORE.search(text, max(0, start - 12), start)
    looks_back = after_verb or cue == "-free" or not _NOUN_FOLLOWS.match(text, end)
    if cue in _phrases("backward") and looks_back and not _CLAUSE_FOLLOWS.match(text, end):
        left = max(0, start - _SCOPE_CHARS)
        stops = [stop.end() for stop in _scope_ends()[0].finditer(text, left, start) if stop[0] != ":"]
        if cue == "-free":
            stops.append(text.rfind(" ", left, start) + 1)
        return _trimmed(text, max([left, *stops]), start)
    return _trimmed(text, end, _forward_end(text, end, through_lists=kind != "doubt"))


def _forward_end(text: str, start: int, *, through_lists: bool) -> int:
    """Where a clause ends. It runs over commas only to the "or" that closes a list: "no fever, chills or cough"."""
    ends, new_statement, _ = _scope_ends()
    limit = min(len(text), start + _SCOPE_CHARS)
    first_comma = None
    for stop in ends.finditer(text, start, limit):
        if stop[0] not in ".,;!?)" and not text[start : stop.start()].strip():
            continue
        if stop[0] != "," or not through_lists or new_statement.match(text, stop.end()):
            limit = stop.start()
            break
        first_comma = first_comma or stop.start()
    if first_comma is None:
        return limit
    if closing := re.search(r"\bn?or\b[^,]*", text[first_comma:limit]):
        return first_comma + closing.end()
    is_bare_list = all(len(item.split()) == 1 for item in text[first_comma + 1 : limit].split(","))
    return limit if is_bare_list and text.count(",", first_comma, limit) > 1 else first_comma


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    words = text[start:end]
    end = start + len(words.rstrip())
    return end - len(words.strip()), end
