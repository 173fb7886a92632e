"""Headings: what kind each is, and which sentences stand under it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from chartcite.clinical.rules import load_yaml

LIST_MARKER = re.compile(r"(?:[-*–]+(?=\s|[A-Za-z])|[•·▪◦●]|\(?\d{1,2}[.)](?=\s|[A-Z][a-z])|\(?[a-h]\)(?=\s))\s*")
PROBLEM_MARKER = re.compile(r"#+(?:\d{1,2}[.):]?|[.)])?\s*(?=[^\W\d]|\*)")
_LABEL = re.compile(r"\**([^\W\d_](?:[\w /&'’()+,-]|(?<=\b\w)\.){0,60}?)\** ?:(?:\*\*)?(?=\s|$|[A-Za-z])")
_PROBLEM_NAME = re.compile(r"([^:\n]{1,100}?)\s?(?::(?!\d)|\s[-–—]+\s)")
_NEXT_COLUMN = re.compile(r"; [^\W_][^:;\n]{0,40}: ")
_TITLE = re.compile(r"(?!No\b|Not\b|Denies\b)[A-Z][A-Za-z/-]*(?: [A-Za-z/&-]+){0,2}")
_ABOUT_PATIENT = re.compile(r"(?:the )?(?:patient|pt)\b(?!['’]s)", re.IGNORECASE)

# These change what their statements mean: they survive labels inside them, and end with their paragraph or list.
_BINDING = frozenset(
    {"family history", "allergies", "discontinued drugs", "held drugs", "medications", "past history"}
    | {"social history", "diagnoses", "differential", "pending", "lead-in"}
)
_BROAD = frozenset({"generic", "plan"})
_MAX_HEADING_WORDS = 8


class Heading(NamedTuple):
    """The heading of a sentence: its words, which sentence holds it, and whether this one is nothing else."""

    text: str = ""
    holder: int | None = None
    alone: bool = False


@cache
def _kinds() -> list[tuple[str, re.Pattern[str]]]:
    return [(kind, re.compile("|".join(patterns))) for kind, patterns in load_yaml("sections.yaml").items()]


def section_kind(heading: str) -> str:
    """The kind of a heading, as `resources/sections.yaml` names it; "problem" for any other, and "" for no heading."""
    name = " ".join(heading.lower().strip("#*: \t\r\n").split())
    return next((kind for kind, pattern in _kinds() if pattern.fullmatch(name)), "problem") if name else ""


def is_section_name(words: str) -> bool:
    """True for a usual section's name, as opposed to a problem or the start of a sentence."""
    return len(words) <= 60 and section_kind(words) not in ("", "problem", "lead-in")


def is_table_row(line: str) -> bool:
    """True for `Column: value; Column: value`."""
    first = _LABEL.match(line)
    column = first and _NEXT_COLUMN.search(line, first.end())
    return bool(first and column and ". " not in line[first.end() : column.start()] and ":" not in first[1])


def opening_label(text: str) -> str:
    """The few words before a colon that `text` opens with, or ""."""
    label = _LABEL.match(text)
    if not label or label[1].count("(") != label[1].count(")"):
        return ""
    words = label[1].strip()
    return words if (len(words.split()) <= 4 and "," not in words) or is_section_name(words) else ""


class _Line(NamedTuple):
    """A sentence with its place on the page, and the heading that it opens with."""

    text: str
    new_line: bool
    new_paragraph: bool
    indented: bool
    listed: bool
    problem: bool
    name: str
    kind: str
    alone: bool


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


def _lines(note: str, spans: Sequence[tuple[int, int]]) -> Iterator[_Line]:
    previous_end = 0
    for position, (start, end) in enumerate(spans):
        gap, text = note[previous_end:start], note[start:end].strip()
        previous_end = end
        breaks = (gap.count("\n") or gap.count("\r")) if position else 2
        problem, marker = PROBLEM_MARKER.match(text), LIST_MARKER.match(text)
        if text.startswith("**"):
            marker = None
        opening = problem or marker
        body = text[opening.end() :] if opening else text
        name, alone = _opening_heading(
            body, problem=bool(problem), bare=(bool(breaks) or text.isupper()) and not marker
        )
        kind = section_kind(name)
        if kind == "lead-in" and problem:
            kind = "problem"
        is_problem = bool(problem) and kind in ("", "problem", "labelled")
        indented = bool(breaks) and gap.endswith(("  ", "\t"))
        yield _Line(text, breaks > 0, breaks > 1, indented, bool(marker), is_problem, name, kind, alone)


