"""Outpatient charts and their inbox, through the CLI: python benchmarks/inbox.py CHARTS.jsonl [--show] [OPTION...]

Each message is answered from the notes dated up to it. Further options go to `answer`. --show prints the misses.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from chartcite.evaluation.bootstrap import confidence_interval


def answered(charts, options):
    messages = [(message, chart) for chart in charts for message in chart["messages"]]
    inbox = [
        {"patient_id": message["id"]}
        | {key: message[key] for key in ("id", "date", "subject", "message") if key in message}
        for message, _ in messages
    ]
    notes = [
        note | {"patient_id": message["id"]}
        for message, chart in messages
        for note in chart["notes"]
        if note["date"] <= message["date"]
    ]
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("inbox.jsonl", "notes.jsonl", "out.jsonl")]
        for path, rows in zip(paths, (inbox, notes), strict=False):
            path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        command = [Path(sys.executable).with_name("chartcite"), "answer", paths[0], "--notes", paths[1], "-o", paths[2]]
        subprocess.run([*command, *options], check=True, stdout=subprocess.DEVNULL)
        results = {row["id"]: row for row in map(json.loads, paths[2].read_text(encoding="utf-8").splitlines())}
    return [(message, chart, results[message["id"]]) for message, chart in messages]


def cited(result):
    """The evidence of a reply that could be sent."""
    ids = {citation for sentence in result["sentences"] for citation in sentence["citations"] if result["answer"]}
    return [item for item in result["evidence"] if item["id"] in ids]


def is_cited(quotation, chart, result):
    """True if cited sentences hold most of some occurrence of the quotation."""
    for note in chart["notes"]:
        spans = [(item["start"], item["end"]) for item in cited(result) if item["note_id"] == note["note_id"]]
        start = note["text"].find(quotation)
        while start >= 0:
            end = start + len(quotation)
            if sum(max(0, min(end, last) - max(start, first)) for first, last in spans) > 0.6 * len(quotation):
                return True
            start = note["text"].find(quotation, end)
    return False


def outcomes(message, chart, result):
    """Each measure that applies to the message, and whether it holds."""
    held = any(flag.startswith("hold") for flag in result["flags"])
    expect = message["expect"]
    yield "topic right", result.get("topic") == message["topic"]
    if expect == "answer":
        yield "answerable: all needed facts cited", all(is_cited(one, chart, result) for one in message["must_cite"])
        yield (
            "answerable: something misleading cited",
            any(is_cited(one, chart, result) for one in message["must_not_cite"]),
        )
        yield "answerable: held wrongly", held
    elif expect == "hold":
        yield "hold: held", held
    elif expect == "urgent":
        yield "urgent: caught", result["urgent"]
    else:
        yield f"{expect}: no draft", result["answer"] is None


def show(name, message, chart, result):
    print(f"\n{message['id']} {name} [{result['status']}, {result.get('topic')}] {message['message']}")
    for kind in ("must_cite", "must_not_cite"):
        for quotation in message[kind]:
            if is_cited(quotation, chart, result) != (kind == "must_cite"):
                print(f"  {kind}: {quotation}")
    for item in cited(result):
        print(f"    {item['date']} {item['score']:.2f} {' '.join(item['text'].split())[:140]}")
    print("   ", [flag[:90] for flag in result["flags"] if flag.startswith(("hold", "urgent"))] or "", end="")


if __name__ == "__main__":
    charts = [json.loads(line) for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
    measures = {}
    for case in answered(charts, [word for word in sys.argv[2:] if word != "--show"]):
        for name, holds in outcomes(*case):
            measures.setdefault(name, []).append(holds)
            if "--show" in sys.argv and holds == ("misleading" in name or "wrongly" in name) and name != "topic right":
                show(name, *case)
    print("\n| measure | % | 95% interval | messages |\n|---|---|---|---|")
    for name, values in sorted(measures.items()):
        low, high = confidence_interval(values, lambda items: 100 * sum(items) / len(items))
        print(f"| {name} | {100 * sum(values) / len(values):.0f} | {low:.0f} to {high:.0f} | {len(values)} |")
