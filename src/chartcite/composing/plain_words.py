"""Spelling out, for a patient, the units and familiar short forms that a clinician reads as written."""

import re
from functools import cache

from chartcite.clinical.phrases import rewritten
from chartcite.clinical.rules import any_of, load_yaml
from chartcite.clinical.shorthand import names_a_thing
from chartcite.composing.words import capitalized, read_words, word_at
from chartcite.data.records import Edit

_LENGTHS = ("cm", "mm")
_AFTER_A_LENGTH = ("long", "wide", "deep", "thick", "high", "dilated", "apart", "last", "larger", "smaller", "left")
_NUMBERED = re.compile(
    r"\b(?:stage|grade|type|class|level|nerve|factor|phase|zone|[IV]+ (?:to|or|and)|(?!An |The )[A-Z]\w*)[ /-]$"
)


def in_plain_words(text: str) -> tuple[str, list[Edit]]:
    """The text with "5 mg" as "5 milligrams" and "the ICU" as "the intensive care unit"."""
    spans = [(*match.span("unit"), _unit(match)) for match in _units().finditer(text)]
    for pattern, words in _replacements():
        spans += [
            (*match.span(), words if match.start() else capitalized(words))
            for match in pattern.finditer(text)
            if not is_numeral(text, match.start()) and text[match.start() - 1 : match.start()] != "("
        ]
    spans.sort()
    return rewritten(text, spans), [Edit("shorthand", text[start:end], words) for start, end, words in spans]


def is_numeral(text: str, start: int) -> bool:
    """True for the "IV" of "stage IV" or "Mallampati IV"."""
    return text.startswith("IV", start) and bool(_NUMBERED.search(text[max(0, start - 20) : start]))


def _unit(match: re.Match[str]) -> str:
    """In the singular after "1", and where the measure describes a noun: "a 7 centimeter cyst"."""
    name: str = load_yaml("plain_words.yaml")["units"][match["unit"]]
    before, after = match.string[max(0, match.start() - 4) : match.start()], match.string[match.end() :][:30]
    noun = word_at(read_words(after), 0)
    sizes = match["unit"] in _LENGTHS and noun.tag == "word" and noun.key not in _AFTER_A_LENGTH and not noun.base
    is_one = match["amount"] == "1" and not before.endswith(("-", "/", "to "))
    is_singular = is_one or sizes or names_a_thing(after) or match["gap"] == "-" or re.search(r"(?:^A|\ban?) $", before)
    return re.sub(r"s\b", "", name, count=1) if is_singular else name


@cache
def _units() -> re.Pattern[str]:
    units = any_of(load_yaml("plain_words.yaml")["units"])
    return re.compile(rf"(?<![\w.,])(?P<amount>\d[\d.,]{{0,9}})(?P<gap>[ -]?)(?P<unit>{units})(?![\w/²³]| ?Hg)")


@cache
def _replacements() -> list[tuple[re.Pattern[str], str]]:
    replaced = load_yaml("plain_words.yaml")["replaced"]
    return [(re.compile(rf"(?<![\w/-])(?:{pattern})(?![\w/-])"), words) for pattern, words in replaced.items()]
