"""Cuts a patient's message into sentences. Patients often write no capitals, so a note's rules do not serve."""

import re
from collections.abc import Iterator

_BREAK = re.compile(
    r"(?<=\?)(?![?!\"'”’)])|(?<=[.!])(?<!\b[dm]r\.)(?<!\bmrs\.)(?<!\bvs\.)(?<!\b[a-z]\.)(?=\s)|(?<=[.!?][\"'”’)])(?=\s)"
    r"|(?<=[a-z]{3}\.)(?=(?-i:[A-Z]))|\n(?=[ \t\r]*(?:\n|(?-i:[A-Z])|[-*•>]|\d+[.)]))|\Z",
    re.IGNORECASE,
)


def message_spans(message: str, start: int = 0, stop: int | None = None) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without the white space around it."""
    for found in _BREAK.finditer(message, start, len(message) if stop is None else stop):
        piece = message[start : found.start()]
        if piece.strip():
            yield found.start() - len(piece.lstrip()), start + len(piece.rstrip())
        start = found.end()
