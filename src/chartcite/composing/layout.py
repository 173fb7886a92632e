"""Dropping what only laid the note out: line wraps, bullets, list numbers and a run-in heading."""

import re

from chartcite.clinical.sections import LIST_MARKER, PROBLEM_MARKER, section_kind
from chartcite.data.records import Sentence

_AFTER_HEADING = re.compile(r"\**\s?(?::|[-–—]+\s|\.?$)\**\s*")
_LOOSE_LABEL = re.compile(r"([A-Z][A-Za-z]{1,4})(?: -|\.) (?=\w)")  # "PMHx - asthma"
_NEXT_NUMBER = re.compile(r"(?<=[a-z]{5}\.)(?<!approx\.) \d{1,2}[.)]$")  # The next item's, caught by a given span
_SIGNED = re.compile(r"[-–](?:ve\b|\s?\d[\d.]*(?:\s?(?:L|mL|ml|cc|kg)\b|\s*$))")


def one_line(text: str) -> str:
    return " ".join(text.split())


def without_marker(text: str) -> str:
    """The text on one line, without its bullet or number. The minus of "-ve" and "-2 L" is no bullet."""
    text = _NEXT_NUMBER.sub("", one_line(text).lstrip(", ").removeprefix("[ ] ").removeprefix("[] "))
    marker = PROBLEM_MARKER.match(text) or LIST_MARKER.match(text)
    return text[marker.end() :] if marker and not _SIGNED.match(text) else text


def says_something(sentence: Sentence) -> bool:
    """False for a rule or a list number that stands alone."""
    text = sentence.text.removeprefix(f"{sentence.heading}:").strip(", \n")
    return bool(re.search(r"\w", sentence.text)) and not re.fullmatch(r"\d\d?[.)]", text)


def opens_with_heading(sentence: Sentence) -> bool:
    return sentence.heading_id == sentence.id


def statement_of(sentence: Sentence) -> str:
    """What the sentence says after its marker and its own heading."""
    text, heading = without_marker(sentence.text), one_line(sentence.heading)
    if opens_with_heading(sentence) and text.lstrip("*").startswith(heading):
        text = text.lstrip("*")
        if colon := _AFTER_HEADING.match(text, len(heading)):
            return without_marker(text[colon.end() :].removeprefix(". ").lstrip(", "))
    if (label := _LOOSE_LABEL.match(text)) and section_kind(label[1]) not in ("problem", "lead-in", "labelled"):
        return f"{label[1]}: {text[label.end() :]}"
    return text
