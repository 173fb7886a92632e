"""Each preset through the CLI beside WisPerMed's recipe in stock transformers: python benchmarks/speed.py SET...

The cases of the ArchEHR-QA SETs become one inbox. Run it on an idle machine, with the models already fetched.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from chartcite.clinical.layout.notes import split_notes
from chartcite.data.archehr import read_labelled

CHARTCITE = Path(sys.executable).with_name("chartcite")
STOCK = Path(__file__).with_name("stock_recipe.py")


def measure(*command):
    """Seconds from start to exit, peak memory in MB, and what the command printed."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    printed = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(map(str, command))} failed.")
    return time.perf_counter() - started, usage.ru_maxrss / 1024, printed


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def stock_seconds(cases, scratch):
    """A case once the models are loaded, and one case from a cold start."""
    rows = [
        {
            "question": item.case.message.clinician_question or item.case.message.message,
            "sentences": [sentence.text for sentence in split_notes(item.case.notes)],
            "essential": [label == "essential" for label in item.relevance.values()],
        }
        for item in cases
    ]
    total, memory, printed = measure(sys.executable, STOCK, write_rows(scratch / "stock.jsonl", rows))
    each = sum(json.loads(printed)) / len(rows)
    cold = total - each * (len(rows) - 1)
    print(f"| stock, a case (mean of {len(rows)}) | {each:.2f} | 1 | {memory:.0f} |")
    print(f"| stock, one cold case | {cold:.2f} | | |", flush=True)
    return each, cold


def main(options, scratch):
    cases = [item for path in options.sets for item in read_labelled(path)]
    rows = [
        {"id": str(at), "message": item.case.message.message, "note": item.case.notes[0].text}
        for at, item in enumerate(cases)
    ]
    print("| run | seconds | against stock | peak MB |\n|---|---|---|---|")
    answerable = [item for item in cases if "essential" in item.relevance.values()]
    each, cold = stock_seconds(answerable[:: len(answerable) // options.stock_cases][: options.stock_cases], scratch)

    runs = {name: ["--pipeline", name] for name in options.presets}
    if options.classifier:
        runs["wispermed, no corrector or gate"] = ["--pipeline", without_checks(scratch, options.classifier)]
    for name, choice in runs.items():
        inbox = write_rows(scratch / "inbox.jsonl", rows)
        measure(CHARTCITE, "models", "fetch", *choice)
        seconds, memory, _ = measure(
            CHARTCITE, "answer", inbox, *choice, "--audience", "patient" if name == "default" else "clinician"
        )
        seconds /= len(rows)
        print(
            f"| `{name}`, a case of {len(rows)} | {seconds:.3f} | {each / seconds:.1f} times faster | {memory:.0f} |",
            flush=True,
        )

    (scratch / "note.txt").write_text(rows[0]["note"], encoding="utf-8")
    ask, memory, _ = measure(CHARTCITE, "ask", rows[0]["message"], scratch / "note.txt")
    share = f"{ask / cold:.2f} of a cold case, {ask / each:.2f} of a warm one"
    print(f"| one cold `ask` | {ask:.2f} | {share} | {memory:.0f} |")
    texts = list(
        dict.fromkeys(
            item.case.notes[0].text for path in options.chart_from or options.sets for item in read_labelled(path)
        )
    )
    notes = [
        {"note_id": str(at), "text": text, "date": f"{1980 + at // 12}-{at % 12 + 1:02}-01"}
        for at, text in enumerate(texts[:500])
    ]
    seconds, memory, _ = measure(CHARTCITE, "ask", rows[0]["message"], write_rows(scratch / "chart.jsonl", notes))
    print(f"| `ask` over {len(notes)} notes | {seconds:.2f} | a cold `ask` plus {seconds - ask:.1f} s | {memory:.0f} |")


def without_checks(scratch, classifier):
    """The `wispermed` preset on the stock recipe's models."""
    import yaml

    preset = yaml.safe_load(measure(CHARTCITE, "pipeline", "show", "wispermed")[2])
    stages = {name: stage for name, stage in preset["components"].items() if name not in ("corrector", "gate")}
    for name, model in (
        ("ranker", classifier),
        ("writer", "facebook/bart-large-cnn"),
        ("aligner", "google-bert/bert-base-cased"),
    ):
        stages[name]["init_parameters"]["model"] = model
    connections = [
        {"sender": f"{a}.cases", "receiver": f"{b}.cases"} for a, b in zip(stages, list(stages)[1:], strict=False)
    ]
    path = scratch / "wispermed.yaml"
    path.write_text(yaml.safe_dump({"components": stages, "connections": connections}, sort_keys=False))
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--presets", nargs="*", default=["default", "quote", "seq2seq"])
    parser.add_argument("--stock-cases", type=int, default=8)
    parser.add_argument(
        "--classifier", help="A bert-base-cased ranker from `train ranker --classifier`, for wispermed."
    )
    parser.add_argument("--chart-from", nargs="*", help="Sets with 500 different notes, for the long chart.")
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args(), Path(folder))
