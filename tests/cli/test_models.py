import json
import os
import shutil
import subprocess
import sys

from chartcite.runtime.conversion import cache_folder

# Ends the process at any use of the network or of another program, before anything is sent.
WATCHED = """
import os, sys
def watch(event, _):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "subprocess.Popen"):
        os._exit(99)
sys.addaudithook(watch)
from chartcite.cli import main
main()
"""


def test_after_a_fetch_another_machine_answers_with_no_connection(cli, examples, tmp_path, monkeypatch):
    def answer(cache):
        machine = os.environ | {"CHARTCITE_CACHE": str(cache), "HF_HUB_CACHE": str(tmp_path / "empty")}
        inbox = [examples / "inbox.jsonl", "--notes", examples / "notes.jsonl"]
        return subprocess.run([sys.executable, "-c", WATCHED, "answer", *inbox], env=machine, capture_output=True)

    assert answer(tmp_path / "unprepared").returncode == 99

    # Conversions are slow, so the folder starts with those that this machine has made.
    assert cli("models", "fetch", "--pipeline", "default").exit_code == 0
    kit = tmp_path / "kit"
    for folder in [*cache_folder().glob("encoder-*/"), *cache_folder().glob("ranker_head-*/")]:
        (kit / folder.name).parent.mkdir(exist_ok=True)
        (kit / folder.name).symlink_to(folder)
    monkeypatch.setenv("CHARTCITE_CACHE", str(cache_folder()))  # restored afterwards
    assert cli("models", "fetch", "--pipeline", "default", "--to", kit).exit_code == 0

    run = answer(shutil.move(kit, tmp_path / "carried"))
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout.splitlines()[0])["status"] == "answered"
