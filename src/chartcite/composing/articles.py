"""Putting back "a" and "the" before the nouns that are known to need one."""

from collections.abc import Sequence

from chartcite.composing.lexicon import indefinite_article, is_plural, listed
from chartcite.composing.predicates import finite_verb
from chartcite.composing.words import Word, inserted, skip, word_at

_BEFORE_OBJECTS = (
    "includes",
    "records",
    "showed",
    "shows",
    "revealed",
    "describes",
    "mentions",
    "lists",
    "had",
    "has",
    "developed",
    "needs",
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "same", "next", "last", "nil", "likely", "little", "half")


def with_articles(words: Sequence[Word], *, only_subject: bool = False) -> list[Word]:
    """`only_subject` is for a sentence that is written out, where at most the first article was dropped."""
    result = list(words)
    for start in reversed(range(len(words[:1] if only_subject else words))):
        if article := _article(words, start):
            result[start : start + 1] = inserted(words[start : start + 1], 0, article)
    return result


def _article(words: Sequence[Word], start: int) -> str:
    first, before = words[start], word_at(words, start - 1)
    as_subject = not start or before.text in (",", ";") or before.key in ("so", "but", "and", "because", "if", "that")
    there_was = before.key == "was" and word_at(words, start - 2).key == "there"
    as_object = (
        there_was or before.key in _BEFORE_OBJECTS or (before.tag == "prep" and before.key not in ("per", "than"))
    )
    if before.tag == "prep" and (word_at(words, start - 2).tag == "det" or word_at(words, start - 2).key == first.key):
        return ""  # "This near fatal attack", "face to face"
    if word_at(words, start + 1).key == "to" and word_at(words, start + 2).key == first.key:
        return ""
    if before.key == "of" and word_at(words, start - 2).key in ("type", "kind", "sort", "episode", "episodes", "risk"):
        return ""
    if before.key == "up" or (first.can_be("base", of="orders") and not first.can_be("base", of="also_nouns")):
        return ""  # "Follow up CT", "Elevate legs"
    measured = first.tag == "num" and word_at(words, start + 1).key in ("mm", "cm")
    if not (as_subject or as_object) or (first.tag != "word" and not measured) or first.key in _NUMBERS:
        return ""
    end = start + 1
    while end < start + 7 and word_at(words, end).tag == "word" and not _ends_noun(words[end]):
        end += 1
    phrase, after = words[start:end], word_at(words, end)
    head = phrase[-1]
    if any(word.key.endswith("'s") or word.text[0] in '"“' for word in phrase) or after.text in ("-", "/", ":"):
        return ""
    if (
        (
            before.key == "to"
            and len(phrase) > 1
            and not (measured or first.among("modifiers") or head.among("definite"))
        )
        or (before.key == "to" and len(phrase) > 1 and (first.can_be("base") or first.key.endswith(("ize", "ate"))))
        or (before.key == "of" and after.text == ",")
        or first.key.endswith("ing")
        or (after.tag == "word" and not _ends_noun(after))
    ):
        return ""
    if as_subject:
        verb = finite_verb(words[start : end + 8])
        is_subject = verb is not None and all(word.tag != "mark" for word in words[start : start + verb])
        if before.key == "and" and word_at(words, start - 2).text != ",":
            return ""
        if not is_subject or not head.among("definite", "countable") or first.can_be("third", "past", of="patient"):
            return ""
        return (
            "the"
            if head.among("definite", "studies") or head.key in ("count", "level")
            else _indefinite(phrase, words[start + (verb or 0) :])
        )
    if f"{before.key}-{head.key}" in listed("fixed_phrases") or after.tag == "num" or after.key in ("and", "or"):
        return ""
    if (
        head.among("definite")
        and before.tag == "prep"
        and head.key not in ("rest", "back", "dose", "course", "goal", "target", "cause", "source")
    ):
        return "the"
    if (
        head.among("countable")
        and not is_plural(head.key)
        and not (before.key in ("on", "by", "of") and head.among("studies"))
    ):
        return "" if before.key == "to" and head.can_be("base") and len(phrase) == 1 else indefinite_article(first.text)
    return ""


def _ends_noun(word: Word) -> bool:
    return (
        word.can_be("past", "participle", "third", of="active course passive")
        and not word.can_be("base", "third", of="also_nouns")
        and not word.among("modifiers")
        and word.key != "computed"
    )


def _indefinite(phrase: Sequence[Word], predicate: Sequence[Word]) -> str:
    """A thing that is brought in is "a drain"; one that is already there is "the drain"."""
    verb = word_at(predicate, skip(predicate, 1, "adv"))
    is_new = verb.base in (
        "place",
        "insert",
        "obtain",
        "order",
        "send",
        "provide",
        "give",
        "find",
        "note",
        "see",
        "apply",
        "perform",
        "recommend",
        "schedule",
        "start",
    )
    return indefinite_article(phrase[0].text) if is_new else "the"
