"""Matching words against the patterns in which the grammar's rules are written.

A pattern is a row of slots, such as `~send home|out on|with`. A slot fits one word, and adverbs between slots are
passed over. `|` parts alternatives, `&` joins tests on the same word, and `!` turns a test round. The tests are:

    word   that word        :prep  that tag          @states  that class of words.yaml
    ~send  any of its forms =past  that verb form    =past/team  that form, of that class of verbs.yaml
    #drug  that glossary kind, or a trait below      *  anything      $  the end

A slot that starts with `..` may fit any of the next few words. A last `<` leaves the word before it out of the match.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import cast

from chartcite.clinical.rules import load_yaml
from chartcite.composing.lexicon import Form, forms_of, listed, verb_forms
from chartcite.composing.nouns import takes_object
from chartcite.composing.words import END, Word, word_at

_Test = Callable[[Sequence[Word], int], bool]
_REACH = 9
_TRAITS: dict[str, _Test] = {
    "treatment": lambda words, at: word_at(words, at).is_treatment,
    "finding": lambda words, at: word_at(words, at).is_finding,
    "person": lambda words, at: word_at(words, at).is_person,
    "object": lambda words, at: takes_object(words, at - 1),
    "ing": lambda words, at: word_at(words, at).key.endswith("ing"),
    "aged": lambda words, at: "-year-old" in word_at(words, at).text,
}


def match_end(words: Sequence[Word], pattern: str, start: int = 0) -> int | None:
    """Where the pattern ends, if it fits the words from `start`."""
    at = start
    for reach, test in _slots(pattern):
        limit = min(at + reach, len(words))
        while not test(words, at):
            if at >= limit and word_at(words, at).tag != "adv":
                return None
            at += 1
        at += 1
    return at - pattern.endswith("<")


def fits(words: Sequence[Word], rules: str, start: int = 0) -> int:
    """The end of the first of these patterns of `grammar.yaml` that fits, or 0."""
    for pattern in _candidates(words, rules, start):
        if end := match_end(words, pattern, start):
            return min(end, len(words))
    return 0


def choice(words: Sequence[Word], rules: str) -> str | None:
    """What the first rule that fits gives, in one of the tables of `grammar.yaml`."""
    table: dict[str, str] = load_yaml("grammar.yaml")[rules]
    return next((table[pattern] for pattern in _candidates(words, rules, 0) if match_end(words, pattern)), None)


def _candidates(words: Sequence[Word], rules: str, start: int) -> Sequence[str]:
    """The patterns that are worth trying, by the first word."""
    by_key = _by_first_word(rules)
    first = word_at(words, start)
    return by_key["*"] if first.tag == "adv" or first.key == "*" else by_key.get(first.key, by_key[""])


@cache
def _by_first_word(rules: str) -> dict[str, list[str]]:
    """The patterns that each word can open, in order. Under "" are those for any other word, and under "*" all."""
    openers = {pattern: _keys(pattern.split()[0]) for pattern in load_yaml("grammar.yaml")[rules]}
    known = {key for keys in openers.values() for key in keys or ()}
    index = {key: [pattern for pattern, keys in openers.items() if keys is None or key in keys] for key in {"", *known}}
    return index | {"*": list(openers)}


def _keys(slot: str) -> set[str] | None:
    """Every word that could fit the slot, or None if they cannot be listed."""
    keys: set[str] = set()
    for test in slot.partition("&")[0].split("|"):
        sign, name = test[0], test[1:]
        form, _, classes = name.partition("/")
        if sign == "@":
            keys |= listed(name)
        elif sign == "=":
            keys |= verb_forms((cast(Form, form),), classes)
        elif sign == "~":
            keys |= forms_of(name)
        elif sign.isalpha():
            keys.add(test)
        else:
            return None
    return keys


@cache
def _slots(pattern: str) -> list[tuple[int, _Test]]:
    return [(_REACH * slot.startswith(".."), _test(slot.removeprefix(".."))) for slot in pattern.rstrip("<").split()]


def _test(text: str) -> _Test:
    if text.replace("|", "").replace("'", "").replace("-", "").isalpha():
        keys = frozenset(text.split("|"))
        return lambda words, at: word_at(words, at).key in keys
    for joint, combine in (("&", all), ("|", any)):
        if joint in text:
            return _combined([_test(piece) for piece in text.split(joint)], combine is all)
    sign, name = text[0], text[1:]
    form, _, classes = name.partition("/")
    opposite = _test(name) if sign == "!" else None
    tests: dict[str, _Test] = {
        "!": lambda words, at: not (opposite and opposite(words, at)),
        ":": lambda words, at: word_at(words, at).tag == name,
        "@": lambda words, at: word_at(words, at).key in listed(name),
        "~": lambda words, at: word_at(words, at).base == name,
        "=": lambda words, at: word_at(words, at).can_be(cast(Form, form), of=classes),
        "#": _TRAITS.get(name) or (lambda words, at: word_at(words, at).kind == name),
        "*": lambda words, at: True,
        "$": lambda words, at: word_at(words, at) is END,
    }
    return tests.get(sign) or (lambda words, at: word_at(words, at).text == text)


def _combined(tests: list[_Test], every: bool) -> _Test:
    def combined(words: Sequence[Word], at: int) -> bool:
        for test in tests:
            if test(words, at) != every:
                return not every
        return every

    return combined
