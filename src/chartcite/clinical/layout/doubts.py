"""The last check of a reading: what still shows signs of a layout that was not understood is not drafted."""

from collections.abc import Sequence

from chartcite.clinical.layout.blocks import RULES, Block, is_unfinished
from chartcite.clinical.layout.markers import LIST_MARKER, without_marker
from chartcite.clinical.rules import pattern

_REACH = 3
_LEAD_IN_WORDS = 6


def doubt_leftovers(pieces: Sequence[Block], are_headings: Sequence[bool]) -> None:
    """Withholds a sentence with unread marks in it, and those that may finish a denial that was cut short."""
    for at, piece in enumerate(pieces):
        is_lead_in = are_headings[at] and len(piece.text.split()) <= _LEAD_IN_WORDS
        if not piece.is_open or is_lead_in:
            continue
        if pattern(RULES, "unread_marks", "{}").search(without_marker(piece.text)):
            piece.withheld = "unclear"
        elif _breaks_off(piece) and not any(LIST_MARKER.match(other.text) for other in pieces[at + 1 : at + 2]):
            for other in pieces[at : at + 1 + _REACH]:
                other.withheld = other.withheld or "unclear"


def _breaks_off(piece: Block) -> bool:
    return is_unfinished(piece.text) and bool(pattern(RULES, "cut_denial", r"\b(?:{})\W*$").search(piece.text[-40:]))
