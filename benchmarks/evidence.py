"""Evidence, citations, abstention and whole charts, through the CLI: python benchmarks/evidence.py CASES [MAS]

CASES holds dev-excerpts/, dev-dictated/ and dev-charts.jsonl. MAS is mas-held-aside.jsonl from benchmarks/mas.py.
Further arguments go to each command, as in `--set ranker.int8=false`.
"""

import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from statistics import fmean

from chartcite.data.archehr import CASES_FILE, KEY_FILE, read_labelled
from chartcite.data.labelled_charts import read_labelled_charts
from chartcite.evaluation.bootstrap import confidence_interval
from chartcite.evaluation.evidence import count_matches, ids_with, micro_f1

SCRATCH = tempfile.TemporaryDirectory()
OPTIONS = next((sys.argv[at:] for at, word in enumerate(sys.argv) if word.startswith("--")), [])


def chartcite(*arguments):
    subprocess.run([Path(sys.executable).with_name("chartcite"), *arguments], check=True, capture_output=True)


def submit(folder, task, *options):
    out = Path(SCRATCH.name, "submission.zip")
    chartcite("submit", folder / CASES_FILE, "--task", task, "--key", folder / KEY_FILE, "-o", out, *options)
    return {item["case_id"]: item["prediction"] for item in json.loads(zipfile.ZipFile(out).read("submission.json"))}


def answer(messages, notes=()):
    inbox, chart, out = (Path(SCRATCH.name, name) for name in ("inbox.jsonl", "notes.jsonl", "out.jsonl"))
    for path, rows in ((inbox, messages), (chart, notes)):
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    chartcite("answer", inbox, *(["--notes", chart] if notes else []), "-o", out, "--overwrite", *OPTIONS)
    return [json.loads(line) for line in out.read_text(encoding="utf-8").splitlines()]


def report(name, items, statistic=micro_f1):
    low, high = confidence_interval(items, statistic)
    print(f"| {name} | {statistic(items):.1f} | {low:.0f} to {high:.0f} | {len(items)} |", flush=True)


def percent(items):
    return 100 * fmean(items)


def essential_spans(labelled, result):
    """The ids of the labelled sentences that overlap the result's essential evidence, when the product split them."""
    found = [item for item in result["evidence"] if item["relevance"] == "essential"]
    return {
        span.id
        for note in labelled.case.notes
        for span in note.spans
        for item in found
        if (len(labelled.case.notes) == 1 or item["note_id"] == note.note_id)
        and min(span.end, item["end"]) - max(span.start, item["start"])
        > min(span.end - span.start, item["end"] - item["start"]) / 2
    }


def archehr(folder):
    cases = read_labelled(folder)
    gold = [ids_with(item.relevance, "essential") for item in cases]
    chosen = submit(folder, "2026-2", *OPTIONS)
    report(
        f"{folder.name}: cite everything",
        [count_matches(item.relevance, ids) for item, ids in zip(cases, gold, strict=True)],
    )
    report(
        f"{folder.name}: strict micro F1",
        [count_matches(chosen[item.case.message.id], ids) for item, ids in zip(cases, gold, strict=True)],
    )

    links = submit(folder, "2026-4")
    counts = [
        count_matches(
            [(link["answer_id"], source) for link in links[item.case.message.id] for source in link["evidence_id"]],
            [(sentence.id, source) for sentence in item.answer_sentences for source in sentence.citations],
        )
        for item in cases
    ]
    report(f"{folder.name}: citation links", counts)

    # As an inbox: the message alone, and the note as raw text. Then each note with a distant case's message.
    strangers = cases[len(cases) // 2 :] + cases[: len(cases) // 2]
    pairs = [*zip(cases, cases, strict=True), *zip(strangers, cases, strict=True)]
    results = answer(
        {"id": str(at), "message": asker.case.message.message, "note": owner.case.notes[0].text}
        for at, (asker, owner) in enumerate(pairs)
    )
    own = list(zip(cases, gold, results, strict=False))
    report(
        f"{folder.name}: the same F1 from the message alone",
        [count_matches(essential_spans(item, result), ids) for item, ids, result in own],
    )
    report(
        f"{folder.name}: % of answerable answered",
        [result["status"] == "answered" for _, ids, result in own if ids],
        percent,
    )
    if near_misses := [result["status"] != "answered" for _, ids, result in own if not ids]:
        report(f"{folder.name}: % of near misses declined", near_misses, percent)
    report(
        f"{folder.name}: % of another case's questions declined",
        [result["status"] != "answered" for result in results[len(cases) :]],
        percent,
    )


def charts(path):
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    messages = [message | {"patient_id": row["patient_id"]} for row in rows for message in row["messages"]]
    notes = [note | {"patient_id": row["patient_id"]} for row in rows for note in row["notes"]]
    right, misled = [], []
    for message, result in zip(
        messages,
        answer([{key: item[key] for key in ("id", "message", "patient_id")} for item in messages], notes),
        strict=True,
    ):
        ids = {citation for sentence in result["sentences"] for citation in sentence["citations"]}
        cited = " ".join(item["text"] for item in result["evidence"] if item["id"] in ids)
        right.append(message["must_cite"] in cited)
        misled.append(message["must_not_cite"] in cited and not right[-1])
    report("dev-charts: % right sentence cited", right, percent)
    report("dev-charts: % misleading one cited alone", misled, percent)


def mas(path):
    cases = read_labelled_charts(path)
    messages = [
        {"id": item.note_id, "message": item.case.message.message, "patient_id": item.note_id} for item in cases
    ]
    notes = [
        {"note_id": note.note_id, "patient_id": item.note_id, "text": note.text}
        for item in cases
        for note in item.case.notes
    ]
    gold = [ids_with(item.relevance, "essential") for item in cases]
    report("MAS: cite everything", [count_matches(item.relevance, ids) for item, ids in zip(cases, gold, strict=True)])
    results = answer(messages, notes)
    report(
        "MAS: F1",
        [
            count_matches(essential_spans(item, result), ids)
            for item, ids, result in zip(cases, gold, results, strict=True)
        ],
    )


if __name__ == "__main__":
    data, *held_aside = map(Path, sys.argv[1 : len(sys.argv) - len(OPTIONS)])
    print("| measure | value | 95% interval | cases |\n|---|---|---|---|")
    archehr(data / "dev-excerpts")
    archehr(data / "dev-dictated")
    charts(data / "dev-charts.jsonl")
    for file in held_aside:
        mas(file)
