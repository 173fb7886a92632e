import os
import subprocess
import sys
from unittest.mock import MagicMock

from huggingface_hub.constants import HF_HUB_CACHE

from chartcite.runtime.sessions import Graph

# Stops any process before ONNX Runtime loads without its switch, so that a failing test reports to nobody.
WATCH = """
import os, sys

def watch(event, arguments):
    if event == "import" and arguments[0].partition(".")[0] == "onnxruntime":
        if os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
            os._exit(9)
        with open(os.environ["LOADERS"], "a") as file:
            print(os.getpid(), file=file)

sys.addaudithook(watch)
"""


def test_answering_and_converting_leave_nothing_in_the_home_folder(tmp_path, examples):
    from chartcite.pipelines import load_pipeline, warm_up

    warm_up(load_pipeline("quote"))  # so that the base models are on this machine
    home = tmp_path / "home"
    home.mkdir()
    (tmp_path / "sitecustomize.py").write_text(WATCH)
    variables = {
        "HOME": home,
        "PATH": os.environ["PATH"],
        "PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path]),
        "HF_HUB_CACHE": HF_HUB_CACHE,
        "CHARTCITE_CACHE": tmp_path / "cache",
        "LOADERS": tmp_path / "loaders",
    }
    command = [sys.executable, "-c", "from chartcite.cli import main; main()", "ask", "Why aspirin?"]
    subprocess.run([*command, examples / "discharge.txt", "--pipeline", "quote"], env=variables, check=True)
    assert len(set((tmp_path / "loaders").read_text().split())) > 1
    assert list(home.rglob("*")) == []


def test_events_are_turned_off_in_a_runtime_that_a_host_program_loaded(monkeypatch, tmp_path):
    runtime = MagicMock()
    monkeypatch.setitem(sys.modules, "onnxruntime", runtime)
    Graph(tmp_path / "model.onnx")
    assert runtime.mock_calls[0][0] == "disable_telemetry_events"
