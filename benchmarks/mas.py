"""Turns MEDIQA 2021's answer summaries into labelled charts: python benchmarks/mas.py MAS.jsonl FOLDER

Experts chose the sentences of each `extractive` summary, so these are human labels. Every other question goes to
mas-train.jsonl, and the rest to mas-held-aside.jsonl, which no shipped model is trained on.
"""

import json
import re
import sys
from pathlib import Path

from chartcite.clinical.layout.notes import sentence_spans

LONGEST_TRAINED = 80  # sentences


def words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def chart(row: dict) -> dict:
    texts = [re.sub(r"<[^>]+>", " ", passage["text"]) for passage in row["passages"]]
    notes = [{"sentences": [text[start:end] for start, end in sentence_spans(text)]} for text in texts]
    summary = words(row["extractive"])
    sentences = [words(sentence) for note in notes for sentence in note["sentences"]]
    essential = [number for number, text in enumerate(sentences, 1) if text.count(" ") >= 2 and text in summary]
    return {"id": f"mas{row['id']}", "notes": notes, "messages": [{"message": row["question"], "essential": essential}]}


def main(source: str, folder: str) -> None:
    rows = [json.loads(line) for line in Path(source).read_text(encoding="utf-8").splitlines()]
    training = [chart(row) for row in rows[::2]]
    training = [item for item in training if sum(len(note["sentences"]) for note in item["notes"]) <= LONGEST_TRAINED]
    held_aside = [chart(row) for row in rows[1::2]]
    for name, charts in (("mas-train.jsonl", training), ("mas-held-aside.jsonl", held_aside)):
        Path(folder, name).write_text("".join(json.dumps(item) + "\n" for item in charts), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
