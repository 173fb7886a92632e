"""How each measure agrees with experts on ExpertQA's medical claims: python benchmarks/measures.py FOLDER [CLAIMS]

FOLDER holds expertqa-medical-claims.jsonl. A claim is rated 1 if an expert found it completely supported, else 0.
It has no reference, so the measures that need one compare it with its source.
"""

import json
import random
import re
import sys
import tempfile
import time
from pathlib import Path

from chartcite.cli import main

CITATION = re.compile(r"\s*\[\d+\]|https?://\S+")
AGAINST_SOURCE = ("entailment", "summac", "qa", "bartscore")


def sample(folder: Path, size: int) -> list[dict]:
    rows = map(json.loads, (folder / "expertqa-medical-claims.jsonl").read_text("utf-8").splitlines())
    claims = [
        {
            "source": CITATION.sub("", "\n\n".join(row["source"])),
            "prediction": CITATION.sub("", row["text"]),
            "supported": int(row["support"] == "Complete"),
        }
        for row in rows
        if row["support"] != "N/A"
    ]
    return random.Random(0).sample(claims, min(size, len(claims)))


def evaluate(claims: list[dict], measure: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        pairs = Path(folder, "pairs.jsonl")
        pairs.write_text("".join(json.dumps(claim) + "\n" for claim in claims), "utf-8")
        start = time.process_time()
        main(["evaluate", str(pairs), "--measure", measure, "--rating", "supported"], standalone_mode=False)
    print(f"{measure}: {(time.process_time() - start) / len(claims):.2f} core-seconds a claim, with loading\n")


if __name__ == "__main__":
    claims = sample(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 80)
    print(f"{sum(claim['supported'] for claim in claims)} of {len(claims)} claims are completely supported.")
    evaluate([claim | {"target": claim["source"]} for claim in claims], "default")
    for measure in AGAINST_SOURCE:
        evaluate(claims, measure)
