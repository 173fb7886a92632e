"""`chartcite verify`."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import click

from chartcite.cli.options import INPUT_FILE, OUTPUT_FILE, debug_option, debugging, overwrite_option
from chartcite.cli.summary import counted
from chartcite.errors import ChartciteError

_OUTCOMES = ("supported", "corrected", "unsupported", "error")
_SHOWN_ERRORS = 5
_VERDICT = re.compile(rb'\{"id": .*?, "supported": \w+, "score": [^,]+, "corrected": ')


@click.command()
@click.argument("claims_file", metavar="CLAIMS.jsonl", type=INPUT_FILE)
@click.option("-o", "--output", required=True, type=OUTPUT_FILE, help="A .jsonl file for the verdicts.")
@overwrite_option
@click.option("--model", metavar="FOLDER", help="A gate that you trained.")
@click.option("--corrector", default="default", metavar="FOLDER|none", help="A corrector that you trained, or none.")
@click.option("--entailment", metavar="MODEL", help="Another entailment model, used as it is. Needs --threshold.")
@click.option("--threshold", type=float, help="The score that a supported sentence must reach.")
@click.option("--glossary", metavar="FILE", help="Your site's own abbreviations and terms.")
@debug_option
def verify(
    claims_file: Path,
    output: Path,
    overwrite: bool,
    model: str | None,
    corrector: str,
    entailment: str | None,
    threshold: float | None,
    glossary: str | None,
) -> None:
    """Check and repair text from any system, sentence by sentence.

    Each line of CLAIMS.jsonl has an id, a source (a string or a list of strings) and a text. Each line of the output
    has the id, supported, score, corrected and sentences. Unsupported text is a result: the exit status stays 0.
    """
    from rich.console import Console
    from rich.progress import track

    from chartcite.data.claims import read_claims
    from chartcite.data.private_files import check_output, exclusive, private_file
    from chartcite.gate.texts import Verification
    from chartcite.pipelines.verifying import Verifier

    check_output(output, [claims_file])
    if output.suffix.lower() != ".jsonl":
        raise ChartciteError(f"{output}: verify writes JSON Lines. Name an output that ends in .jsonl.")
    if not overwrite and output.exists() and not _holds_verdicts(output):
        raise ChartciteError(f"{output} holds something else. Name another output, or replace it with --overwrite.")
    claims = read_claims(claims_file)
    tally: Counter[str] = Counter()
    with exclusive(output), private_file(output) as file:
        verifier = Verifier(
            model, None if corrector in ("none", "null") else corrector, entailment, threshold, glossary
        )
        results: Iterable[Verification] = verifier.verify(claims, debug=debugging())
        if sys.stderr.isatty():
            results = track(results, "Verifying", len(claims), console=Console(stderr=True), transient=True)
        for result in results:
            file.write(json.dumps(result).encode() + b"\n")
            repaired = "corrected" if result["corrected"] else "unsupported"
            tally["error" if result["error"] else "supported" if result["supported"] else repaired] += 1
            if result["error"] and tally["error"] <= _SHOWN_ERRORS:
                click.echo(result["error"], err=True)
    counts = ", ".join(f"{tally[outcome]} {outcome}" for outcome in _OUTCOMES)
    click.echo(f"{counted(len(claims), 'text')}: {counts}.", err=True)
    if tally["error"]:
        raise click.exceptions.Exit(1)


def _holds_verdicts(path: Path) -> bool:
    """True for an earlier output of this command, or an empty file."""
    with path.open("rb") as file:
        opening = file.readline(10_000)
    return not opening or bool(_VERDICT.match(opening))
