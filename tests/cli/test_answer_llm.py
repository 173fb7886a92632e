"""The `llm` preset through the command line. Every address in here is a server or a port that the test holds."""

import json
import socket

import pytest
from chat_servers import Fault, GeminiServer, LocalServer
from smol_server import smol_server

from chartcite.pipelines import network_guard
from chartcite.runtime import local_chat

NOTE = "Aspirin was stopped because of bleeding."
CHECKED = {"quoted", "edited", "supported", "corrected"}


@pytest.fixture
def answer(cli, write_jsonl, read_jsonl, tmp_path):
    def run(*settings, options=(), count=1):
        rows = [{"id": f"m{at}", "message": "Why was my aspirin stopped?", "note": NOTE} for at in range(count)]
        sets = [part for setting in settings for part in ("--set", f"writer.{setting}")]
        out = tmp_path / "out.jsonl"
        done = cli("answer", write_jsonl("inbox.jsonl", *rows), "--pipeline", "llm", "-o", out, *sets, *options)
        return done, read_jsonl(out) if out.exists() else []

    return run


def test_a_true_sentence_passes_the_gate(answer):
    with LocalServer(lambda _: "The aspirin was stopped because of bleeding. [1]") as server:
        _, [result] = answer(f"generator.url={server.url}")
    assert [(item["check"], item["citations"]) for item in result["sentences"]] == [("supported", ["1"])]


@pytest.mark.parametrize("mark", ["[1]", "[7]", ""])
def test_a_false_claim_never_stands_whatever_it_cites(answer, mark):
    with LocalServer(lambda _: f"The patient should take 900 mg of warfarin. {mark}") as server:
        _, [result] = answer(f"generator.url={server.url}")
    assert "warfarin" not in result["answer"] and "bleeding" in result["answer"]
    assert {item["check"] for item in result["sentences"]} <= CHECKED


def test_gemini_takes_the_local_models_place(answer):
    with GeminiServer(lambda _: Fault.PROMPT_BLOCKED) as server:
        settings = f"generator.type={server.settings['type']}", "generator.model=gemini-mock"
        done, [result] = answer(*settings, options=["--allow-remote"])
    assert (done.exit_code, len(server.prompts), result["status"]) == (0, 1, "answered")
    assert "chat_fallback: empty reply" in result["flags"]


def test_no_key_address_or_proxy_comes_from_the_environment(answer, monkeypatch):
    with (
        LocalServer(lambda _: "Elsewhere.") as other,
        LocalServer(lambda _: f"{NOTE} [1]") as server,
        monkeypatch.context() as patch,
    ):
        for name in ("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            patch.setenv(name, other.url)
        for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
            patch.setenv(name, "made-up-hosted")
        patch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: hosted\nAuthorization: Bearer hosted")
        answer(f"generator.url={server.url}", options=["--allow-remote"])
    assert (len(server.requests), other.requests) == (1, [])
    assert "hosted" not in str(server.requests[0][0])


def test_a_server_that_is_not_running_gives_one_message(answer):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        done, results = answer(f"generator.url=http://127.0.0.1:{held.getsockname()[1]}/v1", count=5)
    assert (done.exit_code, results) == (2, [])
    assert done.stderr.count("No chat server is running") == 1


def test_another_machine_gets_nothing_until_it_is_allowed(answer, monkeypatch):
    # The mock plays the other machine, so that a broken guard could reach nothing else.
    monkeypatch.setattr(network_guard, "_is_loopback", lambda _: False)
    monkeypatch.setattr(local_chat, "_is_here", lambda _: False)
    with LocalServer(lambda _: f"{NOTE} [1]") as server:
        done, results = answer(f"generator.url={server.url}", count=3)
        assert (done.exit_code, results, server.requests) == (2, [], [])
        assert done.stderr.count("add --allow-remote") == 1
        done, results = answer(f"generator.url={server.url}", options=["--allow-remote", "--overwrite"], count=3)
    assert (done.exit_code, len(server.requests), len(results)) == (0, 3, 3)


def test_a_real_local_server(answer, tmp_path):
    with smol_server(tmp_path / "server.log") as (url, model):
        server = f"generator.url={url}", f"generator.model={model}", "timeout=600"
        _, [whole] = answer(*server, "generator.max_tokens=80")
        _, [cut] = answer(*server, "generator.max_tokens=2", options=["--overwrite"])
    assert "chat_fallback" not in json.dumps(whole["flags"])
    assert "chat_fallback: cut short" in cut["flags"]
    for result in (whole, cut):
        assert "bleeding" in result["answer"]
        assert all(item["check"] in CHECKED and item["citations"] == ["1"] for item in result["sentences"])
