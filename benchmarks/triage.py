"""How the shipped triage model does on the dev sets, with a danger buried in other text, and how fast.

Usage: python benchmarks/triage.py CASES_FOLDER [--errors]
"""

import json
import sys
import time
from pathlib import Path

import numpy as np

from chartcite.data.labelled_messages import LabelledMessage
from chartcite.training.triage_examples import read_messages
from chartcite.training.triage_thresholds import rates
from chartcite.triage.judge import Judge

SETS = ["triage-dev.tsv", "dev-excerpts", "dev-dictated"]


def padded(messages: list[LabelledMessage]) -> list[LabelledMessage]:
    """Each message between two no-question messages before it and two after it."""
    calm = [message.text for message in messages if message.label == "no_question"]
    made = []
    for at, message in enumerate(messages):
        around = [calm[(at + step) % len(calm)] for step in range(4)]
        made.append(LabelledMessage(message.label, " ".join([*around[:2], message.text, *around[2:]])))
    return made


if __name__ == "__main__":
    judge = Judge()
    sets = {name: read_messages(Path(sys.argv[1], name)) for name in SETS}
    charts = map(json.loads, Path(sys.argv[1], "dev-charts.jsonl").read_text("utf-8").splitlines())
    asked = [item["message"] for chart in charts for item in chart["messages"]]
    sets["dev-charts.jsonl"] = [LabelledMessage("question", text) for text in asked]
    sets["triage-dev.tsv, padded"] = padded(sets["triage-dev.tsv"])
    for name, messages in sets.items():
        started = time.process_time()
        verdicts = [judge(message.text) for message in messages]
        each = 1000 * (time.process_time() - started) / len(messages)
        urgent = np.array([verdict.alarm is not None for verdict in verdicts])
        skipped = np.array([verdict.no_question for verdict in verdicts])
        found = rates(np.array([message.label for message in messages]), urgent, skipped)
        print(f"{name} ({len(messages)}, {each:.1f} ms each):", ", ".join(f"{k} {v}%" for k, v in found.items()))
        for message, verdict in zip(messages, verdicts, strict=True):
            given = "urgent" if verdict.alarm else "no_question" if verdict.no_question else "question"
            if "--errors" in sys.argv and given != message.label and "padded" not in name:
                print(f"  {message.label} as {given}: {verdict.alarm or message.text}")
