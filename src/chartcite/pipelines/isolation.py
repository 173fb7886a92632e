"""Makes a stage give exactly one case for each case, whatever it does."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from chartcite.data.records import Case
from chartcite.errors import ChartciteError
from chartcite.pipelines.network_guard import RemoteRefusedError


def run_isolated(label: str, work: Callable[[list[Case]], Any], cases: list[Case], *, debug: bool) -> list[Case]:
    """Run `work` on cases with distinct ids. Those that it fails on, drops or repeats come back as errors."""
    try:
        returned = defaultdict(list)
        for case in work(list(cases)):
            returned[case.message.id].append(case)
    except (Exception, SystemExit) as error:
        if debug:
            raise
        problem = _without_text(label, error)
    else:
        return [_only(label, case, returned[case.message.id]) for case in cases]
    if len(cases) <= 1:
        return [_failed(case, problem) for case in cases]
    halves = cases[: len(cases) // 2], cases[len(cases) // 2 :]
    return [case for half in halves for case in run_isolated(label, work, half, debug=debug)]


def _only(label: str, given: Case, returned: list[Case]) -> Case:
    if len(returned) == 1:
        return returned[0]
    return _failed(given, f"{label} returned this message {len(returned)} times. It must return each case once.")


def _failed(case: Case, problem: str) -> Case:
    return case if case.status == "error" else case.failed(problem)


def _without_text(label: str, error: BaseException) -> str:
    """Describe a failure. Only our own errors are quoted: any other may hold what it choked on."""
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    for link in chain:
        if isinstance(link, RemoteRefusedError):
            return f"{label} tried to {link}. If patient text may go there, add --allow-remote."
    if isinstance(error, ChartciteError):
        return str(error)
    return f"{label} failed with {type(error).__name__}. Run again with --debug for the traceback."
