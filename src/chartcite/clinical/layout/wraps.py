"""Joins the lines that a wrap, a blank line or a page break cut in the middle of a sentence."""

import re
from collections.abc import Sequence
from itertools import pairwise

from chartcite.clinical.layout.blocks import RULES, Block, first_word, is_finished, is_unfinished, opens_with
from chartcite.clinical.layout.markers import LIST_MARKER, PROBLEM_MARKER
from chartcite.clinical.layout.sections import is_governing, is_section_name, is_table_row, opening_label
from chartcite.clinical.people import relatives
from chartcite.clinical.rules import pattern, word_set

_WRAP_WIDTHS = range(38, 161)
_ITEM_NUMBER = re.compile(r"(?:^[ \t]*|[.:] )\(?(\d{1,2})[.)]\s", re.MULTILINE)
_DOSE = re.compile(r"^\W*(?:[A-Za-z()/-]+ ){1,4}\d[\d.,/-]* ?(?:mg|mcg|g|units?|%)(?![a-z])", re.IGNORECASE)
_PROSE_WORDS = 8


def join_wraps(lines: Sequence[Block], note: str, boxes: re.Pattern[str] | None) -> list[Block]:
    width = _wrap_width([line.text for line in lines if line.is_open])
    item_numbers = {0, *(int(item[1]) for item in _ITEM_NUMBER.finditer(note))}
    has_stops = _ends_its_sentences(lines)
    firsts: list[int] = []
    for at, below in enumerate(lines):
        above, following = lines[at - 1], lines[at + 1] if at + 1 < len(lines) else None
        may_join = (
            at
            and above.is_open
            and below.is_open
            and not (boxes and (boxes.match(below.text) or boxes.fullmatch(above.text)))
        )
        if not may_join or _opens_list(lines[firsts[-1]], above, below, following) or _is_person_title(below.text):
            firsts.append(at)
        elif has_stops and at > 1 and _lacks_its_stop(above.text, below.text):
            continue
        elif below.breaks > 1:
            firsts += [] if _crosses_blank(above.text, below.text, width, firsts[-1] < at - 1) else [at]
        elif not _runs_on(above.text, below.text, width, item_numbers):
            firsts.append(at)
    for first, after in pairwise([*firsts, len(lines)]):
        lines[first].reach(lines[after - 1], note)
    return [lines[first] for first in firsts]


def _ends_its_sentences(lines: Sequence[Block]) -> bool:
    """True if the writer puts full stops, so that a line of prose without one goes on."""
    prose = [line.text for line in lines[1:] if line.is_open and not LIST_MARKER.match(line.text)]
    return 3 * sum(map(is_finished, prose)) >= len(prose) > 0


def _lacks_its_stop(above: str, below: str) -> bool:
    words = above.rpartition(". ")[2].split()
    if (
        not above[-1].isalnum()
        or len(words) < 4
        or opening_label(below)
        or not is_finished(below.partition(". ")[0] + "." * (". " in below))
    ):
        return False
    if any(marker.match(text) for marker in (LIST_MARKER, PROBLEM_MARKER) for text in (above, below)):
        return False
    is_prose = opens_with("subjects", words[0]) or "the" in words or "I" in words
    is_new = below[0].isupper() and (
        is_governing(above) or opens_with("subjects", below) or opens_with("instructions", below)
    )
    return is_prose and not is_new and not pattern(RULES, "announces").search(above)


def _is_person_title(text: str) -> bool:
    return text.istitle() and text.lower() in relatives()


def _is_full(above: str, below: str, width: int | None) -> bool:
    """True if the first word of `below` would hardly have fitted on the line above."""
    return width is not None and len(above) + 1 + len(below.split(None, 1)[0]) > width * 0.9


