"""Forms: a question with its answer on the next line, and a test or drug with its fields below it."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from chartcite.clinical.layout.blocks import RULES, Block, is_finished, is_unfinished, opens_with
from chartcite.clinical.layout.markers import LIST_MARKER, without_marker
from chartcite.clinical.layout.sections import is_governing, is_section_name, opening_label
from chartcite.clinical.rules import load_yaml, pattern
from chartcite.clinical.tokens import one_line

_VALUE = re.compile(r"[<>]?=? ?-?\d[\d.,/]*(?: ?[%A-Za-zµ][\w/%^]{0,12})?(?: \(?(?:H|L|High|Low)\)?)?")
_ASKED = re.compile(r"(?:Q\d*[:.] )?([^?:]{2,150})(?:\?\W*|: |\s*\.{3,}\s*|\s[-–=]\s|_{2,})\s*(\S.{0,20}?)[._]*")
_WITH_DETAIL = re.compile(r"(yes|no)\s*[,(–-].*", re.IGNORECASE)
_DRUG_FORM = re.compile(r"\d.*\b(?:tablet|capsule|inhaler|solution|suspension|pen|patch|cream|drops)\W*$", re.I)
_DIRECTIONS = re.compile(r"(?:take|inject|inhale|apply|instill|place|use|give) (?:\d|one|two|half|as |to |by )", re.I)
_NAME_WORDS = 12


def is_answer(text: str) -> bool:
    text = text.strip(" .*")
    return answer_in_words(text) in load_yaml(RULES)["answers"] or bool(
        pattern(RULES, "other_answers", "{}").fullmatch(text)
    )


def answer_in_words(text: str) -> str:
    answers = load_yaml(RULES)["answers"].items()
    return next((word for word, forms in answers if text.lower() in forms.split("|")), text)


def read_forms(lines: Sequence[Block], note: str) -> list[Block]:
    """The lines, with each question and its answer as one row."""
    blocks: list[Block] = []
    for line, below in zip_longest(lines, lines[1:]):
        text = without_marker(one_line(line.text))
        above = blocks[-1] if blocks else None
        if not line.is_open or (below and _heads_a_list(line, below) and not (above and above.text.endswith("?"))):
            pass
        elif pattern(RULES, "unanswered", "{}").search(text, max(0, len(text) - 20)) and not re.search(r"\[|☐", text):
            line.kind, line.withheld = "row", "unclear"
        elif above and (said := _answering(above, line, text)):
            above.reach(line, note)
            above.kind, above.statement = "row", said
            continue
        elif (
            (asked := len(text) < 180 and _ASKED.fullmatch(text))
            and is_answer(asked[2])
            and (":" not in text or len(asked[2]) == 1)
        ):
            line.kind, line.statement = "row", f"{asked[1].strip()}: {answer_in_words(asked[2])}"
        blocks.append(line)
    _doubt_stray_answers(blocks)
    return blocks


def _heads_a_list(line: Block, below: Block) -> bool:
    """ "NEVER" above a list or an instruction is no answer to the line before it."""
    is_item = LIST_MARKER.match(below.text) or opens_with("instructions", below.text)
    return bool(is_item) and below.breaks == 1 and line.text.isalpha() and is_governing(line.text)


def _answering(above: Block, line: Block, text: str) -> str | None:
    """The two lines as one statement, if the second answers or describes the first."""
    label = opening_label(text)
    is_reply = label.lower() in ("answer", "response") and line.breaks == 1 and is_answer(text.partition(":")[2])
    if above.withheld or (above.text.endswith(".") and not is_reply):
        return None
    name = without_marker(one_line(above.text))
    is_field = bool(label and pattern(RULES, "fields", "{}").fullmatch(label)) and line.breaks == 1
    if above.statement is not None:
        return f"{above.statement}; {text}" if is_field and "\n" in above.text else None
    is_question = name.endswith("?")
    if is_reply or (is_question and label.lower() in ("a", "answer", "response")):
        return f"{name.removeprefix('Q: ').rstrip('?.')}: {answer_in_words(text.partition(':')[2].strip())}"
    if is_answer(name) or not (is_question or (not is_finished(name) and len(name.split()) <= _NAME_WORDS)):
        return None
    if line.breaks == 1 and _DRUG_FORM.search(name) and _DIRECTIONS.match(text):
        return f"{name}; Directions: {text}"
    if is_field and label.lower() != "a":
        return None if is_section_name(name) else f"{name.rstrip(':')}; {text}"
    is_value = is_answer(text) or _VALUE.fullmatch(text) or (is_question and _WITH_DETAIL.fullmatch(text))
    is_value = is_value and (line.breaks == 1 or above.breaks > 1 or is_question)
    if is_value and ": " not in name and not is_unfinished(name) and not (is_section_name(name) and not is_question):
        return f"{name.rstrip('?: ')}: {answer_in_words(text.rstrip('.'))}"
    return None


def _doubt_stray_answers(blocks: Sequence[Block]) -> None:
    """A yes, a no or a value that is left over means that the answers around it may belong to other questions."""
    for at, block in enumerate(blocks):
        is_extra_value = at and blocks[at - 1].kind == "row" and block.breaks == 1 and _VALUE.fullmatch(block.text)
        if block.is_open and (is_extra_value or answer_in_words(block.text) in load_yaml(RULES)["answers"]):
            for step in (1, -1):
                near = at + step
                while 0 <= near < len(blocks) and not blocks[near].withheld and blocks[near + (step < 0)].breaks < 2:
                    if is_finished(blocks[near].text) and not blocks[near].text.endswith("?"):
                        break
                    blocks[near].withheld = "unclear"
                    near += step
            block.withheld = "unclear"
