"""The Python API. Import its names from `chartcite`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from chartcite.data.claims import Claim, claim_of
from chartcite.data.inbox import read_inbox
from chartcite.data.readers.options import ReadOptions
from chartcite.data.records import Audience, Case, Message, Note
from chartcite.data.results import Result, result_of
from chartcite.data.rows import Row
from chartcite.errors import ChartciteError
from chartcite.gate.texts import Verification
from chartcite.pipelines.worker import Worker

__all__ = ["Answerer", "Message", "Note", "ReadOptions", "Result", "Verification", "read_inbox", "verify"]

_CASES_A_CALL = 32


class Answerer:
    """A checked pipeline in a worker process. Its models load at the first question and stay loaded.

    The arguments are the command line's `--pipeline`, `--set`, `--allow-module` and `--allow-remote`.
    `in_process` runs the stages in this process, which is then under the privacy limits while they run.
    """

    def __init__(
        self,
        pipeline: str | Path = "default",
        overrides: Iterable[str] = (),
        *,
        allowed_modules: Sequence[str] = (),
        allow_remote: bool = False,
        in_process: bool = False,
    ) -> None:
        build = partial(_drafter, pipeline, list(overrides), list(allowed_modules), allow_remote)
        self._draft = build() if in_process or "__main__" in allowed_modules else Worker(build)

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
        pending = iter(cases)
        while batch := list(islice(pending, _CASES_A_CALL)):
            yield from self._draft(batch)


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
    """Check `text` against `source`, as `chartcite verify` does. The models stay loaded in a worker process."""
    claim = claim_of(Row("verify", {"source": source, "text": text}))
    if claim.error:
        raise ChartciteError(claim.error)
    return _checking_worker(model, corrector, entailment, threshold, glossary)(claim)


def _drafter(
    name: str | Path, overrides: list[str], allowed_modules: list[str], allow_remote: bool
) -> Callable[[list[Case]], list[Result]]:
    from chartcite.pipelines import load_pipeline, run_cases

    pipeline = load_pipeline(name, overrides, allowed_modules=allowed_modules)
    return lambda cases: [result_of(case, pipeline.stamp) for case in run_cases(pipeline, cases, allow_remote)]


def _checker(*settings: Any) -> Callable[[Claim], Verification]:
    from chartcite.pipelines.verifying import Verifier

    verifier = Verifier(*settings)
    return lambda claim: next(verifier.verify([claim]))


@cache
def _checking_worker(*settings: Any) -> Callable[[Claim], Verification]:
    return Worker(partial(_checker, *settings))
