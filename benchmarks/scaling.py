"""`verify`, `evaluate` and the Python API at the usual size and ten times it: python benchmarks/scaling.py SET

SET is an ArchEHR-QA set of 200 or more cases with cited answers. Start-up is included.
"""

import sys
import tempfile
from pathlib import Path

from speed import CHARTCITE, measure, write_rows

from chartcite.data.archehr import read_labelled

API = "import sys, chartcite; list(chartcite.Answerer(in_process=True).answer(chartcite.read_inbox(sys.argv[1])))"


def main(path, scratch):
    cases = [item for item in read_labelled(path) if item.answer_sentences]
    print("| run | cases | seconds | peak MB |\n|---|---|---|---|")
    for count in (20, 200):
        rows = [
            {
                "id": item.case.message.id,
                "message": item.case.message.message,
                "note": item.case.notes[0].text,
                "source": item.case.notes[0].text,
                "text": item.answer_sentences[0].text,
                "target": item.answer,
                "prediction": " ".join(sentence.plain for sentence in item.answer_sentences),
            }
            for item in cases[:count]
        ]

        def part(name, *keys, rows=rows):
            return write_rows(scratch / name, [{key: row[key] for key in ("id", *keys)} for row in rows])

        claims, pairs = part("claims.jsonl", "source", "text"), part("run.jsonl", "source", "target", "prediction")
        runs = {
            "Python API, `default`": [sys.executable, "-c", API, part("inbox.jsonl", "message", "note")],
            "`verify`, a sentence against its note": [CHARTCITE, "verify", claims, "-o", scratch / f"{count}.jsonl"],
            "`evaluate`, default measures": [CHARTCITE, "evaluate", pairs, "-o", scratch / f"{count}.json"],
        }
        for name, command in runs.items():
            seconds, memory, _ = measure(*command)
            print(f"| {name} | {len(rows)} | {seconds:.1f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder))
