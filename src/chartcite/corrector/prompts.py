"""What the correction model reads and writes, in each of its forms."""

import re
from collections.abc import Iterator
from typing import Literal

from chartcite.clinical.parsing import parse
from chartcite.clinical.phrases import Rewrite
from chartcite.clinical.symbols import find_symbols
from chartcite.corrector.changes import Change, applied, changes_between
from chartcite.corrector.words import words_of
from chartcite.runtime.generator import Generator

Form = Literal["edit", "rewrite", "unexamined"]
"""`[YES]` with only the edit; the paper's `[YES]` with the whole text; the paper's ablation, with the text alone."""

YES, NO = "[YES].", "[NO]"
_INSTRUCTION = "Check for any hallucination in the summary, and if found, correct them."
_RISKY = re.compile(r"[^\w\s.,;:()%/'-]|[^\x00-\x7f]")
_ARROW, _BAR = "=>", "|"


def readable(text: str, reader: Generator) -> Rewrite:
    """`text` with its symbols in words, and a space for any other character that the model's tokenizer lacks."""
    symbols = find_symbols(text)
    spelled = {at for start, end, _ in symbols for at in range(start, end)}
    unknown = [
        (*found.span(), " ")
        for found in _RISKY.finditer(text)
        if found.start() not in spelled and not reader.can_read(found[0])
    ]
    return Rewrite(text, sorted(symbols + unknown))


class Prompts:
    """Builds a form's prompts and targets, and turns an output back into changes to the text as it was written."""

    def __init__(self, form: Form, reader: Generator) -> None:
        self.form = form
        self._reader = reader

    def shown(self, text: str) -> str:
        return readable(text, self._reader).text

    def correction(self, source: str, text: str) -> str:
        source, text = self.shown(parse(source).plain), self.shown(text)
        if self.form == "unexamined":
            return f"{source} [SEP] {text}"
        if self.form == "rewrite":
            return f"{_INSTRUCTION} Text: {source} Summary: {text}"
        return f"Text: {source} Summary: {_starred(source, text)}"

    def restatement(self, source: str) -> str:
        """The prompt under which the likelihood of a repair is measured."""
        return f"Summarize: {self.shown(parse(source).plain)}"

    def target(self, text: str, reference: str) -> str:
        text, reference = self.shown(text), self.shown(reference)
        if self.form == "unexamined":
            return reference
        if text == reference:
            return NO
        return f"{YES} {reference if self.form == 'rewrite' else f' {_BAR} '.join(_edits(text, reference))}"

    def changes(self, text: str, output: str) -> list[Change]:
        """No changes if the output cannot be placed in `text`, or would disturb one of its symbols."""
        shown, answer = readable(text, self._reader), output.removeprefix(YES).strip()
        repaired = _edited(shown.text, answer) if self.form == "edit" else answer
        changes = []
        for start, end, words in changes_between(shown.text, repaired or shown.text):
            first, last = shown.source_span(start, end)
            if text[first:last] != shown.text[start:end]:
                return []
            changes.append(Change(first, last, words))
        return changes


def _starred(source: str, text: str) -> str:
    """A star before each word that the source lacks: a small model is slow to learn this comparison itself."""
    known = {word.normal for word in words_of(source)}
    new = [word.start for word in words_of(text) if word.counts and word.normal not in known]
    return "* ".join(text[start:end] for start, end in zip([0, *new], [*new, len(text)], strict=True))


def _places(words: str, text: str) -> list[re.Match[str]]:
    opening, closing = (r"(?<!\w)(?<!\d[.,])" * words[0].isalnum(), r"(?!\w|[.,]\d)" * words[-1].isalnum())
    return list(re.finditer(opening + re.escape(words) + closing, text))


def _edits(text: str, reference: str) -> Iterator[str]:
    """Each change as `old => new`, with as many words before it as make its place certain."""
    starts = [word.start for word in words_of(text)]
    for start, end, words in changes_between(text, reference):
        for first in [start] * bool(text[start:end].strip()) + [at for at in reversed(starts) if at < start]:
            if len(_places(text[first:end].strip(), text)) == 1:
                break
        else:
            first, words, end = 0, text[:start] + words + text[end : (last := _word_end(text, end))], last
            start = 0
        yield f"{text[first:end].strip()} {_ARROW} {(text[first:start] + words).strip()}".strip()


def _word_end(text: str, position: int) -> int:
    return next((word.end for word in words_of(text) if word.end > position), len(text))


def _edited(text: str, answer: str) -> str | None:
    changes: list[Change] = []
    for edit in answer.split(_BAR):
        old, arrow, new = (part.strip() for part in edit.partition(_ARROW))
        places = _places(old, text) if old and arrow and _ARROW not in new else []
        if not places or (changes and places[0].start() < changes[-1].end):
            return None
        changes.append(Change(*places[0].span(), new))
    return applied(text, changes)
