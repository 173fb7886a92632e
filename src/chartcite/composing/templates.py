"""The fixed wording around a draft. It appears in `answer` only, and is never cited."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from chartcite.data.records import DraftSentence
from chartcite.errors import ChartciteError

_MONTHS = "January February March April May June July August September October November December"
Dates = Mapping[str, datetime.date | None]
"""The date of each sentence's note, by sentence id."""


def check_template(name: str, template: object, *placeholders: str) -> None:
    """Refuses a template that is not text, or whose placeholders are not exactly these."""
    if not isinstance(template, str):
        raise ChartciteError(f"{name} must be text. Put it in quotes, or use '' for none.")
    found = set(re.findall(r"\{(\w*)\}", template))
    if unknown := sorted(found - set(placeholders)):
        allowed = f"Use only {{{placeholders[0]}}}." if placeholders else "It takes none."
        raise ChartciteError(f"{name} has the unknown placeholder {{{unknown[0]}}}. {allowed}")
    if template and set(placeholders) - found:
        raise ChartciteError(f"{name} does not say the date. Put {{date}} in it.")


def dated_paragraphs(draft: Sequence[DraftSentence], dates: Dates, heading: str, undated_heading: str) -> list[str]:
    """The draft with each run of statements under its own notes' date. With no date at all, it is one paragraph."""
    runs = [
        (days, " ".join(sentence.text for sentence in run))
        for days, run in groupby(draft, key=lambda sentence: {dates.get(cited) for cited in sentence.citations})
    ]
    if not heading or not any(day for days, _ in runs for day in days):
        return [" ".join(text for _, text in runs)]
    return [
        f"{heading.replace('{date}', _spelled(days)) if any(days) else undated_heading}\n{text}".strip()
        for days, text in runs
    ]


def _spelled(days: Iterable[datetime.date | None]) -> str:
    known = sorted(day for day in days if day)
    words = [f"{_MONTHS.split()[day.month - 1]} {day.day}, {day.year}" for day in known]
    return " and ".join(words + ["an unknown date"] * (None in days))
