"""Ticked and unticked boxes. Only what is ticked holds."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from chartcite.clinical.layout.blocks import RULES, Block
from chartcite.clinical.layout.forms import answer_in_words, is_answer
from chartcite.clinical.layout.markers import without_marker
from chartcite.clinical.rules import alternatives, load_yaml, pattern
from chartcite.clinical.tokens import one_line

_GAP = re.compile(r"\s{2,}|\t|[;|]\s")
_STAND_INS = 3
_TASKS_REACH = 6


def box_pattern(note: str) -> re.Pattern[str] | None:
    """Finds this note's boxes, with the group `ticked` set for those that are. None if it has no box."""
    pairs = tuple(
        (on, off) for on, off in load_yaml(RULES)["paired_boxes"] if re.search(on, note) and re.search(off, note)
    )
    boxes = _compiled(pairs)
    return boxes if boxes.search(note) else None


@lru_cache
def _compiled(pairs: tuple[tuple[str, str], ...]) -> re.Pattern[str]:
    ticked = "|".join([alternatives(RULES, "ticked"), *(on for on, _ in pairs)])
    unticked = "|".join([alternatives(RULES, "unticked"), *(off for _, off in pairs)])
    return re.compile(rf"(?P<ticked>{ticked})|{unticked}", re.IGNORECASE)


def settle_lone_ticks(lines: Sequence[Block]) -> None:
    """ "X  Knee films" above "   MRI knee": the items with no mark in the margin were not chosen."""
    tick = pattern(RULES, "lone_tick", "{}")
    for _, group in groupby(lines, lambda line: bool(tick.match(line.text) or line.indent)):
        run = list(group)
        ticks = [(line, mark) for line in run if (mark := tick.match(line.text))]
        columns = {len((line.indent + mark[0]).expandtabs()) for line, mark in ticks}
        for line, mark in ticks:
            line.kind, line.statement = "box", one_line(line.text[mark.end() :])
        for line in run:
            if line.is_open and line.depth in columns and not line.text[0].islower():
                line.kind, line.withheld = "box", "unticked"


def read_boxes(lines: Sequence[Block], boxes: re.Pattern[str], note: str) -> list[Block]:
    """The lines, each line of boxes saying what is ticked. An empty one is withheld, and needs its ticked fellows."""
    blocks: list[Block] = []
    for line in lines:
        above = blocks[-1] if blocks else None
        found = list(boxes.finditer(line.text)) if line.is_open else []
        before = line.text[: found[0].start()].strip() if found else ""
        if above and not found and line.is_open and line.breaks == 1 and boxes.fullmatch(above.text):
            above.reach(line, note)  # A box on a line of its own
            _settle(above, list(boxes.finditer(above.text)))
            continue
        if not found:
            is_part = above and above.kind == "box" and line.breaks == 1 and line.depth > above.depth
            if above and is_part and above.withheld:
                above.reach(line, note)
                continue
        elif above and above.is_open and is_answer(before) and _only_answers(line, boxes):
            _settle(line, found)  # "Y __ N _X_" under its statement
            above.reach(line, note)
            above.kind, above.withheld = "box", line.withheld
            above.statement = (
                line.statement and f"{one_line(note[above.start : line.start]).rstrip('.?:')}: {line.statement}"
            )
            continue
        elif above and not before and _asks(above, line, found):
            above.reach(line, note)
            _settle(above, list(boxes.finditer(above.text)))
            continue
        else:
            _settle(line, found)
        blocks.append(line)
    for is_box, group in groupby(range(len(blocks)), lambda at: blocks[at].kind == "box"):
        if is_box:
            first, *rest = group
            _settle_group(blocks[max(0, first - _TASKS_REACH) : first], blocks[first : first + 1 + len(rest)], boxes)
    return blocks


def _only_answers(line: Block, boxes: re.Pattern[str]) -> bool:
    return all(map(is_answer, boxes.sub(" ", line.text).split()))


