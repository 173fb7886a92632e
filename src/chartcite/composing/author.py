"""The note's "I" and "we" in the third person, since whoever sends the reply may not have written the note."""

from collections.abc import Sequence

from chartcite.composing.agreement import agreeing, without_contractions
from chartcite.composing.words import Word, capitalized, read_words, word_at

_AUTHOR = {
    "i": "the clinician",
    "me": "the clinician",
    "my": "the clinician's",
    "mine": "the clinician's",
    "we": "the care team",
    "us": "the care team",
    "our": "the care team's",
}
_NUMBERED = ("type", "grade", "stage", "class", "phase", "lead", "troponin", "level", "zone", "factor", "category")


def without_author(words: Sequence[Word]) -> list[Word]:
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
