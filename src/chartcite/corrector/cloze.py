"""Medical cloze questions: MEDAL's algorithms 1 and 2."""

from collections.abc import Iterator
from dataclasses import dataclass

from chartcite.clinical.layout.notes import sentence_spans
from chartcite.corrector.changes import Change, applied
from chartcite.corrector.terms import Term, error_prone_terms
from chartcite.data.records import Record
from chartcite.runtime.medcat import EntityFinder

_CONTEXT_SENTENCES = 3  # on each side, so that a long source costs no more per question than a short one


@dataclass(frozen=True, repr=False)
class Cloze(Record):
    """A text, the term in it that is to be guessed, and the context to guess it from."""

    text: str
    term: Term
    context: str

    def masked(self, mask: str) -> str:
        return self.text[: self.term.start] + mask + self.text[self.term.end :]

    def filled(self, words: str) -> str:
        return applied(self.text, [Change(self.term.start, self.term.end, words)])


def source_questions(source: str, medcat: EntityFinder | None = None) -> Iterator[Cloze]:
    """Algorithm 1, for training: each term of a source, in its sentence, with the sentences around it as context."""
    sentences = [source[start:end] for start, end in sentence_spans(source)]
    for at, sentence in enumerate(sentences):
        others = sentences[max(0, at - _CONTEXT_SENTENCES) : at] + sentences[at + 1 : at + 1 + _CONTEXT_SENTENCES]
        yield from (Cloze(sentence, term, " ".join(others)) for term in error_prone_terms(sentence, medcat))


def reference_questions(source: str, reference: str, medcat: EntityFinder | None = None) -> list[Cloze]:
    """Algorithm 2, for sampling: each term of a reference, with the source as context."""
    return [Cloze(reference, term, source) for term in error_prone_terms(reference, medcat)]
