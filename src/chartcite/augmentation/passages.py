"""Takes a case apart into sentences to reword, and puts it together again with its ids."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from chartcite.augmentation.method import Passage
from chartcite.clinical.layout.notes import sentence_spans, split_notes
from chartcite.clinical.phrases import rewritten
from chartcite.data.records import Case, Note, Sentence, Span

_MARKER = re.compile(r"\s*(?:[#*•-]+\s*|\d{1,2}[.)]\s+)?")
_AFTER_HEADING = re.compile(r"[\s:.–-]*")


class CasePassages:
    """Headings and list markers are left out, so that a variant keeps its note's structure."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._sentences = split_notes(case.notes)
        message, question = case.message.message, case.message.clinician_question or ""
        self._message_spans, self._question_spans = sentence_spans(message), sentence_spans(question)
        self._openings = {sentence.id: _opening(sentence) for sentence in self._sentences}
        self.passages = [
            *(Passage(message[start:end], by_patient=True) for start, end in self._message_spans),
            *(Passage(question[start:end]) for start, end in self._question_spans),
            *(Passage(body, sentence.heading) for sentence in self._sentences if (body := self._body(sentence))),
        ]

    def rebuilt(self, case_id: str, texts: Sequence[str]) -> Case:
        """The case with one new text for each passage."""
        new, old = iter(texts), self._case.message
        message = rewritten(old.message, [(*span, next(new)) for span in self._message_spans])
        question = rewritten(old.clinician_question or "", [(*span, next(new)) for span in self._question_spans])
        notes = tuple(self._note(note, new) for note in self._case.notes)
        return Case(replace(old, id=case_id, message=message, clinician_question=question or None), notes)

    def _body(self, sentence: Sentence) -> str:
        return sentence.text[len(self._openings[sentence.id]) :]

    def _note(self, note: Note, new: Iterator[str]) -> Note:
        parts, spans, done, length = [], [], 0, 0
        for sentence in self._sentences:
            if sentence.note_id == note.note_id:
                gap = note.text[done : sentence.start]
                text = self._openings[sentence.id] + (next(new) if self._body(sentence) else "")
                parts += [gap, text]
                done, length = sentence.end, length + len(gap) + len(text)
                spans.append(Span(sentence.id, length - len(text), length))
        return replace(note, text="".join([*parts, note.text[done:]]), spans=tuple(spans))


def _opening(sentence: Sentence) -> str:
    text = sentence.text
    if sentence.is_heading:
        return text
    heading_at = text.find(sentence.heading) if sentence.heading_id == sentence.id else -1
    match = _AFTER_HEADING.match(text, heading_at + len(sentence.heading)) if heading_at >= 0 else _MARKER.match(text)
    return text[: match.end()] if match else ""
