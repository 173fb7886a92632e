"""Sends many chat requests at once, within a bound, and stops asking a service that keeps failing."""

import random
import re
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from chartcite.runtime.chat import (
    NO_CONNECTION,
    POLL_SECONDS,
    REMOTE_REFUSED,
    TIMED_OUT,
    ChatReply,
    ChatRequest,
    send,
    within,
)

FIRST_WAIT = 1.0
FAILURES_BEFORE_REST = 4
REST_SECONDS = 60.0
_WORTH_RETRYING = re.compile(r"HTTP (408|409|429|5\d\d)")
_SERVICE_FAULT = re.compile(rf"{TIMED_OUT}|{NO_CONNECTION}|HTTP (40[13489]|429|5\d\d)")
"""Failures that the next request would meet too, unlike a blocked reply or a prompt that is too long."""


class ChatQueue:
    """At most `concurrency` calls are open. A request, with its `retries`, gets `timeout` seconds."""

    def __init__(self, generator: Any, concurrency: int, timeout: float, retries: int) -> None:
        self._generator = generator
        self._concurrency = concurrency
        self._timeout = timeout
        self._retries = retries
        self._open_calls = threading.Semaphore(concurrency)
        self._lock = threading.Lock()
        self._faults: list[str] = []
        self._rest_ends = 0.0

    def ask_all(self, requests: Sequence[ChatRequest]) -> list[ChatReply]:
        """One reply for each request, in order."""
        refused, abandoned = threading.Event(), threading.Event()

        def ask(request: ChatRequest) -> ChatReply:
            reply = ChatReply(failure=REMOTE_REFUSED) if refused.is_set() else self._ask(request, abandoned)
            if reply.failure == REMOTE_REFUSED:
                refused.set()
            return reply

        with ThreadPoolExecutor(self._concurrency) as pool:
            try:
                return list(pool.map(ask, requests))
            finally:
                abandoned.set()  # After Ctrl-C, the pool must not sit out the time-outs.

    def _ask(self, request: ChatRequest, abandoned: threading.Event) -> ChatReply:
        with self._lock:
            if self._faults and time.monotonic() < self._rest_ends:
                return ChatReply(failure=f"not asked, after repeated failures ({self._faults[-1]})")
        deadline = time.monotonic() + self._timeout
        for attempt in range(self._retries + 1):
            reply = self._attempt(request, deadline, abandoned)
            wait = max(reply.retry_after, FIRST_WAIT * 2**attempt) * random.uniform(1, 1.25)
            may_retry = attempt < self._retries and time.monotonic() + wait < deadline
            if not (may_retry and _WORTH_RETRYING.fullmatch(reply.failure or "")) or abandoned.wait(wait):
                break
        self._note(reply)
        return reply

    def _attempt(self, request: ChatRequest, deadline: float, abandoned: threading.Event) -> ChatReply:
        """A call that timed out keeps its place among the open calls until it really ends."""
        while not self._open_calls.acquire(timeout=POLL_SECONDS):
            if abandoned.is_set() or time.monotonic() > deadline:
                return ChatReply(failure=TIMED_OUT)

        def call() -> ChatReply:
            try:
                return send(self._generator, request)
            finally:
                self._open_calls.release()

        return within(deadline - time.monotonic(), call, abandoned)

    def _note(self, reply: ChatReply) -> None:
        with self._lock:
            if reply.failure and _SERVICE_FAULT.fullmatch(reply.failure):
                self._faults = [*self._faults, reply.failure][-FAILURES_BEFORE_REST:]
                if len(self._faults) == FAILURES_BEFORE_REST:
                    self._rest_ends = time.monotonic() + REST_SECONDS
            else:
                self._faults, self._rest_ends = [], 0.0
