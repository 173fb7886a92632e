"""Times `chartcite serve` with 20 reviewers on made-up messages: python benchmarks/team.py [MESSAGES] [STORE.db]

A STORE is kept, and used again if it exists. The reviewers make the page's requests from this same machine.
"""

import http.client
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
from outputs import STAMP, made_up
from speed import CHARTCITE

from chartcite.data.inbox import Asked
from chartcite.data.records import TOPICS, Case
from chartcite.data.results import result_of
from chartcite.store import access, deciding, filing
from chartcite.store.database import Store

NAMES = [f"Nurse {at}" for at in range(20)]
VERDICTS = ["approved"] * 5 + ["rejected", "phoned", "passed"]
FILTERS = [{}, {"state": "open"}, {"state": "urgent"}, {"state": "error"}, {"topic": "refill"}, {"reviewer": NAMES[3]}]


def fill(store: Store, count: int) -> None:
    """The older nine tenths are decided."""
    chance, start = random.Random(0), time.process_time()
    for first in range(0, count, 1000):
        with store.transaction():
            for at in range(first, min(count, first + 1000)):
                case = replace(made_up(at), topic=chance.choice(TOPICS), urgent=chance.random() < 0.02)
                [due] = filing.plan(store, [(Asked(Case(case.message)), case)])
                number = filing.file(store, due, result_of(case, STAMP))
                if at < 0.9 * count:
                    deciding.decide(store, number, chance.choice(NAMES), 1, chance.choice(VERDICTS), case.answer, "")
    print(f"filled in {time.process_time() - start:.0f} s of CPU; {store.path.stat().st_size / 1e6:.0f} MB")


def review(port: int, token: str, seat: int, pause: float, until: float, times: dict[str, list[float]]) -> None:
    """Lists, opens, edits three times and decides, with a pause of about `pause` seconds before each step."""
    chance, server = random.Random(seat), http.client.HTTPConnection("127.0.0.1", port)
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def ask(name: str, path: str, body: dict | None = None) -> dict:
        time.sleep(chance.uniform(0, 2 * pause))
        start = time.perf_counter()
        server.request("GET" if body is None else "POST", f"/api/{path}", body and json.dumps(body), headers)
        response = server.getresponse()
        content = response.read()
        times[name].append(1000 * (time.perf_counter() - start))
        assert response.status == 200, content
        return json.loads(content)

    after, own = -1, []
    while time.time() < until:
        ask("queue", "search", {"limit": 50} | chance.choice(FILTERS))
        if chance.random() < 0.2:
            ask("search", "search", {"words": chance.choice([f"p{chance.randrange(9999)}", "aspirin stop"])})
        while not own:
            page = ask("queue", f"messages?state=open&after={after}")
            after, own = page["next"], [row["number"] for row in page["messages"] if row["number"] % len(NAMES) == seat]
        number = own.pop()
        ask("presence", "presence", {"tab": "1", "number": number})
        version = ask("open", f"messages/{number}")["version"]
        for at, verdict in enumerate(["open", "open", "open", "approved"]):
            body = {"version": version, "verdict": verdict, "text": "Aspirin was stopped. " * (10 + at)}
            version = ask("edit" if verdict == "open" else "decision", f"messages/{number}/decision", body)["version"]


def main(count: int, path: Path) -> None:
    is_new, store = not path.exists(), Store(path, create=True)
    if is_new:
        fill(store, count)
    tokens = [access.issue(store, "token", name) for name in NAMES]
    with subprocess.Popen([CHARTCITE, "serve", path, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
            for pause, seconds in ((0.5, 60), (0, 10)):
                times, until = defaultdict(list), time.time() + seconds
                with ThreadPoolExecutor(len(NAMES)) as threads:
                    runs = [
                        threads.submit(review, port, token, at, pause, until, times) for at, token in enumerate(tokens)
                    ]
                for run in runs:
                    run.result()
                rate = sum(map(len, times.values())) / (time.time() - until + seconds)
                print(f"\npause {pause} s: {rate:.0f} requests a second, load {os.getloadavg()[0]:.1f}")
                for name, own in times.items():
                    print(
                        "{:9}{:6} requests, median {:4.0f} ms, p95 {:4.0f} ms".format(
                            name, len(own), *np.percentile(own, [50, 95])
                        )
                    )
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if sys.argv[1:] else 100_000, Path(sys.argv[2] if sys.argv[2:] else f"{folder}/inbox.db"))
