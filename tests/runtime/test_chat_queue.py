import json
import threading

import pytest
from chat_servers import WAIT_SECONDS, Fault, GeminiServer, LocalServer

from chartcite.runtime import chat_queue
from chartcite.runtime.chat import ChatRequest
from chartcite.runtime.chat_queue import FAILURES_BEFORE_REST, ChatQueue

services = pytest.mark.parametrize("service", [GeminiServer, LocalServer])


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(chat_queue, "FIRST_WAIT", 0.001)


def ask_all(server, count=1, concurrency=1, timeout=60, retries=2):
    requests = [ChatRequest("Echo.", number) for number in range(count)]
    return ChatQueue(server.generator(), concurrency, timeout, retries).ask_all(requests)


def test_requests_run_together_up_to_the_bound_and_replies_keep_their_order():
    together, open_now, counts = threading.Barrier(3, timeout=30), set(), []

    def reply(prompt):
        open_now.add(prompt.user)
        together.wait()
        counts.append(len(open_now))
        together.wait()
        open_now.remove(prompt.user)
        return prompt.user

    with LocalServer(reply) as server:
        replies = ask_all(server, count=9, concurrency=3)
    assert [json.loads(reply.text) for reply in replies] == list(range(9))
    assert max(counts) == 3


@services
def test_rate_limits_and_overloads_are_retried(service):
    script = iter([Fault.RATE_LIMITED, Fault.OVERLOADED, "Done."])
    with service(lambda _: next(script)) as server:
        assert ask_all(server)[0].text == "Done."


@services
@pytest.mark.parametrize(("fault", "calls"), [(Fault.RATE_LIMITED, 3), (Fault.BAD_REQUEST, 1), (Fault.BLOCKED, 1)])
def test_only_passing_faults_are_retried_and_only_so_often(service, fault, calls):
    with service(lambda _: fault) as server:
        assert ask_all(server)[0].failure
    assert len(server.prompts) == calls


@services
def test_a_service_is_not_asked_again_sooner_than_it_said(service):
    with service(lambda _: Fault.TOLD_TO_WAIT) as server:
        [reply] = ask_all(server)
    assert (reply.failure, reply.retry_after, len(server.prompts)) == ("HTTP 429", WAIT_SECONDS, 1)


def test_calls_that_timed_out_still_count_towards_the_bound():
    with LocalServer(lambda _: Fault.SILENT) as server:
        replies = ask_all(server, count=8, concurrency=2, timeout=0.3)
    assert len(server.prompts) <= 2
    assert all("timed out" in reply.failure for reply in replies)
    assert replies[-1].failure.startswith("not asked")


def test_a_failing_service_is_rested_and_then_asked_again(monkeypatch):
    script = iter([Fault.OVERLOADED] * FAILURES_BEFORE_REST + ["Back."])
    with LocalServer(lambda _: next(script)) as server:
        queue, request = ChatQueue(server.generator(), 1, 60, 0), ChatRequest("Echo.", 1)
        assert queue.ask_all([request] * 20)[-1].failure == "not asked, after repeated failures (HTTP 503)"
        monkeypatch.setattr(queue, "_rest_ends", 0)
        assert queue.ask_all([request])[0].text == "Back."
