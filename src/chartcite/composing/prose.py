"""Telling a written-out sentence, whose grammar is left alone, from a telegraphic one."""

from collections.abc import Sequence

from chartcite.composing.predicates import finite_verb
from chartcite.composing.words import Word, skip, word_at

_SUBJECTS = ("the", "he", "she", "his", "her", "they", "their", "we", "our", "i", "it", "there", "you", "your", "my")
_MIN_SHARE = 0.16


def is_inverted_condition(words: Sequence[Word]) -> bool:
    """ "Should he fail" means "if he fails"."""
    subject = word_at(words, 1)
    return word_at(words, 0).key == "should" and (subject.tag in ("pron", "det") or subject.is_finding)


def _has_pronoun_subject(words: Sequence[Word]) -> bool:
    """ "After twelve days he still needs oxygen". In "Since he fell" the pronoun belongs to the opening."""
    return all(word.tag != "sub" for word in words) and any(word.key in ("he", "she") for word in words[2:])


def _has_verb(words: Sequence[Word]) -> bool:
    return any(finite_verb(words[max(0, at - 4) : at + 3]) is not None for at in range(1, len(words), 2))


def has_articles(words: Sequence[Word]) -> bool:
    """True if the author writes the small words out, so that a missing one is meant to be missing."""
    return any(word.key in ("the", "a", "an", "his", "her", "your", "he", "she") for word in words)


def is_prose(words: Sequence[Word]) -> bool:
    """True if it opens like a sentence, or has a verb and the small words that shorthand leaves out."""
    start = skip(words, 0, "adv", "mark")
    first = word_at(words, start)
    if is_inverted_condition(words) or (first.tag == "prep" and _has_pronoun_subject(words[:8])):
        return True
    if first.key in ("many", "most", "some", "none") and word_at(words, start + 1).key == "of":
        return True
    if first.key.partition("'")[0] in _SUBJECTS:
        return True
    if first.key in ("this", "these") and _has_verb(words):
        return True
    if (
        first.tag == "aux"
        or "-year-old" in first.text
        or (
            first.base
            and not first.can_be("base", "third", "ing", of="also_nouns")
            and first.key not in ("given", "left", "having")
        )
    ):
        return False
    opens_with_phrase = first.tag in ("prep", "sub") or first.key in ("a", "an", "having")
    has_person = any(word.key in ("he", "she", "we", "i", "you", "they") for word in words)
    if (
        opens_with_phrase
        and _has_verb(words)
        and (first.tag == "det" or (has_person and any(word.tag == "det" for word in words)))
    ):
        return first.tag != "det" or finite_verb(words) is not None
    small = sum(word.tag in ("aux", "pron") or word.key in (*_SUBJECTS, "a", "an") for word in words)
    return small >= 2 and small >= _MIN_SHARE * sum(word.tag != "mark" for word in words) and _has_verb(words)
