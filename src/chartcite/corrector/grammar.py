"""Edits that leave bad English behind."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from chartcite.clinical.rules import load_yaml
from chartcite.composing.lexicon import is_plural, listed, verb_forms, verb_of
from chartcite.corrector.changes import changes_between
from chartcite.corrector.words import Word, words_of

_COUNTED = re.compile(r"(?!percent|daily|mcg)[a-z]{3,}")  # Symbols for units have no plural.
_OPEN_LIST = re.compile(r",(?: (?!(?:and|or|but|so|which|with|apart|\w+ing \S+ \S+)\b)[^\s,;]+){1,8} $")


class WordEdit(NamedTuple):
    """One change, with the words on each side of it."""

    before: list[Word]
    old: list[Word]
    new: list[Word]
    after: list[Word]


def edits_between(sentence: str, repair: str) -> list[WordEdit]:
    words = words_of(sentence)
    return [
        WordEdit(
            [word for word in words if word.end <= start],
            words_of(sentence[start:end]),
            words_of(new),
            [word for word in words if word.start >= end],
        )
        for start, end, new in changes_between(sentence, repair)
    ]


def lowered(words: Sequence[Word]) -> str:
    return " ".join(word.words for word in words).lower()


def breaks_grammar(sentence: str, repair: str, edits: Sequence[WordEdit]) -> bool:
    awkward = (re.compile(pattern, re.IGNORECASE) for pattern in load_yaml("repairs.yaml")["awkward"])
    if any(len(pattern.findall(repair)) > len(pattern.findall(sentence)) for pattern in awkward):
        return True
    if _mismatches(repair) > _mismatches(sentence):
        return True
    closes_list = any(lowered(edit.old) == "," and edit.new for edit in edits)
    return any(
        _miscounts(edit, repair) or _swaps_role(edit) or _leaves_stump(edit, sentence, closes_list) for edit in edits
    )


def _leaves_stump(edit: WordEdit, sentence: str, closes_list: bool) -> bool:
    """True for a deletion that leaves "rest, ice" of "rest, ice and X", or "and Y" of "because X and Y"."""
    cut, following = [word.words for word in edit.old if word.kind != "mark"], lowered(edit.after[:1])
    if edit.new or not cut or not edit.before:
        return False
    if cut == ["no"]:  # "No scan" needs "a scan".
        return following in listed("countable") or following in verb_forms(("base",), "")
    if cut[0] == "and" and lowered(edit.after[:2]) == ", which" and not is_plural(edit.before[-1].words):
        plural_verbs = verb_forms(("base",), "") - verb_forms(("past",), "") | {"are", "were"}
        if lowered(edit.after[2:3]) in plural_verbs:
            return True
    if cut[0] not in ("and", "or"):
        return cut[0] in listed("subordinators") and following in ("and", "or")
    opening = sentence[: edit.before[-1].end]
    fronted = opening.count(",") == 1 and lowered(edit.before[:1]) in listed("prepositions", "subordinators")
    return "and" in cut[1:] or not (closes_list or fronted or not _OPEN_LIST.search(opening + " "))


def _miscounts(edit: WordEdit, repair: str) -> bool:
    """True if one becomes several, or several one, and the noun stays as it was."""
    counts = [
        next((word.normal == "1" for word in side if word.kind == "number" or word.words == "both"), True)
        for side in (edit.old, edit.new)
    ]
    nouns = [word.words for word in takewhile(lambda word: word.counts, edit.after[:3])]
    if counts[0] == counts[1] or not (edit.old and edit.new and nouns) or not _COUNTED.fullmatch(nouns[0]):
        return False
    is_adverb = lowered(edit.new) in ("once", "twice") or lowered(edit.old) in ("once", "twice")
    return not is_adverb and " ".join(nouns) in repair and counts[1] == any(map(is_plural, nouns))


def _swaps_role(edit: WordEdit) -> bool:
    """True for "a hematologist referral" in place of "a cardiology referral", and the reverse after "her"."""
    if not (len(edit.old) == len(edit.new) == 1 and edit.old[0].kind == "team"):
        return False
    old, new = edit.old[0], edit.new[0]
    if new.kind == "descriptor":  # An adjective cannot stand for a team.
        return True
    return lowered(edit.before[-1:]) in listed("determiners") and new.kind == "team" and is_role(old) != is_role(new)


def is_role(word: Word) -> bool:
    return word.words.lower().removesuffix("s") in listed("roles")


def _mismatches(text: str) -> int:
    """Neighbours that cannot stand together: "one tablets", "her neurology.", "was reduce", "pain pain"."""
    words = words_of(text.lower() + " .")
    count = 0
    for (one, other), following in zip(pairwise(words), words[2:], strict=False):
        closes = not following.counts
        verb = verb_of(other.words)
        count += one.words in ("a", "an", "one", "1") and other.counts and is_plural(other.words) and not verb
        count += one.words in ("his", "her", "your", "a") and other.words in listed("services") and closes
        count += one.words in listed("modals") and verb is not None and "base" not in verb.forms
        count += one.words == other.words and one.kind != "number"
    return count
