"""Finding words in another language, even a few among English ones.

Detectors of whole texts miss a short foreign clause, and take shorthand and drug names for foreign. So each word is
weighed alone, by wordfreq's frequencies, and a run of words is foreign if another language explains it far better.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray
from wordfreq import available_languages, read_cBpack

from chartcite.clinical.rules import any_of, listed, load_table, load_yaml

# Frequencies and odds are in powers of ten.
_FOREIGN_FROM = 4.2
_FOREIGN_THROUGHOUT_FROM = 3.2  # for a message with no English around the run
_MOST_FOR, _MOST_AGAINST, _UNKNOWN, _SHORTHAND = 3.3, -1.3, 1.9, -0.3
_USUAL, _COMMON, _TYPO = -4.5, -2.3, -2.4
_NEW_SENTENCE, _NEW_ITEM = -1.5, -0.7
_NAME_SHARE = 0.15
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_SPELT = re.compile(r"[2357]?[^\W\d]{1,30}([2357'][^\W\d]{1,30}){0,3}")  # Arabic is typed with digits for letters
_ADDRESS = re.compile(r"(?<!\S)\S*(?:@|://|www\.)\S*")
_MORE_OF_A_NAME = re.compile(r"(?: (?:de|la|los|las|del|da|van|der|bin))* [A-ZÀ-ÞĐ][^A-Z]")
_SYMBOLS = "αβγδμκλΔΩ"


def foreign_words(text: str) -> str | None:
    """The run of words that is most surely not English, if there is one."""
    text = _borrowed().sub(" ", _ADDRESS.sub(" ", unicodedata.normalize("NFKC", text)))
    names = {found.end() for found in _rule("before_names").finditer(text)}
    return _other_script(text, names) or _foreign_run(text, names)


def _other_script(text: str, names: set[int]) -> str | None:
    for line in re.finditer(r"[^\n.!?]+", text):
        other = [at for at in range(*line.span()) if _is_other_letter(text[at])]
        words = text[other[0] : other[-1] + 1] if other else ""
        if words and not (other[0] in names and (len(words) <= 3 or words.istitle())):
            return words
    return None


def _is_other_letter(letter: str) -> bool:
    return (
        letter > "\u036f" and letter.isalpha() and not (letter in _SYMBOLS or "LATIN" in unicodedata.name(letter, ""))
    )


def _foreign_run(text: str, names: set[int]) -> str | None:
    words = list(_WORD.finditer(text))
    capitals_mark_names = any(word[0].islower() for word in words) or len(words) < 4
    runs, whole, starts = np.zeros((3, len(_others())))
    best, span, end, is_name = 0.0, (0, 0), 0, False
    for word in words:
        gap = text[end : word.start()]
        opens = not end or bool(re.search(r"[.!?\n¿¡]", gap))
        goes_on = is_name and not opens and _MORE_OF_A_NAME.match(text, end)
        begins = capitals_mark_names and word[0].istitle() and (not opens or _MORE_OF_A_NAME.match(text, word.end()))
        is_name = bool(goes_on or begins or word.start() in names)
        odds = _odds(word[0].lower()) * (_NAME_SHARE if is_name else 1)
        runs = np.maximum(runs + (_NEW_SENTENCE if opens else _NEW_ITEM * bool(gap.strip())), 0)
        starts[runs == 0] = word.start()
        runs, whole, end = runs + odds, whole + odds, word.end()
        if runs.max() > best:
            best, span = runs.max(), (int(starts[runs.argmax()]), end)
    enough = _FOREIGN_THROUGHOUT_FROM if len(words) > 1 else _UNKNOWN + 0.5
    return text[span[0] : span[1]] if best >= _FOREIGN_FROM or whole.max() >= enough else None


def _odds(written: str) -> NDArray[np.float64]:
    """For each other language, how much likelier the word is there than in English."""
    word, english = _unaccented(written), _english()
    if not (_SPELT.fullmatch(word) and re.search("[aeiouy]", word)):
        return np.full(len(_others()), _SHORTHAND)
    anywhere = _by_length(word)
    own = english.get(word, -np.inf)
    if own < _USUAL:
        typo = max(english.get(other, -np.inf) for other in _respellings(word)) + _TYPO if len(word) > 3 else own
        own = max(own, typo, anywhere - _UNKNOWN * (not _rule("medical_spelling").search(word)))
    own -= 1.5 * (word != written.replace("’", "'"))
    others = np.array([max(table.get(word, anywhere), anywhere) for table in _others()])
    return np.asarray(np.clip(others - own, _MOST_AGAINST, _MOST_FOR))


def _by_length(word: str) -> float:
    """How often a word of this length might occur in a language that no list covers."""
    return -1.6 - 0.75 * len(word)


def _respellings(word: str) -> Iterator[str]:
    yield re.sub(r"(.)\1+", r"\1", word)
    for at in range(1, len(word) + 1):
        head, tail = word[:at], word[at:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in "abcdefghijklmnopqrstuvwxyz":
            yield from (head + letter + tail, head + letter + tail[1:])


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)).translate(str.maketrans("’đłı", "'dli"))


def _frequencies(language: str, size: str, rarest: float) -> dict[str, float]:
    """wordfreq lists words in bands, each a hundredth of a power of ten rarer than the one before."""
    found: dict[str, float] = {}
    for at, band in reversed(list(enumerate(read_cBpack(available_languages(size)[language])[: int(-100 * rarest)]))):
        found |= dict.fromkeys(map(_unaccented, band), -at / 100)
    return found


@cache
def _english() -> dict[str, float]:
    known = _frequencies("en", "large", -7.3)
    clinical = [f"{row['generic']} {row['brands']}" for row in load_table("drugs.tsv")]
    clinical += [row["term"] for row in load_table("terms.tsv")]
    clinical += [row["short"] for row in load_table("abbreviations.tsv")]
    for word in _WORD.findall(" ".join([*clinical, load_yaml("languages.yaml")["shorthand"]]).lower()):
        known[word] = max(known.get(word, _USUAL), _USUAL, _by_length(word))
    return known


@cache
def _others() -> list[dict[str, float]]:
    rules = load_yaml("languages.yaml")
    common = [dict.fromkeys(words.split(), _COMMON) for words in rules["common"].values()]
    return [*(_frequencies(language, "small", -5.3) for language in rules["listed"]), *common]


@cache
def _rule(name: str) -> re.Pattern[str]:
    return re.compile(load_yaml("languages.yaml")[name], re.IGNORECASE)


@cache
def _borrowed() -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(listed(load_yaml('languages.yaml')['borrowed']))}\b", re.IGNORECASE)
