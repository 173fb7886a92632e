"""A stretch of a note on its way to becoming sentences."""

import re
from dataclasses import dataclass, field

from chartcite.clinical.rules import pattern, word_set
from chartcite.data.records import BlockKind, Withheld

RULES = "layout.yaml"
MASK = "\x1f"
"""Stands in for each character that is not to be read. It is white space, but parts no columns and no lines."""
_LINE = re.compile(r"([ \t\xa0]*)[\x1f\ufeff ]*([^\s\ufeff](?:[^\r\n\f\u2028\u2029]*\S)?)")
_BREAK = re.compile(r"\r\n?|[\n\f\u2028\u2029]")


@dataclass(slots=True, repr=False)
class Block:
    """One line at first. `text` is the masked note from `start` to `end`."""

    start: int
    end: int
    text: str
    breaks: int = 0
    """The line breaks before it: 1 for a new line, 2 or more for a new paragraph."""
    indent: str = ""
    kind: BlockKind = "prose"
    statement: str | None = None
    """Set once the block is known to be one statement. Any other is cut into sentences."""
    withheld: Withheld | None = None
    needs: list["Block"] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        """True until a table, a form or a box has claimed it."""
        return self.statement is None and self.withheld is None

    @property
    def depth(self) -> int:
        return len(self.indent.expandtabs())

    def reach(self, other: "Block", note: str) -> None:
        """Grow to the end of a later block."""
        self.end = other.end
        self.text = note[self.start : self.end]


def lines_of(note: str) -> list[Block]:
    lines: list[Block] = []
    done = 0
    for line in _LINE.finditer(note):
        breaks = breaks_in(note[done : line.start(2)]) if lines else 2
        lines.append(Block(*line.span(2), line[2], breaks, line[1]))
        done = line.end()
    return lines


def breaks_in(gap: str) -> int:
    return len(_BREAK.findall(gap))


def first_word(text: str) -> str:
    return text.split(None, 1)[0].strip(",.:;*").lower().replace("’", "'") if text.strip() else ""


def opens_with(name: str, text: str) -> bool:
    """True if the first word is in this list of `layout.yaml`."""
    return first_word(text) in word_set(RULES, name)


def is_finished(text: str) -> bool:
    return text.rstrip("\"'”’)*").endswith((".", "!", "?")) and not text.endswith("...")


def is_unfinished(text: str) -> bool:
    """True if its last word cannot end a statement."""
    if is_finished(text):
        return False
    ending = pattern(RULES, "unfinished", r"(?<![\w/-])(?:{})(?:\.\.\.|…)?$").search(text, max(0, len(text) - 30))
    return text.endswith((",", "(")) or bool(
        ending and not (ending[0].isupper() and not text.isupper() and len(ending[0]) < 3)
    )
