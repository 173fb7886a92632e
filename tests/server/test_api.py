import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from finished import ANSWER, answered, quoting, urgent
from teamwork import serve_command, serving, state, store_of

from chartcite.server.app import application
from chartcite.server.bodies import BODY_BYTES
from chartcite.store import access

QUESTION = {
    "message": "Why was my aspirin stopped?",
    "note": "Aspirin was stopped because of bleeding. Diet is regular.",
}
PASSWORD = "correct horse"


class BrokenAnswerer:
    def answer(self, cases):
        raise ValueError(cases[0].message.message)


@pytest.fixture
def store(tmp_path):
    cases = (
        answered(topic="medication"),
        urgent(),
        answered("m3", "José O’Brien asks about 0042.", "p2", topic="refill"),
    )
    return store_of(tmp_path, *cases)


@pytest.fixture
def client(store):
    """With no credentials. Its server stands behind the proxy clinic.example."""
    app = application(store, BrokenAnswerer(), ["clinic.example"], "X-Remote-User")
    with serving(app) as url, httpx.Client(base_url=url, trust_env=False) as client:
        yield client


def as_(name):
    return {"X-Remote-User": name}


def decision(client, name, number=1, **fields):
    body = {"version": 1, "verdict": "approved", "text": ANSWER} | fields
    return client.post(f"/api/messages/{number}/decision", json=body, headers=as_(name))


def test_every_api_path_needs_a_sign_in_or_a_token(client, store):
    described = client.get("/openapi.json").json()
    paths = [path.replace("{number}", "1") for path in described["paths"]]
    assert {"/api/messages", "/api/answer", "/api/verify", "/api/messages/1/decision"} <= set(paths)
    assert set(re.findall(r'schemas/(\w+)"', json.dumps(described))) <= set(described["components"]["schemas"])
    session = access.issue(store, "session", "Ana")
    wrong = [
        {},
        {"Authorization": "Bearer"},
        {"Authorization": f"Bearer {session}"},
        [*as_("A").items(), *as_("B").items()],
    ]
    statuses = {
        client.request(method, path, headers=headers).status_code
        for path in [*paths, "/api", "/api/", "/api/presence", "/api/nothing", "/%61pi/messages"]
        for method in ("GET", "POST")
        for headers in wrong
    }
    assert (statuses, client.get("/").headers["location"]) == ({401}, "sign-in")
    allowed = client.get("/api/messages", headers={"Authorization": f"Bearer {access.issue(store, 'token', 'portal')}"})
    assert (allowed.status_code, allowed.headers["cache-control"]) == (200, "no-store")


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "evil.example"}, 400),
        ({"Host": "localhost.evil.example:80"}, 400),
        ({"Origin": "https://evil.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Content-Type": "text/plain"}, 422),
        ({"Host": "clinic.example", "Origin": "https://clinic.example", "Sec-Fetch-Site": "same-origin"}, 200),
    ],
)
def test_foreign_hosts_and_other_sites_decide_nothing(client, store, headers, status):
    client.headers.update(headers)
    assert decision(client, "Ana").status_code == status
    assert state(store, 1)[0] == ("approved" if status == 200 else "open")


def test_an_invitation_works_once_and_guessing_a_password_is_cut_short(client, store):
    def sign_in(**fields):
        return client.post("/sign-in", json={"name": "ana", "password": PASSWORD} | fields)

    secret = access.issue(store, "invitation", "Ana")
    assert sign_in(invitation=secret, password="short").status_code == 401
    assert "HttpOnly" in sign_in(invitation=secret, name="Ben").headers["set-cookie"]
    assert sign_in(invitation=secret).status_code == 401
    cookies = dict(client.cookies)
    assert client.post("/api/presence", json={"tab": "1", "number": None}).json()["you"] == "Ana"
    client.post("/api/sign-out")
    client.cookies.update(cookies)
    assert client.get("/api/messages").status_code == 401
    client.cookies.clear()
    assert (sign_in().status_code, client.get("/api/messages").status_code) == (200, 200)
    store.run("UPDATE secrets SET expires=1 WHERE kind='session'")
    assert client.get("/api/messages").status_code == 401
    assert [sign_in(password="guess").status_code for _ in range(5)] + [sign_in().status_code] == [401] * 5 + [429]


