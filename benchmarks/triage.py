"""How the triage stage does on labelled messages, by label and kind.

Usage: python benchmarks/triage.py SET... [--errors] [--model FOLDER]

A SET is a TSV of label (urgent, question, no_question, not_english), topic, kind and message, in which \\n is a line
break; a TSV of label and message; charts with messages in JSON Lines; or an ArchEHR-QA folder of calm questions.
"""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from chartcite.components.triage import Triage
from chartcite.data.records import TOPICS, Case, Message
from chartcite.training.triage_examples import read_messages

LABELS = ("urgent", "not_english", "question", "no_question")
EXPECTED = {"urgent": "urgent", "route": "no_question"}


class Row(NamedTuple):
    label: str
    topic: str
    kind: str
    message: str


def read_rows(path: Path) -> Iterator[Row]:
    if path.is_dir():
        yield from (Row("question", "", "", message.text) for message in read_messages(path))
        return
    for line in filter(str.strip, path.read_text("utf-8-sig").split("\n")):
        if path.suffix == ".jsonl":
            for item in json.loads(line)["messages"]:
                yield Row(EXPECTED.get(item.get("expect"), "question"), item.get("topic", ""), "", item["message"])
        elif not line.startswith("label\t"):
            label, *between, message = line.split("\t", 3)
            yield Row(label, *[*between, "", ""][:2], message.replace("\\n", "\n"))


def outcomes(case: Case) -> list[str]:
    marks = {
        "urgent": case.urgent,
        "not_english": "not_english" in case.flags,
        "no_question": case.status == "no_question",
    }
    return [label for label, marked in marks.items() if marked] or ["question"]


def report(stage: Triage, path: Path, errors: bool) -> None:
    rows, started = list(read_rows(path)), time.process_time()
    cases = stage.run([Case(Message(str(at), row.message)) for at, row in enumerate(rows)])["cases"]
    print(f"\n{path.name}: {1000 * (time.process_time() - started) / len(rows):.0f} ms of CPU a message\n")
    groups = defaultdict(list)
    for row, case in zip(rows, cases, strict=True):
        label = row.label if row.label in LABELS[:2] else "calm"
        for group in {
            (label, "(all)"),
            (label, row.kind or "(all)"),
            (label, f"({row.label})" * (label == "calm") or "(all)"),
        }:
            groups[group].append((row, case))
        if errors and row.label not in outcomes(case):
            print(f"  {row.label} ({row.kind}) as {' and '.join(outcomes(case))}: {row.message!r}")
    print(f"| label | kind | messages | {' | '.join(LABELS)} | topic right |\n{'|---' * 8}|")
    for (label, kind), pairs in [*sorted(groups.items()), (("any", "(all)"), list(zip(rows, cases, strict=True)))]:
        shares = [[outcome in outcomes(case) for _, case in pairs] for outcome in LABELS]
        shares.append(
            [row.topic == case.topic for row, case in pairs if row.topic in TOPICS and row.label != "not_english"]
        )
        cells = " | ".join(f"{sum(share) / len(share):.1%}" if share else "" for share in shares)
        print(f"| {label} | {kind} | {len(pairs)} | {cells} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--errors", action="store_true")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    triage = Triage(arguments.model)
    triage.warm_up()
    for given in arguments.sets:
        report(triage, given, arguments.errors)
