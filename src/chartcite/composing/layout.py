"""What is left to word of a sentence, once its layout and its own heading are taken off."""

import re

from chartcite.clinical.layout.markers import without_marker
from chartcite.clinical.layout.sections import section_kind
from chartcite.clinical.ties import body_of
from chartcite.data.records import Sentence

_EMPTY = re.compile(
    r"\d\d?[.)]|(?:please )?(?:disregard|ignore)(?: (?:it|this|that|(?:the )?above))?\W*", re.IGNORECASE
)
_LOOSE_LABEL = re.compile(r"([A-Z][A-Za-z]{1,4})(?: -|\.) (?=\w)")  # "PMHx - asthma"


def says_something(sentence: Sentence) -> bool:
    """False for a rule, a list number or a "Please disregard" that stands alone."""
    text = sentence.text.removeprefix(f"{sentence.heading}:").strip(", \n")
    return bool(re.search(r"\w", sentence.statement)) and not _EMPTY.fullmatch(text)


def opens_with_heading(sentence: Sentence) -> bool:
    return sentence.heading_id == sentence.id


def statement_of(sentence: Sentence) -> str:
    text = body_of(sentence)
    if text != sentence.statement:
        return without_marker(text)
    if (label := _LOOSE_LABEL.match(text)) and section_kind(label[1]) not in ("problem", "lead-in", "labelled"):
        return f"{label[1]}: {text[label.end() :]}"
    return text
