"""Restoration of planted errors, by kind: python benchmarks/corrector.py SET... [--model FOLDER]

Each error is corrected against the note sentences that its answer sentence cites. "Alone" is MEDAL with its own
self-examination and no gate. "First" is the best candidate when the sentence is known to be wrong. "Gated" is
what `chartcite verify` returns.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from chartcite.corrector import Corrector
from chartcite.gate.judge import Judge
from chartcite.gate.repair import repairs
from chartcite.gate.support import Source
from chartcite.training.corrector_samples import planted, read_samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--model", help="a folder from `chartcite train corrector`")
    parser.add_argument("--alone", action="store_true", help="measure only MEDAL alone, as for the ablation")
    parser.add_argument("--show", action="store_true", help="print each gated repair that differs from the original")
    options = parser.parse_args()
    corrector, errors = Corrector.load(options.model), planted(read_samples(options.sets))

    columns = {
        "alone": [corrector.correct(one.source, one.text) == one.reference for one in errors],
        "true twin left alone": [corrector.correct(one.source, one.reference) == one.reference for one in errors],
    }
    if not options.alone:
        started = time.process_time()
        found = corrector.candidates([(one.source, one.text, ()) for one in errors])
        print(f"{1000 * (time.process_time() - started) / len(errors):.0f} core-ms a failing sentence")
        columns["first"] = [best[:1] == [one.reference] for one, best in zip(errors, found, strict=True)]
        caught, gated = through_gate(corrector, [(one.source, one.text) for one in errors])
        columns["caught"] = caught
        columns["gated"] = [text == one.reference for one, text in zip(errors, gated, strict=True)]
        columns["another repair passed"] = other = [
            text not in (None, one.reference) for one, text in zip(errors, gated, strict=True)
        ]
        for one, text, differs in zip(errors, gated, other, strict=True):
            if options.show and differs:
                print(f"wrong:    {one.text}\nrepair:   {text}\noriginal: {one.reference}\n")

    rows = defaultdict(list)
    for at, one in enumerate(errors):
        rows[one.kind].append(at)
    print(f"| kind | errors | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 2)}")
    for kind, positions in [*sorted(rows.items()), ("all", range(len(errors)))]:
        shares = (f"{fmean(column[at] for at in positions):.0%}" for column in columns.values())
        print(f"| {kind} | {len(positions)} | {' | '.join(shares)} |")


def through_gate(corrector: Corrector, pairs: list[tuple[str, str]]) -> tuple[list[bool], list[str | None]]:
    """Whether the gate catches each sentence, and its repair if one passes."""
    judge = Judge.load()
    claims = [(text, Source.of(source, judge.glossary)) for source, text in pairs]
    failed = {at: (*claims[at], verdict) for at, verdict in enumerate(judge(claims)) if not verdict.supported}
    repaired = dict(zip(failed, repairs(judge, corrector, list(failed.values())), strict=True))
    return [at in failed for at in range(len(pairs))], [repaired.get(at) for at in range(len(pairs))]


if __name__ == "__main__":
    main()
