"""Symbol fonts, in which `m` shows as µ and `o` as an empty box."""

import re
from functools import lru_cache

from chartcite.data.readers.columns import plain, vocabulary

UNKNOWN = "\ufffd"
_FAMILY = re.compile(r"(symbol|wingdings[23]?|webdings|zapfdingbats)(?:mt|regular)?")
_PRIVATE = 0xF000  # Word stores these fonts' characters from here.


def shown(text: str, font: str = "") -> str:
    """The characters that a reader sees, one for each."""
    if font and (table := _table(font)):
        return text.translate(table)
    return text if text.isascii() else _pasted(text)


def _pasted(text: str) -> str:
    text = re.sub("\uf0a3(?!\\s?[\\d.])", "☐", text)  # A box in one font, and ≤ in another.
    return text.translate({_PRIVATE + code: glyph for code, glyph in _pairs("pasted").items()})


@lru_cache(maxsize=200)
def _table(font: str) -> dict[int, str]:
    family = _FAMILY.fullmatch(plain(font.partition(",")[0].rpartition("+")[2]))
    if not family:
        return {}
    table = {code: chr(code) if family[1] == "symbol" or chr(code).isspace() else UNKNOWN for code in range(32, 256)}
    table |= _pairs(family[1])
    return table | {_PRIVATE + code: glyph for code, glyph in table.items()}


def _pairs(family: str) -> dict[int, str]:
    pairs = {ord(typed): glyph for typed, glyph in vocabulary("fonts")[family].split()}
    return pairs | {0xAD: "↑"} if family in ("symbol", "pasted") else pairs  # Typed as an invisible hyphen.
