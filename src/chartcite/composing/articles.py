"""Putting back "a" and "the" before the nouns that are known to need one."""

from collections.abc import Sequence

from chartcite.composing.lexicon import indefinite_article, is_plural, listed, relatives
from chartcite.composing.patterns import fits, match_end
from chartcite.composing.predicates import finite_verb
from chartcite.composing.words import GLUE, Word, inserted, skip, word_at

_BEFORE_SUBJECTS = ("so", "but", "and", "that", "then", "as", "since", "until", "before", "after")
_SINGLING_OUT = ("first", "second", "third", "last", "next", "same", "usual", "final", "entire", "whole", "main")
_OWN_TIMES = ("week", "month", "year", "night", "time")  # "Next week"


def with_articles(words: Sequence[Word], *, written: bool = False) -> list[Word]:
    """In a `written` sentence, whose author uses articles, only the nouns that never go without get one."""
    result = list(words)
    lead = fits(words, "openings")
    for start in reversed(range(len(words))):
        if words[start].tag in ("word", "num") and (article := _article(words, start, lead, written)):
            result[start : start + 1] = inserted(words[start : start + 1], 0, article)
    return result


def _article(words: Sequence[Word], start: int, lead: int, written: bool) -> str:
    first, before = words[start], word_at(words, start - 1)
    may_be_subject = before.text in ("", ",", ";", ":") or before.key in _BEFORE_SUBJECTS or before.tag == "sub"
    may_be_subject &= before.key not in ("what", "which", "whose", "how")
    may_be_subject |= before.can_be("past", "third", of="team patient") or start == lead
    may_be_subject &= before.key != "that" or word_at(words, start - 2).tag in ("word", "pron")
    is_object = _takes_noun(words, start - 1)
    if not (may_be_subject or is_object) or not (phrase := _noun_phrase(words, start)):
        return ""
    if not start and "-year-old" in first.text:
        return indefinite_article(first.text)
    if before.text == "," and match_end(words, ":det @modifiers|@states ,", start - 3):
        return ""  # "A small, firm mass"
    if (
        first.key == "own"
        or f"{GLUE}at{GLUE}" in phrase[-1].text
        or (before.tag == "aux" and first.can_be("participle") and not first.can_be("base"))
    ):
        return ""
    head, end = phrase[-1], start + len(phrase)
    after = word_at(words, end)
    is_person = (
        (head.key in relatives() or head.among("roles") or head.key.endswith("ist"))
        and head.key != "dr"
        and not head.text.istitle()
    )
    singles_out = first.key in _SINGLING_OUT and len(phrase) > 1 and (first.key == "same" or head.key not in _OWN_TIMES)
    is_countable = head.among("countable") or (head.kind == "device" and not is_plural(head.key))
    is_definite = head.among("definite") or (head.kind == "anatomy" and not head.among("mass_nouns"))
    singles_out |= not written and len(phrase) == 1 and after.key == "of" and head.among("the_before_of")
    is_known = head.among("known") or (
        may_be_subject and not is_object and not written and after.key == "was" and _is_common_noun(phrase)
    )
    if not (is_person or singles_out or is_countable or is_definite or is_known):
        return ""
    if written and len(phrase) == 1 and head.among("optional_article") and not head.among("definite", "studies"):
        return ""
    if may_be_subject and finite_verb(words[start : end + 8]) in range(len(phrase), len(phrase) + 6):
        verb = start + (finite_verb(words[start : end + 8]) or 0)
        if all(word.tag not in ("mark", "conj") for word in words[start:verb]) and (verb == end or not is_object):
            if (
                before.key == "and"
                and word_at(words, start - 2).text != ","
                and not finite_verb(words[max(0, start - 20) : start])
            ):
                return ""
            if not is_countable and words[verb].key == "would":
                return ""
            is_new = first.key == "repeat" or (
                (is_countable or first.among("states"))
                and not is_plural(head.key)
                and not singles_out
                and _is_brought_in(words[verb:])
            )
            return indefinite_article(first.text) if is_new else "the"
    is_bare = len(phrase) == 1 and GLUE not in head.text
    if not is_object or after.tag == "num" or (is_bare and f"{before.key}-{head.key}" in listed("fixed_phrases")):
        return ""
    if fits(words, "no_article", start - 1) or match_end(words, "and|or :word :word&!=past&!=third", end):
        return ""
    if is_bare and before.key == "to" and word_at(words, start - 2).can_be("third", "past", "base", of="patient"):
        return ""  # "Wishes to nurse"
    if singles_out or is_person:
        return "the"
    if head.among("optional_article") and (written or (is_bare and before.tag == "prep" and not head.among("organs"))):
        return ""
    is_described = (
        not is_bare and before.key in ("has", "had", "lists", "describes") and head.key not in ("rest", "rhythm")
    )
    if is_definite and not is_countable and not is_described:
        return "the"
    if is_plural(head.key) or not (is_countable or is_described) or (after.key in ("and", "or") and written):
        return ""
    is_there = before.can_be("base", "past", "participle", "ing", of="on_what_is_there")
    is_there |= head.kind == "device" and before.key in ("around", "through", "from", "via", "off")
    return "the" if is_there else indefinite_article(first.text)


