"""The Python API. Import its names from `chartcite`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from chartcite.data.claims import claim_of
from chartcite.data.inbox import read_inbox
from chartcite.data.readers.options import ReadOptions
from chartcite.data.records import Audience, Case, Message, Note
from chartcite.data.results import Result, result_of
from chartcite.data.rows import Row
from chartcite.errors import ChartciteError
from chartcite.gate.texts import Verification
from chartcite.pipelines import load_pipeline, run_cases
from chartcite.pipelines.verifying import Verifier

__all__ = ["Answerer", "Message", "Note", "ReadOptions", "Result", "Verification", "read_inbox", "verify"]


class Answerer:
    """A checked pipeline. Its models load at the first question and stay loaded.

    The arguments are the command line's `--pipeline`, `--set`, `--allow-module` and `--allow-remote`.
    """

    def __init__(
        self,
        pipeline: str | Path = "default",
        overrides: Iterable[str] = (),
        *,
        allowed_modules: Sequence[str] = (),
        allow_remote: bool = False,
    ) -> None:
        self.pipeline = load_pipeline(pipeline, overrides, allowed_modules=allowed_modules)
        self.allow_remote = allow_remote

    def ask(
        self, question: str | Message, notes: str | Note | Iterable[str | Note], *, audience: Audience = "patient"
    ) -> Result:
        """Answer one question from one patient's notes. Notes given as text get the ids "1", "2" and so on."""
        message = Message("question", question) if isinstance(question, str) else question
        chart = tuple(
            Note(str(number), note) if isinstance(note, str) else note
            for number, note in enumerate([notes] if isinstance(notes, str | Note) else notes, start=1)
        )
        if not message.message.strip() or not any(note.text.strip() for note in chart):
            raise ChartciteError("The question or the notes are empty. Give both.")
        if len({message.patient_id, *(note.patient_id for note in chart)} - {None}) > 1:
            raise ChartciteError("The question and notes have different patient ids. Give one patient's notes.")
        if len({note.note_id for note in chart}) < len(chart):
            raise ChartciteError("Two notes have the same note_id. Give each its own.")
        [result] = self.answer([Case(message, chart, audience)])
        return result

    def answer(self, cases: Iterable[Case]) -> Iterator[Result]:
        """Yield one result for each case of `read_inbox`, in order."""
        for case in run_cases(self.pipeline, cases, self.allow_remote):
            yield result_of(case, self.pipeline.stamp)


_verifier = cache(Verifier)


def verify(
    source: str | Sequence[str],
    text: str,
    *,
    model: str | None = None,
    corrector: str | None = "default",
    entailment: str | None = None,
    threshold: float | None = None,
    glossary: str | None = None,
) -> Verification:
    """Check `text` against `source`, as `chartcite verify` does. The models load at the first call and stay loaded."""
    claim = claim_of(Row("verify", {"source": source, "text": text}))
    if claim.error:
        raise ChartciteError(claim.error)
    [result] = _verifier(model, corrector, entailment, threshold, glossary).verify([claim])
    return result