def _wrap_width(lines: Sequence[str]) -> int | None:
    """The column at which a note was wrapped, or None if its lines end where their statements do."""
    lengths = sorted(map(len, lines)) or [0]
    width = lengths[-1 - len(lengths) // 15]  # A few long lines, such as a pasted table, do not count.
    if width not in _WRAP_WIDTHS:
        return None
    full = [(above, below) for above, below in pairwise(lines) if _is_full(above, below, width)]
    broken = sum(above[-1] not in ".!?:" and below[0].islower() and not opening_label(below) for above, below in full)
    stops_inside = any(". " in line[3:] for line in lines)
    punctuated = stops_inside or any(line[0].islower() and line[-1] == "." for line in lines)
    if not any(line[0].islower() for line in lines):  # All in capitals
        broken = sum(above[-1] not in ".!?:" for above, _ in full if above.isupper())
    return width if broken and (punctuated or len(full) >= max(4, 0.7 * len(lines))) else None


def _opens_list(first: Block, above: Block, below: Block, following: Block | None) -> bool:
    """True if an unfinished line leads in to several items, and not to the rest of its sentence."""
    if (
        is_finished(above.text)
        or not (is_unfinished(above.text) or is_governing(above.text))
        or above.text.endswith(",")
        or following is None
    ):
        return False
    if (
        above.text[0].islower()
        or following.breaks > below.breaks
        or is_unfinished(below.text)
        or below.text[-1] == ","
        or ". " in below.text
        or (following.text.startswith("to ") and above.text.endswith(" from"))
    ):
        return False
    is_short = first is above and len(above.text.split()) <= 4
    if below.text[0].isupper() and not above.text.isupper() and opens_with("instructions", below.text):
        return True  # A wrap would have left the verb in lower case.
    are_alike = below.text[0].isupper() == following.text[0].isupper() and below.depth == following.depth
    are_items = (
        not is_finished(below.text)
        and not is_finished(following.text)
        and len(below.text) < 0.8 * max(len(above.text), 50)
    )
    return are_alike and (are_items or (is_short and first.text[0].isupper()))


def _crosses_blank(above: str, below: str, width: int | None, is_continued: bool) -> bool:
    if is_finished(above) or above[-1] == ":" or LIST_MARKER.match(below) or PROBLEM_MARKER.match(below):
        return is_unfinished(above) and _is_value(above, below)
    if is_section_name(above) or is_section_name(opening_label(below) or below):
        return False
    if is_unfinished(above) or _carries_on(above, below):
        return True
    is_prose = is_continued or (above[0].isupper() and len(above.split()) > 3) or ". " in above
    ends = is_finished(below) or ". " in below or is_unfinished(below) or _is_full(below, "a", width)
    return is_prose and ends and not opening_label(below) and (below[0].islower() or _is_cut_short(above, below))


def _runs_on(above: str, below: str, width: int | None, item_numbers: set[int]) -> bool:
    """True if the break between two lines is only a wrap."""
    last_word = above.rsplit(None, 1)[-1]
    last_sentence = above[-80:].rpartition(". ")[2]
    full = _is_full(above, below, width)
    dangling = is_unfinished(above) or last_word[:-1] in word_set("sentences.yaml", "never_final")
    if above.startswith("Dear ") and len(above) < _WRAP_WIDTHS.start:
        return False
    if PROBLEM_MARKER.match(below) or is_table_row(above):
        return full and below[0].islower()
    if LIST_MARKER.match(below):  # "... peaked at\n12. It then fell" holds no list.
        value = last_word in word_set("sentences.yaml", "before_value") or (
            last_word.isupper() and not LIST_MARKER.match(above)
        )
        number = _ITEM_NUMBER.match(below)
        return number is not None and (
            _is_value(above, below) if dangling else full and (value or int(number[1]) - 1 not in item_numbers)
        )
    if label := opening_label(below):
        if full and is_section_name(f"{last_sentence} {label}"):
            return True
        return (full or dangling) and not is_section_name(label)
    if dangling:
        return True
    if _DOSE.match(above) and _DOSE.match(below) and ". " not in above and not is_finished(below):
        return False  # Two lines of a drug list
    if above[-1] == ":":
        return full and (below[0].islower() or len(last_sentence.split()) <= 3)
    if full:
        return not (below[0].isupper() and (is_section_name(above) or is_section_name(below)))
    if above[-1] in ".!?" or PROBLEM_MARKER.match(above) or is_section_name(above):
        return False
    if _carries_on(above, below) or _is_cut_short(above, below):
        return True
    is_prose = (len(above.split()) > 4 and not above[0].islower()) or ". " in above
    is_ragged = (is_prose and (below[-1] == "." or ". " in below)) or bool(re.search(r"\. [A-Z]", below))
    return is_ragged and first_word(below) == below.split(None, 1)[0].strip(",.") and below[0].isalpha()


def _is_value(above: str, below: str) -> bool:
    """True if what looks like a list number finishes the line above. A list would start at 1."""
    number = _ITEM_NUMBER.match(below)
    return (
        number is not None
        and below[0] != "("
        and (number[1] != "1" or (above.endswith((" to", " at", " of", " was")) and not is_governing(above)))
    )


def _carries_on(above: str, below: str) -> bool:
    word = below.split(None, 1)[0].strip(",.")
    is_unit = above[-1].isdigit() and word.lower() in word_set(RULES, "units")
    is_unit |= word == "to" and bool(_DOSE.match(above))
    return (
        is_unit
        or word in word_set(RULES, "carries_on")
        or (bool(re.search(r"[A-Za-z]-$", above)) and word.islower())
        or (above.endswith("-") and re.split(r"\W", above.lower())[-2] in word_set(RULES, "prefixes"))
    )


def _is_cut_short(above: str, below: str) -> bool:
    """True if a long sentence lacks its full stop, and the next line has one but opens no statement."""
    sentence = above.rpartition(". ")[2]
    is_prose = len(sentence.split()) >= _PROSE_WORDS and bool(re.search(r" (?:the|was|is|should|and|to) ", sentence))
    opens = (
        opens_with("subjects", below)
        or opens_with("instructions", below)
        or first_word(below) in word_set("sentences.yaml", "openers")
    )
    announces = pattern(RULES, "announces").search(sentence) or LIST_MARKER.match(above)
    return is_prose and not opens and not announces and (is_finished(below) or ". " in below)
