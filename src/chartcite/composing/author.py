"""The note's "I" and "we" in the third person, since whoever sends the reply may not have written the note."""

import re
from collections.abc import Sequence

from chartcite.composing.agreement import agreeing, without_contractions
from chartcite.composing.words import Word, capitalized, inserted, read_words, word_at, write_words

_AUTHOR = {
    "i": "the clinician",
    "me": "the clinician",
    "my": "the clinician's",
    "mine": "the clinician's",
    "we": "the care team",
    "us": "the care team",
    "our": "the care team's",
}
_FILLER = re.compile(r"(?:(?<=\bwill )|(?<=\bgoing to ))go ahead and ")
_PLANNED = (
    "start",
    "continue",
    "obtain",
    "order",
    "check",
    "recheck",
    "repeat",
    "increase",
    "decrease",
    "refer",
    "add",
)
_TELLING = ("advised", "encouraged", "told", "instructed", "reassured", "warned", "counseled", "reminded", "informed")
_TOLD_AS_SUBJECT = {"him": "He", "her": "She"}
_NUMBERED = ("type", "grade", "stage", "class", "phase", "lead", "troponin", "level", "zone", "factor", "category")


def without_doer(words: Sequence[Word], tense: str) -> list[Word]:
    """The sentence without an opening "I" or "we", where it matters only what was said or is planned."""
    if _FILLER.search(text := write_words(words)):
        words = read_words(_FILLER.sub("", text))
    verb = word_at(words, 2)
    plans = word_at(words, 0).key in ("i", "we") and word_at(words, 1).key == "will" and verb.key in _PLANNED
    if plans and not any(word.key in _AUTHOR or word.key in ("will", "would", "can", "may") for word in words[2:]):
        return inserted(words[2:], 0, f"The plan {tense} to")
    return _as_told(words)


def _as_told(words: Sequence[Word]) -> list[Word]:
    """ "I advised him to rest" as "He was advised to rest", unless the author goes on to do something else."""
    at = 3 if word_at(words, 2).key == "the" and word_at(words, 3).key == "patient" else 2
    told = _TOLD_AS_SUBJECT.get(word_at(words, at).key) if at == 2 else "The patient"
    opens = word_at(words, 0).key in ("i", "we") and word_at(words, 1).key in _TELLING
    if not (opens and told and word_at(words, at + 1).key in ("to", "that", "not")):
        return list(words)
    rest = words[at + 1 :]
    if any(word.tag == "conj" and word_at(rest, place + 1).can_be("past") for place, word in enumerate(rest)):
        return list(words)
    return [*read_words(f"{told} was {words[1].key}"), *rest]


def without_author(words: Sequence[Word]) -> list[Word]:
    if not any(word.key.partition("'")[0] in (*_AUTHOR, "myself", "ourselves") for word in words):
        return list(words)
    result = without_contractions(words, ("i", "we"))
    for position, word in enumerate(result):
        before, after = word_at(result, position - 1), word_at(result, position + 1)
        if word.key in ("myself", "ourselves"):
            text = "personally" if before.tag != "prep" else "the clinician"
        elif word.key == "our" and after.key == "team":
            text = "the care"
        elif word.key in _AUTHOR and word.text != "ME" and (word.key != "i" or _is_pronoun(before, after)):
            text = _AUTHOR[word.key]
        else:
            continue
        if word.key in ("i", "we") and not (before.key == "and" and _is_pair(result, position)):
            result = agreeing(result, position, third=True)
        result[position] = Word(text if position else capitalized(text), text.split()[-1], "word", word.gap)
    return read_words("".join(word.gap + word.text for word in result).strip())


def _is_pair(words: Sequence[Word], position: int) -> bool:
    """ "The dietitian and I" stays plural."""
    return position <= 4 and not any(word.tag == "aux" or word.can_be("past", "third") for word in words[:position])


def _is_pronoun(before: Word, after: Word) -> bool:
    """ "I" is also a numeral: "type I", "Bethesda I"."""
    if before.key in _NUMBERED or (before.tag == "word" and before.text.istitle()):
        return False
    return (
        after.tag in ("aux", "adv") or after.key in ("both", "myself") or bool(after.base) or after.key.endswith("ed")
    )
