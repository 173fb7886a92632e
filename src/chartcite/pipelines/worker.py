"""Keeps models warm in a process of their own, so that the privacy limits never touch the program that asks.

`multiprocessing` would run the host's main module again, or fork its threads. This starts a plain interpreter.
"""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

from chartcite.errors import ChartciteError

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


class Worker(Generic[Arguments, Returned]):
    """Stands for the function that `build` makes in another process. Calls take turns. A lost one is replaced."""

    def __init__(self, build: Callable[[], Callable[Arguments, Returned]]) -> None:
        self._build, self._folder, self._turn = build, Path.cwd(), threading.Lock()
        self._start()

    def __call__(self, *arguments: Arguments.args, **named: Arguments.kwargs) -> Returned:
        with self._turn:
            # After a fork the pipes are shared, and one patient's result could reach the other process.
            if self._owner != os.getpid() or self._process.poll() is not None:
                self._start()
            result: Returned = self._exchange((arguments, named))
            return result

    def _start(self) -> None:
        self._owner = os.getpid()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self._folder,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._stop = weakref.finalize(self, _stop, self._process, self._owner)
        try:
            self._exchange(self._build)
        except ChartciteError:
            self._stop()
            raise

    def _exchange(self, request: object) -> Any:
        assert self._process.stdin and self._process.stdout
        sent = pickle.dumps(request)
        try:
            self._process.stdin.write(sent)
            self._process.stdin.flush()
            problem, result = pickle.load(self._process.stdout)
        except BaseException as error:
            self._stop()  # Or its late answer would be taken for the next call's.
            if isinstance(error, EOFError | BrokenPipeError | pickle.UnpicklingError):
                raise ChartciteError("The worker process ended, perhaps for lack of memory. Try again.") from None
            raise
        if problem:
            raise ChartciteError(problem)
        return result


def _stop(process: "subprocess.Popen[bytes]", owner: int) -> None:
    if owner == os.getpid():
        with contextlib.suppress(OSError), process:
            process.kill()


def _serve() -> None:
    """Until the host closes the pipe, as it also does by dying."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a stage prints must not enter the replies.
    work = None
    with contextlib.suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), replies:
        while True:
            request, problem, result = pickle.load(requests), None, None
            try:
                if work is None:
                    work = request()
                else:
                    result = work(*request[0], **request[1])
            except Exception as error:  # The text of any but our own may quote a note.
                problem = str(error) if isinstance(error, ChartciteError) else f"Unexpected {type(error).__name__}."
            pickle.dump((problem, result), replies)
            replies.flush()


if __name__ == "__main__":
    _serve()
