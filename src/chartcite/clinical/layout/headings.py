"""Headings and lead-ins, and which sentences stand under each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from chartcite.clinical.cues import denials
from chartcite.clinical.layout.blocks import Block, first_word, is_finished, opens_with
from chartcite.clinical.layout.lead_ins import BINDING, fit_in_list, leads_in
from chartcite.clinical.layout.markers import LIST_MARKER, PROBLEM_MARKER, is_numbered
from chartcite.clinical.layout.sections import is_governing, is_section_name, is_table_row, opening_label, section_kind

_PROBLEM_NAME = re.compile(r"([^:\n]{1,100}?)\s?(?::(?!\d)|\s[-–—]+\s)")
_TITLE = re.compile(r"(?!No\b|Not\b|Denies\b)[A-Z][A-Za-z/-]*(?: [A-Za-z/&-]+){0,2}")
_SHOUTED_TITLE = re.compile(r"(?!NKD?A)[A-Z][A-Z'’/&,-]+(?: [A-Z'’/&,-]+){0,6}(?: ?\([^()]{1,80}\))?")
_ABOUT_PATIENT = re.compile(r"(?:the )?(?:patient|pt)\b(?!['’]s)", re.IGNORECASE)
_BROAD = frozenset({"generic", "plan"})
_MAX_HEADING_WORDS = 8


class Heading(NamedTuple):
    """The heading of a sentence: its words and kind, which sentence holds it, and whether this one is nothing else."""

    text: str = ""
    kind: str = ""
    holder: int | None = None
    alone: bool = False
    above: tuple[int, ...] = ()
    """The headings further out that limit it too."""


@dataclass(slots=True)
class _Line:
    """A sentence with its place on the page, and the heading that it opens with."""

    piece: Block
    text: str
    listed: bool
    problem: bool
    name: str
    kind: str
    alone: bool

    @property
    def new_line(self) -> bool:
        return self.piece.breaks > 0

    @property
    def new_paragraph(self) -> bool:
        return self.piece.breaks > 1

    @property
    def indented(self) -> bool:
        return self.piece.depth > 1

    def name_as(self, name: str, kind: str) -> None:
        self.name, self.kind, self.alone = name, kind, True


def find_headings(pieces: Sequence[Block]) -> list[Heading]:
    """The heading of each sentence of a note. One that may or may not belong to the lead-in above it is withheld.

    Three scopes nest: a broad section ("Hospital course") lasts until the next one; a block (a problem, a list of
    allergies) until its paragraph or list ends; a run-in label until its line ends.
    """
    lines = [_read(piece) for piece in pieces]
    _name_bare_headings(lines)
    owners = _owning_blocks(lines)
    section: int | None = None
    blocks: list[int] = []
    label: int | None = None
    headings = []
    for position, line in enumerate(lines):
        if label is not None and _ends_label(lines[label], line):
            label = None
        while blocks and _ends_block(lines, blocks[-1], position):
            blocks.pop()
        block = blocks[-1] if blocks else None
        bound = block is not None and lines[block].kind in BINDING
        if is_numbered(line.text) and not bound and not line.name and (name := _numbered_problem(lines, position)):
            line.name_as(name, "problem")

        inside = block is not None and line.kind in ("problem", "lead-in") and not line.alone
        if line.problem and not (bound and block == position - 1 and not line.alone):
            blocks, label = [], None
            if line.name and (line.alone or position in owners):
                blocks = [position]
            elif line.name:
                label = position
        elif (
            not line.name
            or (inside and not _takes_over(lines[blocks[-1]], line))
            or (bound and line.listed and not line.alone)
        ):
            pass
        elif line.kind in _BROAD and (line.alone or position in owners):
            section, blocks, label = position, [], None
        elif line.alone or position in owners:
            blocks, label = [*(outer for outer in blocks if _encloses(lines, outer, position)), position], None
            section = None if line.kind in BINDING - {"lead-in"} and not line.listed else section
        else:
            blocks, label = (
                blocks[:-1] if (bound and block != position - 1) or (bound and not inside) else blocks,
                position,
            )

        scopes = [scope for scope in (section, *blocks, label) if scope is not None]
        if scopes:
            *outer, holder = scopes
            above = tuple(scope for scope in outer if _limits(lines[scope], lines[holder]))
            alone = holder == position and _says_nothing_more(line)
            headings.append(Heading(lines[holder].name, lines[holder].kind, holder, alone, above))
        else:
            headings.append(Heading())
    return headings


def _read(piece: Block) -> _Line:
    text = piece.text.strip()
    problem, marker = PROBLEM_MARKER.match(text), None if text.startswith("**") else LIST_MARKER.match(text)
    opening = problem or marker
    name, alone = "", False
    if piece.kind == "prose" and not piece.withheld:
        bare = (piece.breaks > 0 or text.isupper()) and not marker
        name, alone = _opening_heading(text[opening.end() :] if opening else text, problem=bool(problem), bare=bare)
    kind = section_kind(name)
    if kind == "lead-in" and problem:
        kind = "problem"
    elif kind == "problem" and not problem and is_governing(name):
        kind = "lead-in"
    is_problem = bool(problem) and kind in ("", "problem", "labelled")
    return _Line(piece, text, bool(marker) or piece.kind in ("box", "item"), is_problem, name, kind, alone)


def _opening_heading(body: str, *, problem: bool, bare: bool) -> tuple[str, bool]:
    """The heading that a sentence opens with, and whether it fills its line. `bare` allows one with no colon."""
    first_line = body.partition("\n")[0].rstrip()
    name = first_line.rstrip(":.* ").lstrip("*")
    if problem:
        if run_in := _PROBLEM_NAME.match(first_line):
            return run_in[1].strip("* "), not first_line[run_in.end() :].strip("* ")
        words = len(name.split())
        is_name = words <= 4 and "," not in name if first_line.endswith(".") else words <= _MAX_HEADING_WORDS + 4
        return (name, True) if is_name else ("", False)
    if body.rstrip("*").endswith(":"):
        return body.rstrip(":* ").lstrip("*"), True
    if is_table_row(body):
        return "", False
    if label := opening_label(first_line):
        return label, label == name
    if bare and len(name) > 2 and not first_line.endswith(".") and is_section_name(name):
        return name, True
    return "", False


def _name_bare_headings(lines: Sequence[_Line]) -> None:
    """Lead-ins with no colon, titles in capitals, and a few bare words above a paragraph if the note has several."""
    pieces, titles = [line.piece for line in lines], []
    for position, (line, below) in enumerate(pairwise(lines)):
        if line.alone or line.piece.kind != "prose" or line.piece.withheld or not below.new_line or line.problem:
            continue
        name = LIST_MARKER.sub("", line.text, count=1) if line.listed else line.text
        if not below.alone and leads_in(pieces, position):
            line.name_as(name.strip(".…*_=-? "), "lead-in")
        elif line.name or line.listed or not line.new_line:
            continue
        elif _is_title(name.strip("*=- "), below) and not (
            position and lines[position - 1].alone and lines[position - 1].kind in BINDING
        ):
            kind = "lead-in" if is_governing(name) else "problem" if position or below.listed else "generic"
            line.name_as(name.strip("*=- "), kind)
        elif line.new_paragraph and _TITLE.fullmatch(name) and not below.new_paragraph and below.text.endswith("."):
            titles.append(line)
    for line in titles if len(titles) > 1 else ():
        line.name_as(line.text, "problem")
        line.problem = True


def _is_title(words: str, below: _Line) -> bool:
    """In capitals, or a few words with no value above a list."""
    if opens_with("instructions", words) or opens_with("subjects", words) or first_word(words) in denials():
        return False
    if below.listed and not below.new_paragraph and not is_finished(words):
        return len(words.split()) <= _MAX_HEADING_WORDS + 2 and not re.search(r",|\d ?m[cgl]|: ", words)
    return bool(_SHOUTED_TITLE.fullmatch(words)) and not below.text.isupper()


def _numbered_problem(lines: Sequence[_Line], position: int) -> str:
    """The name in "2) Elevated PSA", when the lines below discuss it rather than go on with a list."""
    line = lines[position]
    if position + 1 == len(lines) or (position and not line.new_paragraph and is_numbered(lines[position - 1].text)):
        return ""
    below = lines[position + 1]
    if below.text[0].isdigit() or below.problem or below.alone or (below.new_paragraph and not below.listed):
        return ""
    name = LIST_MARKER.sub("", line.text, count=1).rstrip(".")
    is_statement = (
        opens_with("instructions", name) or opens_with("subjects", name) or name.lower().startswith(("no ", "will "))
    )
    is_name = 0 < len(name.split()) <= 6 and not is_statement and " - " not in name
    return name if is_name and not re.search(r"\s\d+(?:\.\d+)? ?[a-z]*\b(?<!type [12])", name) else ""


def _owning_blocks(lines: Sequence[_Line]) -> set[int]:
    """The run-in headings that own the plain lines below them, because the whole note is laid out under their like."""
    problems = [position for position, line in enumerate(lines) if line.problem]
    owners = {position for position in problems if lines[position].new_paragraph} if len(problems) > 1 else set()
    owners.update(problems[:-1])
    dictated = [
        position
        for position, line in enumerate(lines)
        if line.new_line and len(line.name) > 5 and line.name.isupper() and line.kind not in ("problem", "labelled")
    ]
    return owners.union(dictated[:-1])


def _says_nothing_more(line: _Line) -> bool:
    short = line.problem or line.kind == "lead-in" or len(line.name.split()) <= _MAX_HEADING_WORDS
    return line.alone and short and ("\n" not in line.text or line.kind == "lead-in")


def _limits(outer: _Line, inner: _Line) -> bool:
    return outer.kind in BINDING and (outer.kind != inner.kind or outer.kind == "lead-in")


def _takes_over(block: _Line, line: _Line) -> bool:
    """True for a run-in label that limits its own line, or that sets it against the heading: "Donor", "Recipient"."""
    return block.kind == "lead-in" and line.kind == "lead-in" and not line.listed


def _encloses(lines: Sequence[_Line], outer: int, inner: int) -> bool:
    """True if a heading stands inside an earlier one: straight below it, further in, or as a lead-in under a title."""
    above, line = lines[outer], lines[inner]
    is_nested = line.piece.depth > above.piece.depth or (line.listed and not above.listed)
    return inner == outer + 1 or is_nested or (line.kind == "lead-in" and above.kind == "problem")


def _ends_label(label: _Line, line: _Line) -> bool:
    if label.kind == "family history" and _ABOUT_PATIENT.match(line.text):
        return True
    if line.piece.kind == "box":
        return True
    if label.listed and line.listed and not line.indented:
        return is_numbered(line.text) or not is_numbered(label.text)
    return line.new_paragraph or (line.new_line and not line.listed and not line.indented)


def _ends_block(lines: Sequence[_Line], block: int, position: int) -> bool:
    opener, first, previous, line = lines[block], lines[block + 1], lines[position - 1], lines[position]
    if is_numbered(opener.text) and is_numbered(line.text) and line.piece.depth <= opener.piece.depth:
        return True
    if opener.alone and (position == block + 1 or (opener.text.startswith("#") and not opener.problem)):
        return False
    if opener.listed and line.listed and line.piece.depth <= opener.piece.depth < first.piece.depth:
        return True
    if (
        opener.alone
        and line.new_line
        and not line.listed
        and line.piece.depth <= opener.piece.depth < first.piece.depth - 1
    ):
        return opener.kind in BINDING
    if line.new_paragraph:  # Only a list whose items are all set apart goes on past a blank line.
        is_spaced = (
            previous.new_paragraph
            and opener.alone
            and (line.listed or not is_finished(first.text) or opener.kind == "lead-in")
        )
        if not (line.listed == first.listed and (is_spaced or (first.listed and is_numbered(line.text)))):
            return True
    if (
        opener.problem
        or (opener.listed and opener.kind not in BINDING)
        or not line.new_line
        or (line.name and not first.listed)
    ):
        return False
    if first.listed:
        return not line.listed and not line.indented
    if (
        opener.kind not in BINDING
        or line.listed
        or not opener.alone
        or first.alone
        or line.piece.depth > opener.piece.depth + 1
    ):
        return False
    fit = fit_in_list(opener.name, opener.kind, first.piece, line.piece)
    line.piece.withheld = line.piece.withheld or ("unclear" if fit is None else None)
    return fit is False
