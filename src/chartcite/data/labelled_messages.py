"""Messages labelled for triage: a label, a tab and the message on each line, with or without a topic between."""

import re
from dataclasses import dataclass
from pathlib import Path

from chartcite.data.records import TOPICS, Record, Topic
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
    topic: Topic | None = None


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
        label, rest = (re.sub("[ -]", "_", match[1].strip().lower()), match[2]) if match else ("", "")
        *between, text = map(_unquoted, rest.rstrip().split("\t"))
        named = between[0].lower() if between else ""
        topic = next((topic for topic in TOPICS if topic == named), None)
        if label in LABELS and text and len(between) <= 2 and (topic or not named):
            messages.append(LabelledMessage(label, text.replace("\\n", "\n") if between else text, topic=topic))
        elif label != "label":
            raise ChartciteError(
                f"{path.name} line {number}: expected a label ({', '.join(LABELS)}), a tab and a message. "
                "Keep to these two columns, in this order, with each message on one line and no title above. "
                f"A column of topics ({', '.join(TOPICS)}) may stand between them."
            )
    if not messages:
        raise ChartciteError(f"{path} holds no messages. Write a label, a tab and a message on each line.")
    return messages


def _unquoted(text: str) -> str:
    text = text.strip().rstrip(",;|")
    return text[1:-1].replace('""', '"').strip() if text.startswith('"') and text.endswith('"') else text
