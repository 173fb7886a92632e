"""Messages labelled for triage: a label, a tab and the message on each line."""

import re
from dataclasses import dataclass
from pathlib import Path

from chartcite.data.records import Record
from chartcite.errors import ChartciteError

LABELS = ("no_question", "question", "urgent")
"""From the least to the most pressing."""
_LINE = re.compile(r'"?([\w -]{1,20})"?[\t,;|](.*)', re.DOTALL)


@dataclass(frozen=True, repr=False)
class LabelledMessage(Record):
    label: str
    text: str
    note_id: str | None = None
    """Messages about one note stay on one side of a split."""


def read_labelled_messages(path: Path) -> list[LabelledMessage]:
    """Allows a header, empty rows, labels in any case, and the separators and quotes that spreadsheets save."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise ChartciteError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except UnicodeError:
        raise ChartciteError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    messages = []
    for number, line in enumerate(lines, start=1):
        if not line.strip(' \t,;|"'):
            continue
        match = _LINE.match(line.strip())
        label, text = (re.sub("[ -]", "_", match[1].strip().lower()), _unquoted(match[2])) if match else ("", "")
        if label in LABELS and text and "\t" not in text:
            messages.append(LabelledMessage(label, text))
        elif label != "label":
            raise ChartciteError(
                f"{path.name} line {number}: expected a label ({', '.join(LABELS)}), a tab and a message. "
                "Keep to these two columns, in this order, with each message on one line and no title above."
            )
    if not messages:
        raise ChartciteError(f"{path} holds no messages. Write a label, a tab and a message on each line.")
    return messages


def _unquoted(text: str) -> str:
    text = text.strip().rstrip(",;|")
    return text[1:-1].replace('""', '"').strip() if text.startswith('"') and text.endswith('"') else text
