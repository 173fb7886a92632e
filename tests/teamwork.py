"""Stores filled with finished cases, and servers over them."""

import contextlib
import re
import subprocess
import sys
import threading

import uvicorn
from finished import STAMP

from chartcite.data.inbox import Asked
from chartcite.data.records import Case
from chartcite.data.results import result_of
from chartcite.server.app import listen
from chartcite.store import deciding, filing
from chartcite.store.database import Store


def file_cases(store, *cases):
    """Files those that are due, as `answer` does, and returns their numbers."""
    read = [(Asked(Case(case.message)), case) for case in cases]
    return [filing.file(store, one, result_of(one.case, STAMP)) for one in filing.due(store, read, [], False)]


def store_of(folder, *cases):
    store = Store(folder / "inbox.db", create=True)
    with store.transaction():
        file_cases(store, *cases)
    return store


def decide(store, number, verdict="approved", text=None, who="Ana", **others):
    row = deciding.stored(store, number)
    return deciding.decide(store, number, who, row["version"], verdict, text or row["reply"], **others)


def state(store, number):
    row = deciding.stored(store, number)
    return row["verdict"], row["reply"], row["reviewer"]


@contextlib.contextmanager
def serving(app):
    """On a thread of this process. Gives its address."""
    with listen(0) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off", ws="none"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@contextlib.contextmanager
def serve_command(store, port=0):
    """The real command, which is killed at the end. Gives its process and the first link that it prints."""
    program = [sys.executable, "-c", "from chartcite.cli import main; main()"]
    arguments = ["serve", store.path, "--port", str(port), "--pipeline", "quote"]
    with subprocess.Popen(
        [*program, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            yield server, re.search(r"http://\S*[^.\s]", server.stdout.readline())[0]
        finally:
            server.kill()