def _asks(above: Block, line: Block, found: Sequence[re.Match[str]]) -> bool:
    """True if the boxes are the bare answers to the line above: "[ ] Yes [x] No"."""
    label = line.text[found[0].end() : found[1].start() if len(found) > 1 else None]
    is_asking = above.is_open or (above.kind == "box" and "\n" in above.text and len(found) == 1)
    return is_asking and is_answer(label) and (len(found) < 2 or is_answer(line.text[found[-1].end() :]))


def _settle(line: Block, found: Sequence[re.Match[str]]) -> None:
    edges = [0, *(edge for box in found for edge in box.span()), len(line.text)]
    pieces = [line.text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    pieces[0] = without_marker(pieces[0] + " ").strip()
    ticks = [bool(box["ticked"]) for box in found]
    line.kind, line.statement, line.withheld = "box", None, None
    if pieces[0] and not pieces[-1].strip(" .;|"):  # Each box follows its label.
        pieces = [*_last_label(pieces[0]), *pieces[1:-1]]
        chosen = list(_chosen(pieces[0], pieces[1:], ticks, labels_first=True))
    else:
        chosen = list(_chosen(pieces[0], pieces[1:], ticks, labels_first=False))
    if not all(pieces[1:]):
        line.withheld = "unclear"
    elif not any(ticks):
        line.withheld = "unticked"
    else:
        line.statement = one_line("; ".join(chosen))


def _last_label(text: str) -> tuple[str, str]:
    """ "Fever: Yes" as a question and a label."""
    question, _, last = text.rpartition(" ")
    if is_answer(last):
        return question, last
    parted = re.fullmatch(r"(.*[:?])\s(.+)", text, re.DOTALL)
    return (parted[1], parted[2]) if parted else ("", text)


def _chosen(question: str, labels: Sequence[str], ticks: Sequence[bool], *, labels_first: bool) -> Iterator[str]:
    """Each question of the line with its ticked labels. The next question starts inside a label."""
    groups: list[tuple[str, list[str]]] = [(question, [])]
    for at, (label, is_ticked) in enumerate(zip(labels, ticks, strict=True)):
        following = ""
        if labels_first and at:
            asked, label = _last_label(label)
            groups += [(asked, [])] if asked else []
        elif len(parts := _GAP.split(label, 1) if _GAP.search(label) else label.split(None, 1)) == 2:
            is_question = parts[1].endswith((":", "?")) and _GAP.search(label)
            if (
                len(labels) > 1
                and (is_question or answer_in_words(parts[0]) in ("yes", "no"))
                and (is_answer(labels[0]) or is_question)
            ):
                label, following = parts
        groups[-1][1].extend([answer_in_words(label.strip(" ,;|/"))] * is_ticked)
        if following and not groups[-1][0] and at + 1 < len(labels) + 1 and not question:
            groups[-1] = (following, groups[-1][1])  # "[x] Yes [ ] No  Diabetes"
            groups.append(("", []))
        elif following and at + 1 < len(labels):
            groups.append((following, []))
        elif following and is_ticked:
            groups[-1][1][-1] += f" {following}"
    for asked, ticked in groups:
        if ticked:
            yield f"{asked.strip(' ;|').rstrip(':?. ')}: {', '.join(ticked)}" if asked else ", ".join(ticked)


def _settle_group(above: Sequence[Block], group: Sequence[Block], boxes: re.Pattern[str]) -> None:
    ticked = [block for block in group if block.statement]
    are_tasks = not ticked and any(pattern(RULES, "tasks").search(line.text[:40]) for line in above)
    for block in group:
        if block.withheld == "unticked" and are_tasks and len(boxes.findall(block.text)) == 1:
            block.kind, block.withheld = "item", None
            block.statement = without_marker(one_line(boxes.sub("", block.text)))
        elif block.withheld == "unticked":
            block.needs = (
                sorted(ticked, key=lambda other: abs(other.start - block.start))[:_STAND_INS] if len(group) < 60 else []
            )
