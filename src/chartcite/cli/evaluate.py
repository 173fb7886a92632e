"""`chartcite evaluate`."""

import json
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from chartcite.cli.options import INPUT_FILE, OUTPUT_FILE, allow_module_option, debug_option, debugging
from chartcite.submission.tasks import TASKS

if TYPE_CHECKING:
    from chartcite.evaluation.report import Report, Run


@dataclass(frozen=True)
class Request:
    """What the user asked for, beyond the organisers' scores."""

    measures: Sequence[str]
    models: Sequence[str]
    against: Path | None
    judge: Path | None
    timeout: int
    ratings: Sequence[str]
    allowed_modules: Sequence[str]
    allow_remote: bool

    def guard(self) -> AbstractContextManager[None]:
        from chartcite.pipelines.quick_import import import_haystack

        import_haystack()
        from chartcite.pipelines.privacy import private

        return private(allow_remote=self.allow_remote, debug=debugging())


@click.command()
@click.argument("run", metavar="SUBMISSION|PAIRS.jsonl", type=INPUT_FILE)
@click.option("--task", type=click.Choice(list(TASKS)), help="The ArchEHR-QA task of a submission.")
@click.option("--data", type=INPUT_FILE, metavar="CASES.xml", help="The cases that the submission answers.")
@click.option("--key", type=INPUT_FILE, help="Their labels. Every task but 2026-1 needs them.")
@click.option("-o", "--output", type=OUTPUT_FILE, help="Also write the scores to this .json file.")
@click.option(
    "--measure",
    "measures",
    multiple=True,
    metavar="NAME",
    help="bleu, rouge, chrf, meteor, sari, bertscore, concept_f1, far, pico_f1 or reading_grade (together: default); "
    "bartscore, entailment, summac or qa; all; or your own MODULE:FUNCTION. Repeatable.",
)
@click.option(
    "--model", "models", multiple=True, metavar="MEASURE=NAME", help="Run a measure with this model. Repeatable."
)
@click.option("--against", type=INPUT_FILE, help="Compare with another run on the same cases.")
@click.option("--judge", type=INPUT_FILE, help="A YAML file that names a chat generator, to choose between the runs.")
@click.option(
    "--timeout", type=click.IntRange(1, 3600), default=60, show_default=True, help="Seconds to wait for the judge."
)
@click.option(
    "--rating", "ratings", multiple=True, metavar="KEY", help="Correlate with the pairs' ratings in KEY. Repeatable."
)
@allow_module_option
@click.option("--allow-remote", is_flag=True, help="Let the judge and plug-ins send patient text beyond this machine.")
@debug_option
def evaluate(
    run: Path, task: str | None, data: Path | None, key: Path | None, output: Path | None, **asked: Any
) -> None:
    """Score an ArchEHR-QA submission, or plain pairs.

    A submission, .zip or .json, needs --task and --data, and is scored as the organisers do. AlignScore and MEDCON
    are not computed, so 2025, 2026-1 and 2026-3 get no overall score.

    Each line of PAIRS.jsonl has an id, source, target and prediction. Exit status 1 means that the judge failed on
    some cases.
    """
    from chartcite.data.private_files import write_private
    from chartcite.submission.files import check_output

    request = Request(**asked)
    if request.judge and not request.against:
        raise click.UsageError("--judge chooses between two runs. Name the other with --against.")
    if output:
        check_output(output, (".json",), (run, data, key, request.against, request.judge))
    if task and data:
        scores = _score_submission(run, task, data, key, request)
    elif task or data or key or run.suffix.lower() not in (".jsonl", ".ndjson"):
        raise click.UsageError(f"Missing option '{'--data' if task else '--task'}'. Only .jsonl pairs need none.")
    else:
        scores = _score_pairs(run, request)
    if output:
        write_private(output, json.dumps(scores, indent=2) + "\n")
    if scores.get("judge", {}).get("failed"):
        raise click.exceptions.Exit(1)


def _score_pairs(path: Path, request: Request) -> "Report":
    from chartcite.data.predictions import read_predictions, read_rival

    cases = read_predictions(path, request.ratings)
    rival = read_rival(request.against, cases) if request.against else None
    from chartcite.evaluation.report import Run

    other = Run.of_predictions(rival) if rival else None
    return _report(Run.of_predictions(cases), other, request, request.measures or ["default"])


def _score_submission(path: Path, task: str, data: Path, key: Path | None, request: Request) -> dict[str, Any]:
    from chartcite.evaluation.scoring import open_submission

    if request.ratings:
        raise click.UsageError("--rating reads ratings from plain pairs. A submission holds none.")
    submission = open_submission(path, task, data, key, report=partial(click.echo, err=True))
    rival = open_submission(request.against, task, data, key, report=lambda _: None) if request.against else None
    if submission.text_measures:
        from chartcite.evaluation.bertscore import BertScore

        BertScore()  # Its model cannot be fetched under the guard.
    elif request.measures or request.models or request.judge:
        raise click.UsageError(f"Task {task} has no text to measure. Leave out --measure, --model and --judge.")
    with request.guard():
        scores = submission.scores()
    for name, value in scores.items():
        click.echo(f"{name:<26}{value:7.2f}")
    if "overall_score" not in scores:
        click.echo("No overall score: it needs AlignScore and MEDCON. Run the organisers' scorer for those.", err=True)
    if not (request.measures or request.models or rival):
        return scores
    from chartcite.evaluation.report import Run

    click.echo()
    official = submission.text_measures if rival else ()
    other = Run.of_submission(rival) if rival else None
    return scores | _report(Run.of_submission(submission), other, request, request.measures, official)


def _report(
    run: "Run", rival: "Run | None", request: Request, names: Sequence[str], official_names: Sequence[str] = ()
) -> "Report":
    """Load what is needed, which may download, and only then let it see the texts."""
    from chartcite.evaluation.chat_judge import win_rate
    from chartcite.evaluation.measures import official
    from chartcite.evaluation.report import build_report, report_lines
    from chartcite.evaluation.selection import load_measures
    from chartcite.pipelines.network_guard import noting_sockets
    from chartcite.runtime.chat import load_chat_generator

    guard, models = request.guard(), dict(item.partition("=")[::2] for item in request.models)
    with noting_sockets():
        judge = load_chat_generator(request.judge, request.allowed_modules) if request.judge else None
        loaded, not_run = load_measures(names, models, run.given)
        measures = {name: official(name) for name in official_names} | loaded
    with guard:
        verdicts = {"judge": win_rate(judge, run.pairs, rival.pairs, request.timeout)} if judge and rival else {}
        report = {"not_run": not_run if run.pairs else {}} | verdicts | build_report([*measures.values()], run, rival)
    click.echo("\n".join(report_lines(report)))
    return report
