"""Spells out symbols, which patients misread and some tokenizers drop: "Hgb <7" must never become "Hgb 7"."""

import re
from functools import cache

from chartcite.clinical.phrases import rewritten
from chartcite.clinical.rules import load_table

_SYMBOL = re.compile(r"[<>=~&@]|[^\x00-\x7f]|\+/")


@cache
def _symbols() -> tuple[re.Pattern[str], list[str]]:
    rows = load_table("symbols.tsv")
    patterns = (row["pattern"].replace("NUMBER", r"(?=\s?[-−$~]?\.?\d)") for row in rows)
    return re.compile("|".join(f"({pattern})" for pattern in patterns)), [row["words"] for row in rows]


def find_symbols(text: str) -> list[tuple[int, int, str]]:
    """The start, end and words of each symbol whose sense is sure."""
    if not _SYMBOL.search(text):
        return []
    pattern, words = _symbols()
    return [
        (*match.span(), words[(match.lastindex or 1) - 1] + " " * text.startswith("$", match.end()))
        for match in pattern.finditer(text)
    ]


def spell_symbols(text: str) -> str:
    """`text` with its symbols in words. Those that could mean several things, such as most arrows, stay."""
    return rewritten(text, find_symbols(text))
