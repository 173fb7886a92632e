"""Time and peak memory of each reader, at a usual size and at ten times it, on generated exports.

Usage: python benchmarks/readers.py [FORMAT]...
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import exports

MEASURE = """
import sys, time
from pathlib import Path
from chartcite.data.inbox import read_inbox
start = time.process_time()
cases = read_inbox(sys.argv[1], sys.argv[2:])
seconds = time.process_time() - start
assert all(len(case.notes) == 5 and not case.flags for case in cases)
print(f"{seconds:.1f} | {int(Path('/proc/self/status').read_text().split('VmHWM:')[1].split()[0]) // 1024}")
"""
# Format -> the usual number of messages. Each comes from its own patient, who has five notes of 2,000 characters.
SIZES = {"csv": 2000, "jsonl": 2000, "json": 2000, "ndjson": 2000, "bundle": 2000, "xlsx": 500, "txt": 500}
SIZES |= {"html": 100, "xml": 100, "pdf": 20, "rtf": 20, "docx": 10}


def lines(number: int) -> list[str]:
    return [
        f"On day {day} of stay {number} the dose was {number * day % 97} mg, and was tolerated." for day in range(32)
    ]


def write_notes(form: str, folder: Path, count: int) -> Path:
    rows = ([f"n{at}", f"p{at // 5}", "2026-03-04", "\n".join(lines(at))] for at in range(count))
    header, path = ["note_id", "patient_id", "date", "text"], folder / f"notes.{form.replace('bundle', 'json')}"
    if form in ("csv", "xlsx"):
        return (exports.write_csv if form == "csv" else exports.write_xlsx)(path, [header, *rows])
    if form in ("json", "jsonl", "ndjson", "bundle"):
        as_fhir = form in ("ndjson", "bundle")
        items = [exports.document(r[0], r[3], r[1]) if as_fhir else dict(zip(header, r, strict=True)) for r in rows]
        whole = exports.bundle(*items) if as_fhir else items
        path.write_text(json.dumps(whole) if path.suffix == ".json" else "\n".join(map(json.dumps, items)))
        return path
    docx = exports.docx_bytes(lines(1))
    for note_id, patient, _, text in rows:
        content = {
            "txt": text.encode(),
            "html": text.replace("\n", "<p>").encode(),
            "rtf": ("{\\rtf1 " + text.replace("\n", "\\par ") + "}").encode(),
            "xml": exports.ccda(text.replace("\n", "<br/>"), patient, note_id).encode(),
            "pdf": exports.pdf_bytes(text),
            "docx": docx,
        }
        (path / patient).mkdir(parents=True, exist_ok=True)
        (path / patient / f"{note_id}.{form}").write_bytes(content[form])
    return path


def main() -> None:
    print("| notes as | messages | notes | CPU seconds | peak MB |\n|---|---|---|---|---|")
    for form in sys.argv[1:] or SIZES:
        for count in (SIZES[form], 10 * SIZES[form]):
            with tempfile.TemporaryDirectory() as name:
                messages = [[f"m{at}", f"p{at}", "Why was my dose changed? " * 10] for at in range(count)]
                inbox = exports.write_csv(Path(name, "inbox.csv"), [["id", "patient_id", "message"], *messages])
                command = [sys.executable, "-c", MEASURE, inbox, write_notes(form, Path(name), 5 * count)]
                figures = subprocess.check_output(command, text=True).strip()
            print(f"| {form} | {count:,} | {5 * count:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
