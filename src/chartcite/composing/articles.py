"""Putting back "a" and "the" in shorthand, in the two places where they are sure."""

from collections.abc import Sequence

from chartcite.clinical.people import relatives
from chartcite.composing.lexicon import indefinite_article, is_plural
from chartcite.composing.patterns import match_end
from chartcite.composing.predicates import finite_verb
from chartcite.composing.words import Word, inserted, word_at

_TAKING_NOUNS = ("showed", "shows", "revealed", "demonstrated", "confirmed", "developed", "placed")


def with_articles(words: Sequence[Word]) -> list[Word]:
    """ "CT showed small effusion" as "the CT showed a small effusion"."""
    result = list(words)
    for start in reversed(range(1, len(words))):
        if words[start - 1].key in _TAKING_NOUNS or (start == 2 and match_end(words, "there was")):
            end = _after_noun(words, start)
            noun, after = word_at(words, end - 1), word_at(words, end)
            is_last = after.tag in ("prep", "aside") or after.text in ("", ",")
            if (
                noun.among("countable")
                and (noun.is_finding or noun.kind == "device")
                and not is_plural(noun.key)
                and is_last
            ):
                result = inserted(result, start, indefinite_article(words[start].text))
    return inserted(result, 0, article) if (article := _for_subject(words)) else result


def _after_noun(words: Sequence[Word], start: int) -> int:
    """The end of one noun and the known adjectives before it."""
    end = start
    while word_at(words, end).among("modifiers") and words[end].key not in ("no", "multiple", "few", "trace"):
        end += 1
    return end + 1


def _for_subject(words: Sequence[Word]) -> str:
    end = _after_noun(words, 0)
    noun, verb = word_at(words, end - 1), finite_verb(words)
    if noun.among("equated") and match_end(words, "of :word was", end):
        return "the"
    if noun.tag != "word" or verb is None or not (verb == end or match_end(words[:verb], "of the :word $", end)):
        return ""
    if noun.key in relatives() or noun.among("roles"):
        return "the" if noun.key != "dr" and noun.text.islower() else ""
    if noun.among("countable") and not is_plural(noun.key):
        is_new = words[0].key == "repeat" or match_end(words, ":aux =participle/bringing_in", verb)
        return indefinite_article(words[0].text) if is_new else "the"
    return "the" if noun.among("definite") and not noun.among("mass_nouns") else ""
