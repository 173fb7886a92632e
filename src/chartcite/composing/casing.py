"""Capitals and the full stop, once a statement's first word has moved."""

import re
from collections.abc import Sequence
from dataclasses import replace

from chartcite.clinical.glossary import Glossary
from chartcite.composing.lexicon import is_known, listed
from chartcite.composing.words import GLUE, Word, capitalized, word_at, write_words

_SHOUTED = re.compile(r"\b(?:[A-Z]{3,}|OF|TO|IN|ON|AT)\b")
_REST_OF_LABEL = re.compile(r"(?:[ /&-][A-Z]+){0,6}:")
_MORE_SHOUTING = re.compile(r"(?: [A-Z]{2,4})? [A-Z]{6,}\b")


def lowered(words: Sequence[Word], glossary: Glossary) -> list[Word]:
    """The words with no capital that only marked the start of the sentence. Names and brands keep theirs."""
    if not words:
        return []
    first, second = words[0], word_at(words, 1)
    stem = re.split(r"['’.\-/ \u00a0]", first.text)[0]
    is_capitalized = (
        stem.istitle() and stem.isalpha() and (len(stem) > 2 or first.tag != "word" or first.key in ("go", "up"))
    )
    if stem == "A" and (first.text != "A" or second.tag not in ("word", "num", "adv")):
        return list(words)  # A letter that names a site or a specimen
    is_brand = any(
        drug.start == 0 and drug.words.lower() != drug.entry.generic.lower() for drug in glossary.drugs(first.text)
    )
    opens_name = (
        first.tag == "word"
        and second.text.istitle()
        and len(second.text) > 2
        and not first.base
        and second.kind != "drug"
        and not first.among("modifiers", "states")
    )
    opens_name |= any(part[:1].isupper() and part[1:2].islower() for part in first.text.split(GLUE)[1:])
    if not is_capitalized or is_brand or opens_name or stem.lower() in listed("names"):
        return list(words)
    return [replace(first, text=first.text[0].lower() + first.text[1:]), *words[1:]]


def lowered_heading(words: Sequence[Word], glossary: Glossary) -> list[Word]:
    """A heading in capitals or title case, as it reads inside a sentence."""
    shouts = len(words) > 1 and all(word.text.isupper() for word in words) and any(len(word.text) > 6 for word in words)
    shouted = [
        replace(word, text=word.text.title())
        if word.text.isupper() and (len(word.text) > 5 or shouts) and word.text.isalpha()
        else word
        for word in words
    ]
    return [lowered([word], glossary)[0] for word in shouted]


def unshouted(text: str, glossary: Glossary) -> str:
    """Ordinary words in capitals, in lower case. A short form keeps its capitals, and so does a stressed "NOT"."""
    if not _SHOUTED.search(text):
        return text
    short = {match.start for match in glossary.abbreviations(text)}

    def lower(match: re.Match[str]) -> str:
        word = match[0].lower()
        is_label = bool(_REST_OF_LABEL.match(text, match.end()) or _MORE_SHOUTING.match(text, match.end()))
        is_word = is_label or is_known(word) or len(word) > 7
        is_word |= len(word) > 4 and bool(glossary.terms(word) or glossary.drugs(word))
        is_word &= len(word) > 3 or word in listed("stressed_small")
        stays = match.start() in short or word in listed("stressed") or not is_word
        return match[0] if stays else word.title() if word in listed("names") else word

    return _SHOUTED.sub(lower, text)


def without_full_stop(text: str) -> str:
    return text.rstrip(" ,;-–").removesuffix(".") if not re.search(r"\b[a-z]\.[a-z]\.$|\.\.$", text) else text


def as_sentence(words: Sequence[Word]) -> str:
    text = capitalized(write_words(words).replace(GLUE, " ").rstrip(" ,;:"))
    return text if re.search(r"[.?!][\"”]?$", text) else text + "."
