"""Real processes, stopped by real signals and a real limit on file size."""

import contextlib
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from chartcite.data.writers import writer_for

COUNT = 80
STAGE = '''
import os, time
from haystack import component
from chartcite.components.stage import Stage

if "DIE" in os.environ:  # With the workbook half made, and its scratch folder beside it.
    import xlsxwriter
    xlsxwriter.Workbook.close = lambda _: os.kill(os.getpid(), 9)

@component
class Logging(Stage):
    """Notes each id that it is given, and waits at m40 if asked to."""

    def process(self, cases):
        ids = [case.message.id for case in cases]
        if "m40" in ids and "WAIT" in os.environ:
            open("waiting", "w").close()
            time.sleep(120)
        with open("seen", "a") as log:
            print(*ids, file=log)
        return cases
'''
PIPELINE = """
components:
  splitter: {type: chartcite.components.sentence_splitter.SentenceSplitter}
  logging: {type: logging_stage.Logging}
  first: {type: user_stages.FirstSentence}
connections: [{sender: splitter, receiver: logging}, {sender: logging, receiver: first}]
"""
IDS = [f"m{at}" for at in range(COUNT)]


@pytest.fixture
def command(tmp_path, monkeypatch, write_jsonl):
    monkeypatch.chdir(tmp_path)
    Path("out").mkdir()
    Path("logging_stage.py").write_text(STAGE)
    Path("mine.yaml").write_text(PIPELINE)
    write_jsonl("inbox.jsonl", *({"id": id, "message": "Why no aspirin?", "note": "Aspirin was held."} for id in IDS))
    modules = ["--allow-module=logging_stage", "--allow-module=user_stages"]
    return lambda names: [
        "answer",
        "inbox.jsonl",
        "--pipeline=mine.yaml",
        *modules,
        *(f"-oout/{name}" for name in names),
    ]


@contextlib.contextmanager
def started(arguments, file_limit=None, **variables):
    def prepare():
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if file_limit:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_limit, file_limit))

    variables |= {"PYTHONPATH": str(Path(__file__).parents[1]), "PYTHONDONTWRITEBYTECODE": "1"}
    program = [sys.executable, "-c", "from chartcite.cli import main; main()", *arguments]
    with subprocess.Popen(program, env=os.environ | variables, preexec_fn=prepare, stderr=-1, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(happened, process):
    while not happened():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)


def assert_finishes(cli, command, names):
    run = cli(*command(names))
    assert (run.exit_code, f"{COUNT} answered" in run.stderr) == (0, True), run.stderr
    assert sorted(path.name for path in Path("out").iterdir()) == sorted(names)
    for path in Path("out").iterdir():
        assert len(list(writer_for(path).outcomes(path))) == COUNT
    return Path("seen").read_text().split()


@pytest.mark.parametrize(
    ("stop", "names"),
    [
        (signal.SIGKILL, ["a.jsonl", "a.csv"]),
        (signal.SIGKILL, ["a.html", "a.xlsx", "a.ndjson", "a.json"]),
        (signal.SIGINT, ["a.csv"]),
    ],
)
def test_a_second_run_is_refused_and_a_stopped_one_resumes(cli, command, stop, names):
    with started(command(names), WAIT="1") as process:
        wait_until(Path("waiting").exists, process)
        second = cli(*command(names[-1:]), "--overwrite")
        assert (second.exit_code, "Another run is writing" in second.stderr) == (2, True)
        process.send_signal(stop)
        said = process.communicate()[1]
    if stop == signal.SIGINT:
        assert process.returncode == 130
        assert said.endswith(f"Stopped: 32 of {COUNT} results are saved. Run the same command to go on.\n")
    assert assert_finishes(cli, command, names) == IDS


def test_a_kill_while_an_output_is_being_written_leaves_nothing_behind(cli, command):
    names = ["a.csv", "a.xlsx"]
    with started(command(names), DIE="1") as process:
        assert process.wait() == -signal.SIGKILL
    assert len(list(Path("out").glob(".a.xlsx.*.partial"))) == 2
    assert assert_finishes(cli, command, names) == IDS


@pytest.mark.parametrize(("limit", "names", "redone"), [(30_000, ["a.jsonl"], 32), (60_000, ["a.html", "a.csv"], 0)])
def test_a_full_disk_gets_one_line_and_the_same_command_goes_on(cli, command, read_jsonl, limit, names, redone):
    with started(command(names), file_limit=limit) as process:
        said = process.communicate()[1].splitlines()[-1]
    assert process.returncode == 2
    assert said.startswith(f"Error: out/{names[0]} cannot be written: File too large.")
    assert "the same command" in said
    assert COUNT <= len(assert_finishes(cli, command, names)) <= COUNT + redone
    if names == ["a.jsonl"]:
        assert [result["id"] for result in read_jsonl("out/a.jsonl")] == IDS
