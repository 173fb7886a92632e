"""Showing a result in the terminal. Whatever a note or message holds is shown as text."""

import re

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from chartcite.data.records import Case, Evidence
from chartcite.review.flags import explain

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_CONTEXT_CHARACTERS = 60
_NO_ANSWER = {
    "no_evidence": "No answer was found. Notes read: {notes}.",
    "no_question": "The message asks nothing clinical, so there is no draft.",
}


def plain(text: str, style: str = "") -> Text:
    """One line with no markup, in which control characters are spelled out."""
    return Text(_CONTROL.sub(lambda found: ascii(found[0])[1:-1], re.sub(r"[ \t\r\n]+", " ", text)), style)


def show_case(console: Console, case: Case) -> None:
    """Print the answer, the flags, each sentence's citations and the evidence in its context."""
    if case.urgent:
        console.print(Text("URGENT: read this message now. There is no reply to paste.", "bold red"))
    if "not_english" in case.flags:
        console.print(Text("NOT IN ENGLISH: have this message read now. There is no draft.", "bold red"))
    elif case.answer:
        _section(console, "Answer", [plain(line) for line in case.answer.split("\n")])
    elif case.error or case.status in _NO_ANSWER:
        console.print(
            plain(case.error or _NO_ANSWER[str(case.status)].format(notes=len(case.notes)), "bold"), end="\n\n"
        )
    _section(console, "Flags", [plain(str(explain(flag)), "yellow") for flag in case.flags])
    sentences = [
        plain(sentence.text)
        + plain(f" [{', '.join(sentence.citations) or 'no citation'}]", "cyan")
        + plain(f" {sentence.check}", "bold red" if sentence.check == "unchecked" else "dim")
        for sentence in case.draft
    ]
    _section(console, "Sentences", sentences)
    _section(console, "Evidence", [_in_context(case, item) for item in case.evidence])
    _section(console, "Nearest sentences", [_in_context(case, item) for item in case.nearest])


def _section(console: Console, title: str, lines: list[Text]) -> None:
    if lines:
        console.print(Text(title, "bold"))
        for line in lines:
            console.print(Padding(line, (0, 0, 0, 2), expand=False))
        console.print()


def _in_context(case: Case, item: Evidence) -> Text:
    """The sentence, highlighted among its neighbours. The guillemets mark it where there is no colour."""
    sentence = item.sentence
    note = next(note.text for note in case.notes if note.note_id == sentence.note_id)
    start, end = max(sentence.start - _CONTEXT_CHARACTERS, 0), sentence.end + _CONTEXT_CHARACTERS
    before = note[: sentence.start] if start == 0 else "… " + note[start : sentence.start].partition(" ")[2]
    after = note[sentence.end :] if end >= len(note) else note[sentence.end : end].rpartition(" ")[0] + " …"
    cited = any(sentence.id in drafted.citations for drafted in case.draft)
    facts = [sentence.note_id, sentence.date, f"{item.relevance} {item.score:.2f}", not cited and "not in the draft"]
    return Text.assemble(
        plain(f"[{sentence.id}] ", "cyan"),
        plain(", ".join(str(fact) for fact in facts if fact)),
        "\n",
        plain(before, "dim"),
        plain(f"«{sentence.text}»", "black on yellow" if item.relevance == "essential" else "underline"),
        plain(after, "dim"),
    )
