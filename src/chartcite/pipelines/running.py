"""Runs cases through a pipeline in batches, privately, with one result for each."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from chartcite.clinical.glossary import glossary_in_force
from chartcite.data.records import Case
from chartcite.errors import ChartciteError
from chartcite.pipelines.finishing import finish
from chartcite.pipelines.isolation import run_isolated
from chartcite.pipelines.loading import LoadedPipeline
from chartcite.pipelines.network_guard import noting_sockets
from chartcite.pipelines.privacy import private
from chartcite.runtime.local_chat import is_remote

BATCH_SIZE = 32


def run_cases(
    pipeline: LoadedPipeline, cases: Iterable[Case], allow_remote: bool = False, *, debug: bool = False
) -> Iterator[Case]:
    """Yield one finished case for each case, in order.

    A case that a stage fails on ends in `error`. With `debug` the failure is raised instead, and may hold patient text.
    """
    for name, stage in pipeline.stages.items():
        if not allow_remote and is_remote(getattr(stage, "generator", None)):
            raise ChartciteError(
                f"The chat model of stage '{name}' is beyond this machine, so nothing was sent. "
                "If patient text may go there, add --allow-remote."
            )
    warm_up(pipeline)
    for batch in _batches(cases):
        with private(allow_remote=allow_remote, debug=debug), _isolating_stages(pipeline, debug):
            results = run_isolated("The pipeline", lambda part: _run(pipeline, part), batch, debug=debug)
        yield from results


def warm_up(pipeline: LoadedPipeline) -> None:
    """Load the models. Stages may download here, since they have been given no patient text."""
    for name, stage in pipeline.stages.items():
        try:
            with noting_sockets(), glossary_in_force(pipeline.glossary):
                getattr(stage, "warm_up", lambda: None)()
        except ChartciteError:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            raise ChartciteError(f"Stage '{name}' could not load ({cause}). Check its settings.") from error


def _run(pipeline: LoadedPipeline, cases: list[Case]) -> list[Case]:
    with glossary_in_force(pipeline.glossary):
        outputs = pipeline.haystack.run({pipeline.first: {"cases": cases}})
    given = {case.message.id: case for case in cases}
    results = outputs.get(pipeline.last, {}).get("cases", [])
    return [finish(given[case.message.id], case) for case in results if case.message.id in given]


def _batches(cases: Iterable[Case]) -> Iterator[list[Case]]:
    """Results are matched to messages by id, so a repeated id starts a new batch."""
    batch: dict[str, Case] = {}
    for case in cases:
        if len(batch) == BATCH_SIZE or case.message.id in batch:
            yield list(batch.values())
            batch = {}
        batch[case.message.id] = case
    if batch:
        yield list(batch.values())


@contextlib.contextmanager
def _isolating_stages(pipeline: LoadedPipeline, debug: bool) -> Iterator[None]:
    """Catch failures at the stage, so that the error names it and earlier verdicts, such as `urgent`, survive."""
    inputs, outputs = pipeline.haystack.inputs(True), pipeline.haystack.outputs(True)
    with contextlib.ExitStack() as restore:
        for name, stage in pipeline.stages.items():
            # Routers and joiners change the number of cases by design, and are checked with the pipeline as a whole.
            if "cases" in inputs.get(name, ()) and list(outputs.get(name, ())) == ["cases"]:
                stage.run = _isolated(name, stage.run, debug)
                restore.callback(delattr, stage, "run")
        yield


def _isolated(name: str, run: Callable[..., Any], debug: bool) -> Callable[..., dict[str, list[Case]]]:
    def isolated_run(cases: list[Case], **others: Any) -> dict[str, list[Case]]:
        def work(part: list[Case]) -> Any:
            return run(cases=part, **others)["cases"]

        return {"cases": run_isolated(f"Stage '{name}'", work, cases, debug=debug)}

    return isolated_run
