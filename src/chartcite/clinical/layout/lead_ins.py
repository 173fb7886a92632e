"""Lead-ins that have no colon, and where a list with no bullets ends."""

import re
from collections.abc import Sequence

from chartcite.clinical.layout.blocks import RULES, Block, first_word, is_finished, is_unfinished, opens_with
from chartcite.clinical.layout.markers import LIST_MARKER, is_numbered, without_marker
from chartcite.clinical.layout.sections import is_governing, opening_label
from chartcite.clinical.rules import pattern

_DRUG_LISTS = frozenset({"discontinued drugs", "held drugs", "allergies"})
BINDING = _DRUG_LISTS | {"family history", "medications", "past history", "social history", "diagnoses"}
BINDING |= {"differential", "pending", "lead-in"}
"""The kinds of heading that change what their statements mean. They end with their paragraph or list."""

_TITLE_WORDS = 12
_FORBIDS = re.compile(r"\b(?:not|never|don['’]?ts?|avoid\w*|no|stop\w*|refrain|prohibited|forbidden|myths?)\b", re.I)
_OWN_FORCE = re.compile(r"(?:do not|don't|never|no|avoid|if|when|for|ok|okay|resume|continue|keep|instead)\b", re.I)
_STATEMENT = re.compile(  # It has its own object, so it is no title.
    r"\d ?(?:mg|lb|kg)|^(?:avoid|denie[sd]|call|return|possible|no|never|do not|hold|stop|skip|omit) "
    r"(?!(?:on|before|for|until|these|taking)\b|.*\b(?:if|for|when|these|with)$)\w",
    re.IGNORECASE,
)
_DOSE = re.compile(r"\d ?(?:m[cg]g?|units?|puffs?|tab\w*)\b", re.I)
_GIVES_REGIMEN = re.compile(r"\b(?:daily|a day|every \w+|bid|tid|nightly|as (?:prescribed|directed|needed))\b", re.I)


def leads_in(pieces: Sequence[Block], position: int) -> bool:
    """True if the lines below complete this one, or are limited by it."""
    line, below = pieces[position], pieces[position + 1]
    text, is_listed = without_marker(line.text), bool(LIST_MARKER.match(line.text))
    opens_list = bool(LIST_MARKER.match(below.text)) or below.kind in ("box", "item")
    if is_listed and opens_list:  # An item leads in only to a list of its own.
        if below.depth <= line.depth and is_numbered(below.text) == is_numbered(line.text):
            return False
        return (below.depth > line.depth or not is_numbered(below.text)) and (is_unfinished(text) or is_governing(text))
    if is_listed:
        return False
    is_item = opens_list or len(below.text.split()) <= _TITLE_WORDS
    if (is_item and pattern(RULES, "announces").search(text)) or (is_unfinished(text) and text[-1] != ","):
        return True
    if is_item and text.endswith(("...", "…", " --", " —", " –")) and below.breaks == 1 and line.breaks:
        return True
    if below.breaks > 1 and not (opens_list or line.breaks > 1):
        return False
    if is_finished(text) and text[-1] != "?":
        is_short = len(text.split()) <= _TITLE_WORDS + 4 and not re.search(r"\d ?mg|^denie", text, re.IGNORECASE)
        return opens_list and is_short and is_governing(text) and below.breaks == 1
    if opening_label(text) or not line.breaks:
        return False
    if opens_list or below.depth > line.depth + 1:
        return is_governing(text) or text[-1] in "?-–—…"
    if position and _heads_instructions(pieces[position - 1], line, below):
        return True
    is_statement = _STATEMENT.search(text)
    above = pieces[position - 1].text
    is_title = line.breaks > 1 or text.isupper() or text.istitle() or above[-1] in ".:" or not above[0].isupper()
    is_title |= len(text.split()) <= 4
    return (
        is_governing(text)
        and len(text.split()) <= _TITLE_WORDS
        and not is_statement
        and is_title
        and not (text[0].islower() or (", " in text and "(" not in text and line.breaks < 2))
    )


def _heads_instructions(above: Block, line: Block, below: Block) -> bool:
    """A few words between two sentences say when, or to whom, the instruction below applies: "Missed a pill?"."""
    is_alone = below.breaks == 1 and (line.breaks > 1 or is_finished(above.text))
    is_statement = opens_with("instructions", line.text) or opens_with("subjects", line.text) or _DOSE.search(line.text)
    is_order = is_finished(below.text) and (opens_with("instructions", below.text) or _DOSE.search(below.text))
    return bool(
        is_alone and is_order and not is_statement and len(line.text.split()) <= _TITLE_WORDS and ", " not in line.text
    )


def fit_in_list(heading: str, kind: str, first: Block, line: Block) -> bool | None:
    """Whether a line is one more item of a list with no bullets. None if that cannot be told, and it matters."""
    text = line.text
    if kind in _DRUG_LISTS:
        is_title = (
            len(text.split()) > 2
            and text[0].isupper()
            and re.search(r"\b(?:from|instructions|your|next)\b", text, re.I)
        )
        is_own = opens_with("subjects", text) or opens_with("instructions", text)
        return not (
            is_title or (is_own and not (is_finished(first.text) or first_word(first.text) == first_word(text)))
        )
    if kind != "lead-in":
        return True
    if not (_FORBIDS.search(heading) or is_unfinished(heading) or pattern(RULES, "announces").search(heading)):
        return not (opens_with("subjects", text) and is_finished(text) and not is_finished(first.text))
    if opens_with("subjects", text) != opens_with("subjects", first.text) or re.search(r"\b(?:was|were)\b", text):
        return bool(opens_with("subjects", first.text)) and not opens_with("instructions", text)
    if _FORBIDS.search(heading) and _OWN_FORCE.match(text) and not _OWN_FORCE.match(first.text):
        return False
    is_order = opens_with("instructions", text)
    if first.text[0].islower() and text[0].isupper() and (is_finished(text) or is_order):
        return False
    if is_finished(text) != is_finished(first.text):
        return False if is_order and not opens_with("instructions", first.text) else None
    if _FORBIDS.search(heading) and is_order and _GIVES_REGIMEN.search(text) and not _GIVES_REGIMEN.search(first.text):
        return None
    return True
