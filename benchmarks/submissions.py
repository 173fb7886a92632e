"""Scores `submit` on every task: python benchmarks/submissions.py FOLDER [PIPELINE...]

FOLDER holds archehr-qa.xml and its key. Name pipelines to compare them with each task's default.
"""

import sys
import tempfile
import time
from pathlib import Path

from chartcite.cli import main as chartcite
from chartcite.data.archehr import CASES_FILE, KEY_FILE
from chartcite.evaluation.scoring import score_submission
from chartcite.submission.tasks import TASKS

COLUMNS = ("strict_micro_f1", "micro_f1", "bleu", "rougeLsum", "sari", "bertscore")


def main(folder: str, *pipelines: str) -> None:
    cases, key = str(Path(folder, CASES_FILE)), str(Path(folder, KEY_FILE))
    print(f"| task | pipeline | {' | '.join(COLUMNS)} | CPU s |\n{'|---' * (len(COLUMNS) + 3)}|")
    with tempfile.TemporaryDirectory() as scratch:
        output = str(Path(scratch, "submission.zip"))
        for task in TASKS.values():
            for pipeline in dict.fromkeys((task.pipeline, *pipelines)):
                started = time.process_time()
                arguments = ["submit", cases, "--task", task.name, "--key", key, "--pipeline", pipeline, "-o", output]
                chartcite(arguments, standalone_mode=False)
                seconds = time.process_time() - started
                scores = score_submission(output, task.name, cases, key)
                cells = " | ".join(f"{scores[name]:.1f}" if name in scores else "" for name in COLUMNS)
                print(f"| {task.name} | {Path(pipeline).name} | {cells} | {seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