def _is_common_noun(phrase: Sequence[Word]) -> bool:
    """True for a singular noun of no known class, which reads well as a subject after "the"."""
    head = phrase[-1]
    is_plain = head.text.islower() and not head.kind and not is_plural(head.key) and phrase[0].text.islower()
    is_classed = (
        head.is_finding
        or any(word.is_treatment for word in phrase)
        or head.is_person
        or head.among("measures", "mass_nouns", "modifiers", "states")
    )
    return (
        is_plain
        and not is_classed
        and not head.key.endswith(
            ("ing", "ness", "ology", "graphy", "disease", "use", "is", "ic", "in", "us", "try", "ed", "ance", "ence")
        )
    )


def _takes_noun(words: Sequence[Word], position: int) -> bool:
    """True for a preposition or a verb, as against a noun or an adjective that only looks like one."""
    word, before = word_at(words, position), word_at(words, position - 1)
    if word.tag == "prep":
        return word.key not in ("per", "than", "up", "down", "off", "out", "secondary", "prior") and (
            before.tag != "det" or before.key == "her"
        )
    if word.tag == "aux":
        return word.key in ("is", "was", "has", "had", "have", "be")
    if not word.base or word.among("modifiers", "states") or before.tag == "det" or word.is_finding:
        return False
    if word.can_be("base") and (before.key in ("to", "not") or before.among("modals")):
        return before.key != "to" or word.can_be("base", of="orders") or not word.can_be("base", of="also_nouns")
    if word.can_be("base"):
        return word.can_be("base", of="instructions") and before.text in ("", ",")
    if before.key in ("note", "also") and word.can_be("third"):
        return True
    is_verb = (word.can_be("past", "third") and not word.can_be("third", of="also_nouns")) or word.key == "needs"
    near = max(0, position - 3)
    return is_verb and (before.tag == "aux" or finite_verb(words[near : position + 3]) == position - near)


def _noun_phrase(words: Sequence[Word], start: int) -> Sequence[Word]:
    """The adjectives and nouns from here; empty if they cannot take an article."""
    first = words[start]
    measured = (first.tag == "num" and word_at(words, start + 1).key in ("mm", "cm")) or first.key.endswith(
        ("-day", "-week")
    )
    measured |= first.tag == "num" and first.key.endswith(("mm", "cm"))
    if (
        (first.tag != "word" and not measured)
        or first.among("numbers")
        or first.can_be("third", "past", of="patient team")
    ):
        return ()
    if (first.can_be("base") and not first.can_be("base", of="also_nouns")) or (
        first.text.endswith("ing") and not first.among("modifiers")
    ):
        return ()  # "Elevate legs", "after removing drain"
    end = start + 1
    while end < start + 7 and word_at(words, end).tag == "word" and not _ends_noun(words, end):
        end += 1
    phrase, after = words[start:end], word_at(words, end)
    if any(word.key.endswith("'s") or word.text[0] in '"“_#' for word in phrase) or after.text in ("-", "/", ":"):
        return ()
    if first.is_finding and phrase[-1].among("definite") and len(phrase) > 2:
        return ()  # "Pain left ear"
    is_pair = (after.key == "to" and word_at(words, end + 1).key == first.key) or word_at(
        words, start - 2
    ).key == first.key
    return () if is_pair or end == start + 7 else phrase  # "Face to face"


def _ends_noun(words: Sequence[Word], position: int) -> bool:
    word = words[position]
    if (
        word.key in ("same", "next", "last")
        or (word.key == "right" and word_at(words, position + 1).key in ("after", "before", "away", "now"))
        or (word.among("states") and word_at(words, position + 1).tag != "word")
    ):
        return True
    if word.among("modifiers") or word.key == "computed":
        return False
    if word.can_be("third", of="also_nouns"):
        return finite_verb(words[position - 1 : position + 3]) == 1
    return word.can_be("past", "participle", "third") and not word.can_be("base")


def _is_brought_in(predicate: Sequence[Word]) -> bool:
    """A thing that is brought in is "a drain"; one that is already there is "the drain"."""
    verb = word_at(predicate, skip(predicate, 0, "aux", "adv"))
    return verb.can_be("participle", "past", of="bringing_in") or (
        word_at(predicate, 0).among("modals") and verb.key == "consider"
    )
