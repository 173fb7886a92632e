"""A statement as a list of classed words, which the grammatical edits insert into."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from chartcite.clinical.glossary import Glossary
from chartcite.clinical.people import relatives
from chartcite.composing.lexicon import Form, listed, verb_forms, verb_of

Tag = Literal["det", "pron", "aux", "prep", "conj", "sub", "adv", "num", "mark", "aside", "word"]

GLUE = "\u00a0"
"""Joins the words of a spelled-out name, so that "nothing by mouth" is read as one word."""

_TOKEN = re.compile(
    r"( *)(\([^()]{0,300}\)|\[[^\[\]]{0,300}\]+|“[^“”]{0,700}”|[\"“][^\"“”]{0,600}[\"”]|(?:Dr|Mrs?|Ms|St|[A-Z])\.(?= )"
    r"|[\w#$°µ](?:[\w\u00a0%°+]|[-/'’&.](?=\w)|[,:](?=\d)(?<=\d.)|,(?=\u00a0))*|[^ ])"
)
_CLASSES: dict[str, Tag] = {
    "adverbs": "adv",
    "prepositions": "prep",
    "subordinators": "sub",
    "conjunctions": "conj",
    "pronouns": "pron",
    "determiners": "det",
    "auxiliaries": "aux",
}


@dataclass(frozen=True, slots=True)
class Word:
    """`key` is the lower-case word, or the last one of a glued name; `kind` is the glossary's, if it knows it."""

    text: str
    key: str
    tag: Tag
    gap: str = " "
    kind: str = ""

    @property
    def base(self) -> str:
        """The verb that this could be a form of, or ""."""
        verb = verb_of(self.key) if GLUE not in self.text else None
        return verb.base if verb else ""

    def can_be(self, *forms: Form, of: str = "") -> bool:
        """True if it can be one of these forms of a verb, from one of the classes named in `of`."""
        return self.key in verb_forms(forms, of) and GLUE not in self.text

    def among(self, *classes: str) -> bool:
        return self.key in listed(*classes)

    @property
    def is_person(self) -> bool:
        one = self.key.removesuffix("s")
        is_named = one in relatives() or one in listed("roles") or one.endswith(("iatry", "ologist", "iatrist", "__"))
        return self.tag == "pron" or is_named or self.among("actors", "services")

    @property
    def is_state(self) -> bool:
        """True for an adjective that a noun can be said to be."""
        has_ending = len(self.key) > 7 and self.key.endswith(("ous", "ful", "able", "ible", "less")) and not self.kind
        return self.among("states") or has_ending

    @property
    def is_treatment(self) -> bool:
        return self.kind == "drug" or self.among("treatments")

    @property
    def is_finding(self) -> bool:
        return self.kind in ("condition", "symptom") or self.among("findings")


END = Word("", "", "mark")


def read_words(text: str, glossary: Glossary | None = None) -> list[Word]:
    """The words of a text with single spaces. Brackets and quotations are one word each."""
    if not glossary:
        return [_word(word, gap, "") for gap, word in _TOKEN.findall(text)]
    kinds = _kinds_by_end(text, glossary)
    return [_word(token[2], token[1], kinds.get(token.end(), "")) for token in _TOKEN.finditer(text)]


def write_words(words: Sequence[Word]) -> str:
    return "".join(word.gap + word.text for word in words).strip()


def word_at(words: Sequence[Word], position: int) -> Word:
    return words[position] if 0 <= position < len(words) else END


def skip(words: Sequence[Word], position: int, *tags: Tag, step: int = 1) -> int:
    """The first position from here whose word has none of these tags."""
    while 0 <= position < len(words) and words[position].tag in tags:
        position += step
    return position


def inserted(words: Sequence[Word], position: int, phrase: str) -> list[Word]:
    """The words with a phrase before the one at `position`."""
    added = read_words(f" {phrase}") if phrase else ()
    rest = [Word(word.text, word.key, word.tag, " ", word.kind) for word in words[position : position + 1]]
    return [*words[:position], *added, *rest, *words[position + 1 :]]


def reworded(word: Word, text: str) -> Word:
    """Another word in this one's place, with its capital."""
    return Word(capitalized(text) if word.text[:1].isupper() else text, *_classify(text.split()[-1]), word.gap)


def capitalized(text: str) -> str:
    """With a capital first letter, unless the first word's case matters, as in "pH"."""
    return text if re.match(r"[a-z]+[A-Z]", text) else text[:1].upper() + text[1:]


@lru_cache(maxsize=8192)
def _word(text: str, gap: str, kind: str) -> Word:
    return Word(text, *_classify(text), gap, kind)


def _classify(text: str) -> tuple[str, Tag]:
    key = text.lower().replace("’", "'").rstrip(".").rpartition(GLUE)[2]
    if text[0] in "([":
        return key, "aside" if len(text) > 1 else "mark"
    if GLUE in text or (text[0] in '"“' and len(text) > 1):
        return key, "word"
    if text[0].isdigit() and not re.search(r"[a-z]{3}", key):
        return key, "num"
    if not any(character.isalnum() or character == "_" for character in text):
        return text, "mark"
    if text in ("OR", "US", "AS", "ALL", "IT", "AM", "PER", "SO", "AT"):  # Shorthand, not the English word.
        return text, "word"
    if (
        key.endswith("ly")
        and len(key) > 4
        and not key.endswith(("megaly", "cephaly", "dactyly"))
        and key not in listed("not_adverbs")
        and not verb_of(key)
    ):
        return key, "adv"
    return key, _tags().get(key, "word")


@cache
def _tags() -> dict[str, Tag]:
    return {word: tag for name, tag in _CLASSES.items() for word in listed(name)}


def _kinds_by_end(text: str, glossary: Glossary) -> dict[int, str]:
    plain = text.replace(GLUE, " ")
    kinds = {match.end: match.entry.kind for match in glossary.terms(plain)}
    return kinds | {match.end: "drug" for match in glossary.drugs(plain)}
