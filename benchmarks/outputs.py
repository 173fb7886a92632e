"""Times each output and the review page on made-up results. Run: .venv/bin/python benchmarks/outputs.py [MESSAGES]"""

import resource
import runpy
import statistics
import sys
import tempfile
import time
from pathlib import Path

from chartcite.data.outputs import Batch
from chartcite.data.records import Case, DraftSentence, Edit, Evidence, Message, Note, Sentence
from chartcite.data.results import PipelineStamp, result_of

STAMP = PipelineStamp(name="benchmark", version="1", digest="1")
LINE = "Aspirin was stopped because taking it with apixaban raises the risk of bleeding.\n"
# Includes the layout that the action causes.
TIMED = """action => { const start = performance.now();
    if (action.key) document.body.dispatchEvent(new KeyboardEvent("keydown", {key: action.key, bubbles: true}));
    else Object.assign(document.getElementById("search"), {value: action.search}).dispatchEvent(new Event("input"));
    document.getElementById("queue").scrollHeight; return performance.now() - start }"""


def made_up(number: int) -> Case:
    """Four sentences from a 3 kB note of the patient's own."""
    note = Note(f"n{number}", f"{LINE * 37}{number}")
    found = [Sentence(str(at), note.note_id, at * len(LINE), (at + 1) * len(LINE), LINE) for at in range(4)]
    return Case(
        Message(f"m{number}", f"Why was my aspirin stopped? {'I have taken it for years. ' * 8}", None, f"p{number}"),
        (note,),
        evidence=tuple(Evidence(item, "essential", 0.9) for item in found),
        draft=tuple(DraftSentence(LINE, (item.id,), "edited", (Edit("drug", "ASA", "Aspirin"),)) for item in found),
        answer=LINE * 4,
        status="answered",
    )


def time_outputs(cases: list[Case], folder: Path) -> None:
    for extension in ("jsonl", "csv", "xlsx", "ndjson", "json", "html"):
        path, start = folder / f"out.{extension}", time.process_time()
        with Batch([path], cases, STAMP, overwrite=False) as batch:
            for case in cases:
                batch.add(result_of(case, STAMP))
        seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"{extension:7}{seconds:6.1f} s CPU {path.stat().st_size / 1e6:7.1f} MB file {peak / 1e3:6.0f} MB peak")


def time_page(path: Path) -> None:
    with runpy.run_path(str(Path(__file__).parents[1] / "scripts/screenshot.py"))["chromium"]() as browser:
        page = browser.new_page()
        page.goto(path.as_uri())
        print(f"open: {page.evaluate('performance.getEntriesByType(`navigation`)[0].duration'):.0f} ms")
        actions = {
            "next": [{"key": "j"}],
            "approve, undo": [{"key": "a"}, {"key": "u"}],
            "search": [{"search": "m19"}, {"search": ""}],
        }
        for name, steps in actions.items():
            times = [statistics.mean(page.evaluate(TIMED, step) for step in steps) for _ in range(9)]
            print(f"{name}: {statistics.median(times):.0f} ms")


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    with tempfile.TemporaryDirectory() as scratch:
        time_outputs([made_up(number) for number in range(count)], Path(scratch))
        time_page(Path(scratch, "out.html"))
