"""A batch on its way to the files that the user named, in a way that survives being stopped at any moment.

Each result goes at once to a journal: the `.jsonl` output if there is one, else a hidden file beside an output. When
the last is in, the other outputs are written whole from the journal, and a hidden journal is removed. Every output
carries the batch's fingerprint, by which a later run knows its own work from what it must not overwrite.
"""

import contextlib
import functools
import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, fields
from pathlib import Path

from chartcite.data.journal import Journal
from chartcite.data.private_files import check_output, exclusive
from chartcite.data.records import Case, Note
from chartcite.data.results import PipelineStamp, Result, Results, Tally, outcome_of
from chartcite.data.writers import writer_for
from chartcite.errors import ChartciteError


@contextlib.contextmanager
def claim_outputs(paths: Iterable[Path], inputs: Sequence[Path] = ()) -> Iterator[list[Path]]:
    """Check the outputs before any work is done, and keep other runs off them. Gives each file once."""
    named = {path.resolve(): path for path in paths}
    with contextlib.ExitStack() as locks:
        for path in named.values():
            writer_for(path)
            check_output(path, inputs)
            locks.enter_context(exclusive(path))
        yield [named[target] for target in sorted(named)]


class Batch:
    """In a `with` block, `add` the result of each case in `pending`. Leaving the block writes the outputs."""

    def __init__(self, paths: Sequence[Path], cases: Sequence[Case], pipeline: PipelineStamp, overwrite: bool) -> None:
        self.cases = cases
        self.id = fingerprint(cases, pipeline)
        self._hidden = [_hidden_journal(path) for path in paths]
        self._named = max((path for path in paths if path.suffix.lower() == ".jsonl"), key=_size, default=None)
        self._journal = Journal(self._named or next(filter(Path.exists, self._hidden), self._hidden[0]), self.id)
        if not self._journal.recover(cases) and not overwrite:
            raise _not_ours(self._named or f"The unfinished run for {paths[self._hidden.index(self._journal.path)]}")

        others = [path for path in paths if path != self._named]
        written = {path: tally for path in others if (tally := self._written(path))}
        self._to_write = [path for path in others if overwrite or path not in written]
        for path in self._to_write:
            if not overwrite and _size(path):
                raise _not_ours(path)

        journal_settled = self._journal.count == len(cases) if self._named else not self._journal.path.exists()
        self._finished = journal_settled and len(written) == len(others)
        if self._finished and overwrite:  # An unfinished run is resumed even so: the same command must get to the end.
            self._finished = False
            self._journal.forget()
        self._tally = next(iter(written.values())) if self._finished and not self._named else None
        self.resumed = len(cases) if self._finished else self._journal.count
        """How many results an earlier run had made."""

    @property
    def pending(self) -> Sequence[Case]:
        return self.cases[self.resumed :]

    @property
    def progress(self) -> str:
        return f"{max(self.resumed, self._journal.count):,} of {len(self.cases):,} results are saved"

    @property
    def tally(self) -> Tally:
        """The counts of the whole batch, once the block has ended."""
        return self._tally or Tally()

    def add(self, result: Result) -> None:
        with self._writing(self._journal.path):
            self._journal.append(result)

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        with contextlib.closing(self._journal):
            if failure is None and self._tally is None:
                self._finish()

    def _finish(self) -> None:
        with self._writing(self._journal.path):
            self._journal.sync()
        for path in self._to_write:
            with self._writing(path):
                writer_for(path).write(path, Results(self.cases, self._journal))
        self._tally = Tally(map(outcome_of, self._journal))
        for hidden in self._hidden:
            hidden.unlink(missing_ok=True)

    def _written(self, path: Path) -> Tally | None:
        """The counts in `path`, if it holds this very batch in full. It is then left alone, with any notes added."""
        try:
            tally = Tally(writer_for(path).outcomes(path))
        except Exception:  # Someone else's file can fail in any way that its format's library can.
            return None
        return tally if tally.batches == {self.id} and tally.statuses.total() == len(self.cases) else None

    @contextlib.contextmanager
    def _writing(self, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ChartciteError(
                f"{path} cannot be written: {error.strerror}. {self.progress}. "
                "Make room or fix the folder, then run the same command to go on."
            ) from None


def fingerprint(cases: Iterable[Case], pipeline: PipelineStamp) -> str:
    """A hash of everything that the results depend on: the messages and notes as they were read, and the pipeline."""

    @functools.cache
    def note_hash(note: Note) -> bytes:
        return hashlib.sha256(ascii(astuple(note)).encode()).digest()

    whole = hashlib.sha256(pipeline["digest"].encode())
    for case in cases:
        message = [getattr(case.message, field.name) for field in fields(case.message)]
        draft = [sentence.text for sentence in case.draft]
        whole.update(ascii([message, draft, case.audience, case.status, case.error, case.flags]).encode())
        whole.update(b"".join(map(note_hash, case.notes)))
    return "b" + whole.hexdigest()[:15]  # The letter keeps a spreadsheet from reading it as a number.


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _hidden_journal(path: Path) -> Path:
    target = path.resolve()
    return target.with_name(f".{target.name}.progress")


def _not_ours(what: Path | str) -> ChartciteError:
    return ChartciteError(
        f"{what} comes from other inputs, another pipeline or another program, or has been changed. "
        "Name another output, or replace it with --overwrite."
    )
