"""Text with marks for its layout, as every format's reader writes it, and the plain text that it becomes.

A line that governs others has no blank line after it, and a blank line ends what it governs.
"""

import re

from chartcite.data.readers import limits
from chartcite.data.readers.formats import boxes, fonts

# Unicode sets these aside for a program's own use.
ITEM = "\ufdd0"
"""Starts a list item or a table, which stays with the line above."""
PARAGRAPH = "\ufdd1"
GAP = "\ufdd2"
"""An empty paragraph, or the space above a heading."""
SPACE = "\ufdd3"
"""Any run of these is one space, or none at the edge of a line."""
CUT = "\ufdd9"
"""Stands where text was left out, so that the spaces around it do not look like a gap between columns."""
_LINE = "\ufdd8"
_UP, _DOWN = "\ufdd4", "\ufdd5"
_RAISED = re.compile(f"{_UP}([^{_UP}{_DOWN}]*){_DOWN}")
_POWER_OF = re.compile(r"(?:(?<![\d.])10|(?<![A-Za-z])(?:[cmkd]?m|in|ft))$")
_FOOTNOTE = re.compile(f"^ *{_UP}(\\w{{1,2}}|[*†‡§]+){_DOWN} *([^\\W\\d].{{2,300}}|\\d+ .{{2,300}})$\n?", re.MULTILINE)
_BULLET = re.compile(f"^([ \t]*)[•●▪■◦‣·➢►{fonts.UNKNOWN}][ \t]*(?=\\S)", re.MULTILINE)


def visible(text: str, font: str = "") -> str:
    """A document's own characters, which can then hold no mark."""
    text = re.sub("[\ufdd0-\ufdef\xad\u200b\ufeff]", "", fonts.shown(text, font))
    return text.replace("\u2011", "-")


def paragraph(text: str) -> str:
    return f"{PARAGRAPH}{text}{PARAGRAPH}"


def line(text: str) -> str:
    """A paragraph in a format where each typed line may be one."""
    return f"{_LINE}{text}"


def heading(text: str) -> str:
    return GAP + paragraph(as_heading(" ".join(laid_out(text).split())))


def as_heading(text: str) -> str:
    """A statement that is only styled as a heading gets no colon."""
    return f"{text}:" if 0 < len(text) < 100 and ": " not in text and text[-1] not in ".:?!" else text


def item(text: str, level: int = 0, bullet: str = "-") -> str:
    limits.check_length(len(text))
    lines = [line for line in laid_out(text).lstrip().split("\n") if line]
    indent = "  " * min(level, 9)
    return ITEM + (f"{indent}{bullet} " if lines else "") + f"\n{indent}  ".join(lines)


def raised(text: str) -> str:
    return _UP + re.sub(f"[][{_UP}{_DOWN}]", "", text) + _DOWN


def with_footnotes(page: str) -> str:
    """At the foot of a printed page, a note's number may not be raised as it is in the text."""
    body, gap, foot = page.rpartition("\n\n")
    called = set(_RAISED.findall(body))
    return (
        body
        + gap
        + re.sub(r"(?m)^ *(\d\d?) *(?=[A-Z])", lambda found: raised(found[1]) if found[1] in called else found[0], foot)
    )


def aside(text: str) -> str:
    """A footnote stands where it is called, so that it is never parted from what it limits."""
    line = one_line(text).rstrip(".")
    return f"{SPACE}({line})" if line else ""


def one_line(text: str) -> str:
    lines = [line.strip().removeprefix("- ") for line in boxes.spelled(laid_out(text)).split("\n") if line.strip()]
    return " ".join(" ".join([*(line + "," * (line[-1] not in ".,;:") for line in lines[:-1]), *lines[-1:]]).split())


def laid_out(text: str) -> str:
    lines: list[str] = []
    above = ""  # The marks since the last text.
    in_list = governed = False
    for part in re.split(f"([{ITEM}{PARAGRAPH}{GAP}{_LINE}])", text):
        if part in (ITEM, PARAGRAPH, GAP, _LINE):
            above += part
        elif part := _spaced(part):
            is_item, last = above.endswith(ITEM), lines[-1].rpartition("\n")[2] if lines else ""
            list_ended = (in_list and PARAGRAPH in above) or ((in_list or ITEM in above) and not is_item)
            governed = governed or not re.search(r"[.!]$|: ", last)
            if list_ended or (GAP in above and not last.endswith(":")) or not (governed or is_item or _LINE in above):
                lines.append("")
                governed = False
            lines.append(part)
            above, in_list = "", is_item
    return "\n".join(lines).strip("\n")


def _spaced(text: str) -> str:
    text = re.sub(f"(?<![^\\s])(?:{CUT} ?)+", "", text).replace(CUT, "")
    text = re.sub(f"{SPACE}+", SPACE, text)
    text = re.sub(f"(?<![^\\s]){SPACE}|{SPACE}(?![^\\s])", "", text).replace(SPACE, " ").replace("\xa0", " ")
    text = "\n".join(line.rstrip() for line in text.split("\n")).strip("\n")
    return re.sub(r"\n{3,}", "\n\n", re.sub(r":\n+", ":\n", text))


def finished(text: str) -> str:
    text = _lowered(boxes.spelled(_BULLET.sub(r"\1- ", laid_out(text))))
    limits.check_length(len(text))
    return text


def _lowered(text: str) -> str:
    """10^9 is not 109, and 5.9 with a footnote's 2 is not 5.92."""
    text = text.replace(_DOWN + _UP, "")
    notes: dict[str, str] = {}
    for mark, note in _FOOTNOTE.findall(text):
        notes[mark] = "" if mark in notes else note.rstrip(".")  # A mark that is used twice could mean either.
    size = 0

    def lowered(found: re.Match[str]) -> str:
        nonlocal size
        mark, before = found[1].strip(), text[max(found.start() - 4, 0) : found.start()]
        after = found[1][len(found[1].rstrip()) :]
        if mark.isdecimal() and re.fullmatch(r"[/⁄]\d", text[found.end() : found.end() + 2]):
            return f" {mark}" if before[-1:].isdigit() else mark
        if re.fullmatch(r"[-−–]?\d{1,2}", mark) and (not mark[0].isdigit() or _POWER_OF.search(before)):
            return f"^{mark}{after}"
        if not re.fullmatch(r"(?:\d{1,3}|[a-n])(?:[,–-] ?(?:\d{1,3}|[a-n]))*|[*†‡§]+", mark):
            return found[1]
        if not before.rpartition("\n")[2].strip():
            return f"(note {mark})" + " " * (text[found.end() : found.end() + 1] != " ")
        limits.check_length(size := size + len(notes.get(mark, "")))
        return f"{' ' * (before[-1] != ' ')}({notes.get(mark) or f'note {mark}'}){after}"

    return re.sub(f"[{_UP}{_DOWN}]", "", _RAISED.sub(lowered, text))
