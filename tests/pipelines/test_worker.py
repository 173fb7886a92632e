import logging
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from chartcite import Answerer, ChartciteError
from chartcite.pipelines.worker import Worker

EVALUATOR = partial(partial, eval)
PID = "__import__('os').getpid()"


def test_the_host_logs_and_starts_programs_all_the_while_that_an_answer_is_made(caplog):
    logged = 0
    with ThreadPoolExecutor() as threads:
        answerer = Answerer("quote")
        answer = threads.submit(answerer.ask, "Why was my aspirin stopped?", "Aspirin was stopped for bleeding.")
        while not answer.done():
            logging.getLogger("host").warning("Still here.")
            subprocess.run(["sleep", "0.005"], check=True)
            logged += 1
    assert "bleeding" in answer.result()["answer"]
    assert len(caplog.records) == logged > 0


def test_a_bad_pipeline_is_refused_when_the_answerer_is_made():
    with pytest.raises(ChartciteError, match="quote"):
        Answerer("quoet")


def test_threads_get_their_own_results_whatever_the_worker_prints():
    worker = Worker(EVALUATOR)
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(worker, [f"print('x', flush=True) or {at}" for at in range(40)])) == list(range(40))


def test_a_failure_is_told_without_its_text_and_a_lost_worker_is_replaced():
    worker = Worker(EVALUATOR)
    first = worker(PID)
    with pytest.raises(ChartciteError, match=r"^Unexpected ValueError\.$"):
        worker("int('Ada has asthma')")
    assert worker(PID) == first
    with pytest.raises(ChartciteError, match="worker process ended"):
        worker("__import__('os')._exit(1)")
    assert worker(PID) not in (first, os.getpid())


def test_the_late_result_of_an_interrupted_call_reaches_no_other_call():
    worker = Worker(EVALUATOR)
    with pytest.raises(KeyboardInterrupt):
        worker(f"__import__('os').kill({os.getpid()}, {signal.SIGINT.value}) or __import__('time').sleep(5) or 'late'")
    assert worker("'own'") == "own"


def test_a_forked_host_gets_a_worker_of_its_own():
    program = f"""
import os
from functools import partial
from chartcite.pipelines.worker import Worker

worker = Worker(partial(partial, eval))
first = worker({PID!r})
if not os.fork():
    raise SystemExit(worker({PID!r}) == first)
assert (os.wait()[1], worker({PID!r})) == (0, first)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
