"""Writing results to the files that the user named, each in the format of its extension."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from chartcite.data import jsonl
from chartcite.data.records import Case
from chartcite.data.results import Result
from chartcite.data.rows import by_extension
from chartcite.errors import ChartciteError

Write = Callable[[Case, Result], object]

WRITERS: dict[str, Callable[[Path], contextlib.AbstractContextManager[Write]]] = {
    ".jsonl": jsonl.write_results,
}


@contextlib.contextmanager
def open_outputs(paths: Iterable[Path], inputs: Iterable[Path] = ()) -> Iterator[Write]:
    """Give a function that adds one result to every output."""
    sources = list(inputs)
    with contextlib.ExitStack() as stack:
        writers = []
        for path in dict.fromkeys(paths):
            if path.exists() and any(path.samefile(source) for source in sources):
                raise ChartciteError(f"{path} is also an input, and would be overwritten. Name another output.")
            writers.append(stack.enter_context(by_extension(path, WRITERS, "results")(path)))

        def write(case: Case, result: Result) -> None:
            for writer in writers:
                writer(case, result)

        yield write