def _with_titles(lines: list[_Line]) -> list[_Line]:
    """Takes a few bare words above a paragraph of sentences for a problem's name, if the note does that repeatedly."""
    titles = [
        position
        for position, (line, below) in enumerate(pairwise(lines))
        if line.new_paragraph and not line.name and _TITLE.fullmatch(line.text)
        if below.new_line and not below.new_paragraph and below.text.endswith(".")
    ]
    for position in titles if len(titles) > 1 else ():
        lines[position] = lines[position]._replace(name=lines[position].text, kind="problem", alone=True, problem=True)
    return lines


def _is_numbered(line: _Line) -> bool:
    return line.listed and line.text.lstrip("(")[0].isdigit()


def _numbered_problem(lines: Sequence[_Line], position: int) -> str:
    """The name in "2) Elevated PSA", when the lines below discuss it rather than go on with a list."""
    line = lines[position]
    if position + 1 == len(lines) or (position and not line.new_paragraph and _is_numbered(lines[position - 1])):
        return ""
    below = lines[position + 1]
    if _is_numbered(below) or below.problem or below.alone or (below.new_paragraph and not below.listed):
        return ""
    name = LIST_MARKER.sub("", line.text, count=1).rstrip(".")
    words = name.lower().split()
    is_name = 0 < len(words) <= 6 and words[0] not in load_yaml("sentences.yaml")["instructions"].split()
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


def find_headings(note: str, spans: Sequence[tuple[int, int]]) -> list[Heading]:
    """The heading of each sentence of a note.

    Three scopes nest: a broad section ("Hospital course") lasts until the next one; a block (a problem, a list of
    allergies) until its paragraph or list ends; a run-in label until its line ends.
    """
    lines = _with_titles(list(_lines(note, spans)))
    owners = _owning_blocks(lines)
    section: int | None = None
    block: int | None = None
    label: int | None = None
    headings = []
    for position, line in enumerate(lines):
        if label is not None and _ends_label(lines[label], line):
            label = None
        if block is not None and _ends_block(lines, block, position):
            block = None
        bound = block is not None and lines[block].kind in _BINDING
        if _is_numbered(line) and not bound and not line.name and (name := _numbered_problem(lines, position)):
            line = lines[position] = line._replace(name=name, kind="problem", alone=True)

        inside = block is not None and line.kind in ("problem", "lead-in") and not (line.alone and not bound)
        if line.problem and not (bound and block is not None and block == position - 1 and not line.alone):
            block = label = None
            if line.name and (line.alone or position in owners):
                block = position
            elif line.name:
                label = position
        elif not line.name or inside or (bound and line.listed):
            pass
        elif line.kind in _BROAD and (line.alone or position in owners):
            section, block, label = position, None, None
        elif line.alone or position in owners:
            block, label = position, None
            section = None if line.kind in _BINDING - {"lead-in"} and not line.listed else section
        else:
            block, label = None if bound else block, position

        holder = next((scope for scope in (label, block, section) if scope is not None), None)
        if holder is None:
            headings.append(Heading())
        else:
            headings.append(Heading(lines[holder].name, holder, holder == position and _says_nothing_more(line)))
    return headings


def _says_nothing_more(line: _Line) -> bool:
    short = line.problem or len(line.name.split()) <= _MAX_HEADING_WORDS
    return line.alone and short and "\n" not in line.text


def _ends_label(label: _Line, line: _Line) -> bool:
    if label.kind == "family history" and _ABOUT_PATIENT.match(line.text):
        return True
    if label.listed and line.listed and not line.indented:
        return _is_numbered(line) or not _is_numbered(label)
    return line.new_paragraph or (line.new_line and not line.listed and not line.indented)


def _ends_block(lines: Sequence[_Line], block: int, position: int) -> bool:
    opener, previous, line = lines[block], lines[position - 1], lines[position]
    if _is_numbered(opener) and _is_numbered(line):
        return True
    if opener.alone and (position == block + 1 or (opener.text.startswith("#") and not opener.problem)):
        return False
    if line.new_paragraph:  # Only a list whose items are all set apart goes on past a blank line.
        return not (line.listed and lines[block + 1].listed and (previous.new_paragraph or _is_numbered(line)))
    left_the_list = line.new_line and lines[block + 1].listed and not line.listed and not line.indented
    return opener.kind in _BINDING and left_the_list