def test_the_queue_filters_searches_and_logs_who_saw_what(client, store):
    def ids(**query):
        found = client.post("/api/search", json=query, headers=as_("Ana")).json()
        return [message["id"] for message in found["messages"]]

    decision(client, "Ben")
    assert [ids(topic="refill"), ids(reviewer="Ben"), ids(state="urgent"), ids()] == [
        ["m3"],
        ["m1"],
        ["u1"],
        ["u1", "m3", "m1"],
    ]
    assert [ids(words=words) for words in ("jose obri", "42", "p2", '" OR (*')] == [["m3"], ["m3"], ["m3"], []]
    message = client.get("/api/messages/1", headers=as_("Ana")).json()
    assert ([other["id"] for other in message["others"]], message["uses"]) == (["u1"], {"1": "kept", "2": "kept"})
    log = [tuple(row) for row in store.run("SELECT who, action, message FROM log WHERE action != 'added'")]
    assert log == [("Ben", "approved", 1), *(("Ana", "listed", number) for number in (3, 1, 2)), ("Ana", "opened", 1)]


def test_of_many_decisions_at_once_one_stands_and_may_be_sent_again(client, store):
    with ThreadPoolExecutor(8) as threads:
        statuses = list(threads.map(lambda at: decision(client, f"N{at}", text=f"By {at}.").status_code, range(8)))
    winner = statuses.index(200)
    assert (sorted(statuses), state(store, 1)) == ([200, *[409] * 7], ("approved", f"By {winner}.", f"N{winner}"))
    assert decision(client, f"N{winner}", text=f"By {winner}.").json()["version"] == 2
    assert "Reopen it first" in decision(client, "Ben", version=2).json()["detail"]
    assert decision(client, "Ben", version=2, verdict="open", text=f"By {winner}.").status_code == 200
    assert decision(client, "Ben", version=3).status_code == 200
    assert client.get("/api/messages/1", headers=as_("Ben")).json()["earlier"] == [f"By {winner}."]


def test_bad_requests_are_refused_with_their_cause_and_no_text_is_logged(client, store, capfd):
    client.headers.update(as_("Ana"))
    bad = [{"text": " "}, {"verdict": "rejected"}, {"verdict": "sent"}, {"text": "x" * 100_001}, {"verdit": "open"}]
    assert {decision(client, "Ana", **fields).status_code for fields in bad} == {422}
    assert [decision(client, "Ana", number).status_code for number in (9, 10**30)] == [404, 422]
    strangers = {"message": "Why?", "patient_id": "a", "notes": [{"text": "Ada", "patient_id": "b"}]}
    for body in (json.dumps(strangers), '{"message": "Ada"}', '{"message": "Ada \\ud800", "note": "x"}', "{Ada"):
        refusal = client.post("/api/answer", content=body, headers={"Content-Type": "application/json"})
        assert (refusal.status_code, "Ada" in refusal.text) == (422, False)
    for content in (b" " * (BODY_BYTES + 1), iter([b" " * BODY_BYTES, b" "])):
        assert client.post("/api/verify", content=content).status_code == 413
    failure = client.post("/api/answer", json=QUESTION)
    client.get("/")  # By when the failure has been told.
    said = "".join(capfd.readouterr())
    assert (failure.status_code, "aspirin" in failure.text) == (500, False)
    assert said == "Unexpected ValueError. Serve with --debug for the traceback.\n"
    assert state(store, 1)[0] == "open"


def test_the_command_answers_verifies_and_queues_with_real_models(tmp_path):
    store = store_of(tmp_path, quoting("Hello."))
    token = {"Authorization": f"Bearer {access.issue(store, 'token', 'portal')}"}
    with serve_command(store) as (server, link), httpx.Client(timeout=300, trust_env=False) as client:
        client.base_url = link.partition("/sign-in")[0]
        assert client.get("/api/messages", headers=as_("Ana")).status_code == 401  # No header is trusted unasked.
        client.headers.update(token)
        assert "bleeding" in client.post("/api/answer", json=QUESTION).json()["answer"]
        added = [client.post("/api/messages", json=QUESTION | {"id": "m2"}).json() for _ in range(2)]
        assert [(one["number"], one["version"], one["status"]) for one in added] == [(2, 1, "answered")] * 2
        claim = {"id": "c1", "source": "R knee is swollen.", "text": "Her left knee is swollen."}
        verdict = client.post("/api/verify", json=claim).json()
        assert (verdict["id"], verdict["supported"]) == ("c1", False)
        edit = client.get("/api/messages/2").json()["reply"] + "\nTake 50 mg of warfarin."
        hints = client.post("/api/messages/2/check", json={"text": edit}).json()
        assert [(hint["text"], hint["supported"]) for hint in hints] == [("Take 50 mg of warfarin.", False)]
        server.kill()
        assert not re.search("spirin|knee|warfarin", server.stdout.read())  # It ends only when the workers have.
