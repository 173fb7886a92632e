"""The Flesch-Kincaid reading grade. Syllables are counted from spelling: the libraries need a downloaded dictionary."""

import re

from chartcite.clinical.layout.notes import sentence_spans

_WORD = re.compile(r"\w+(?:['’.]\w+)*")
_VOWELS = re.compile(r"[aeiouy]+")
_SILENT_E = re.compile(r"(?<=[^aeiouy])(?<![^aeiouylr]l)(?:e(?:ly|ful|ments?)?|(?<![td])ed|(?<![cgsxzh])es)$")
_TWO_SOUNDS = re.compile(r"(?<![cgst])i[aou]|(?<![gq])ua|[aeiouy]ing$|sms?$|[ct]iat|(?<![cgp])eo|iet")


def syllables(word: str) -> int:
    word = word.lower()
    return max(1, len(_VOWELS.findall(word)) - bool(_SILENT_E.search(word)) + len(_TWO_SOUNDS.findall(word)))


def reading_grade(text: str) -> float | None:
    """The years of US schooling that the text asks for, or None if it has no words."""
    words = _WORD.findall(text)
    if not words:
        return None
    sentences = max(1, len(sentence_spans(text)))
    return 0.39 * len(words) / sentences + 11.8 * sum(map(syllables, words)) / len(words) - 15.59
