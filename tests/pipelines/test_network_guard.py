"""Remote addresses appear here only in simulated audit events, so a broken guard would still send nothing."""

import socket
import subprocess
import sys
import threading

import pytest
from user_stages import scripted_pipeline

from chartcite.pipelines import run_cases
from chartcite.pipelines.network_guard import RemoteRefusedError, local_only

REMOTE = ("192.0.2.1", 443)


@pytest.fixture
def error_of(tmp_path, make_case):
    """The error of a case whose stage does `action`."""

    def run(action, prepare=lambda: None, **options):
        pipeline = scripted_pipeline(tmp_path, lambda cases: (action(), cases)[1])
        pipeline.stages["step1"].prepare = prepare
        return next(run_cases(pipeline, [make_case()], **options)).error

    return run


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


def simulate(event="socket.connect", address=REMOTE):
    with socket.socket() as unused:
        sys.audit(event, unused, address)


@pytest.mark.parametrize(
    "action",
    [
        simulate,
        lambda: simulate("socket.sendto"),
        lambda: simulate("socket.sendmsg"),
        lambda: simulate(address=("::ffff:192.0.2.1", 443, 0, 0)),
        lambda: simulate(address=("localhost.example.invalid", 443)),
        lambda: sys.audit("socket.getaddrinfo", "example.invalid", 443, 0, 0, 0),
        lambda: sys.audit("socket.gethostbyname", "example.invalid"),
        lambda: sys.audit("socket.getnameinfo", REMOTE),
        lambda: subprocess.run([sys.executable, "-c", ""], check=True),
    ],
)
def test_a_stage_cannot_leave_the_machine_unless_allowed(error_of, action):
    assert "--allow-remote" in error_of(action)
    assert error_of(action, allow_remote=True) is None
    action()  # The host program is free again afterwards.


def test_a_host_name_is_refused_before_it_is_resolved():
    with local_only(), socket.socket() as client, pytest.raises(RemoteRefusedError):
        client.connect(("é..invalid", 80))  # Cannot be encoded, so it could never be looked up.


def test_a_stage_may_use_loopback(error_of, server):
    assert error_of(lambda: socket.create_connection(server.getsockname()).close()) is None


def test_a_proxy_on_loopback_counts_as_remote(error_of, server, monkeypatch):
    monkeypatch.setenv("https_proxy", f"http://localhost:{server.getsockname()[1]}")
    assert "--allow-remote" in error_of(lambda: socket.create_connection(server.getsockname()).close())


def test_a_connection_made_while_loading_is_allowed_and_then_cut(error_of, server, monkeypatch):
    monkeypatch.setenv("https_proxy", f"localhost:{server.getsockname()[1]}")
    opened = []

    def prepare():
        if not opened:
            opened.append(socket.create_connection(server.getsockname()))

    assert error_of(lambda: opened[0].sendall(b"patient text"), prepare)
    with opened[0], server.accept()[0] as received:
        assert received.recv(100) == b""


def test_a_thread_that_a_stage_started_stays_confined_after_the_run(error_of):
    ended, refused = threading.Event(), []

    def late():
        ended.wait()
        try:
            simulate()
        except RemoteRefusedError:
            refused.append(True)

    thread = threading.Thread(target=late, daemon=True)
    assert error_of(thread.start) is None
    ended.set()
    thread.join()
    assert refused
