import json
from pathlib import Path

import pytest
from chat_servers import Fault, OpenAIServer

ARCHEHR = Path(__file__).parents[1] / "fixtures" / "archehr"
SOURCE, TARGET = "Aspirin was stopped. Warfarin was started for pneumonia.", "Warfarin took the place of aspirin."
TEXTS = [TARGET, "Warfarin took the place of it.", "Warfarin was given.", ""]
CASES = [{"id": at, "source": SOURCE, "target": TARGET, "prediction": text} for at, text in enumerate(TEXTS)]


@pytest.fixture
def evaluate(cli, write_jsonl, tmp_path):
    """Returns the command's result, with what it wrote as `scores`."""

    def run(cases, *options):
        output = tmp_path / "scores.json"
        result = cli("evaluate", write_jsonl("run.jsonl", *cases), *options, "-o", output)
        result.scores = json.loads(output.read_text()) if output.exists() else None
        return result

    return run


@pytest.fixture
def worse(write_jsonl):
    return write_jsonl("worse.jsonl", *({"id": case["id"], "prediction": "Nothing."} for case in reversed(CASES)))


def test_the_default_measures_run_without_wordnet_and_say_what_did_not(evaluate, monkeypatch):
    monkeypatch.setattr("chartcite.augmentation.wordnet.USUAL_FOLDERS", ())
    result = evaluate(CASES)
    assert set(result.scores["not_run"]) == {"meteor", "pico_f1", "dae", "clinical_bleurt"}
    perfect = result.scores["by_case"]["0"]
    assert [perfect[key] for key in ("rougeL", "chrf", "med_bertscore", "far")] == pytest.approx([100] * 4, abs=0.01)
    assert result.scores["measures"]["far"]["score"] == 50
    [line] = [line for line in result.stdout.splitlines() if line.startswith("bertscore")]
    assert "distilbert-base-uncased, standing in" in line
    assert "arfarin" not in result.output + json.dumps(result.scores)


def test_measures_that_need_a_target_are_listed_when_there_is_none(evaluate):
    scores = evaluate([{"source": [SOURCE, SOURCE], "prediction": TARGET}]).scores
    assert list(scores["measures"]) == ["reading_grade"]
    assert "target" in scores["not_run"]["rouge"]


def test_plug_ins_take_the_place_of_the_measures_that_are_not_included(evaluate):
    scores = evaluate(CASES, "--measure", "user_measures:dae", "--measure", "user_measures:clinical_bleurt").scores
    assert scores["not_run"] == {}
    assert scores["measures"]["user_measures:dae"]["model"] == "my-dae-checkpoint"
    assert scores["measures"]["user_measures:clinical_bleurt"]["score"] == 0.25


def test_scoring_is_guarded_unless_the_user_lifts_the_guard(evaluate):
    options = ["--measure", "user_measures:starting_a_program"]
    assert "RemoteRefusedError" in evaluate(CASES, *options).output
    assert evaluate(CASES, *options, "--allow-remote").exit_code == 0


def test_runs_are_paired_by_id(evaluate, write_jsonl):
    same = write_jsonl("same.jsonl", *reversed(CASES))
    against = evaluate(CASES, "--measure", "chrf", "--against", same).scores["measures"]["chrf"]["against"]
    assert (against["difference"], against["interval"], against["p"]) == (0, [0, 0], 1)


@pytest.mark.parametrize(("change", "cause"), [({"id": 9}, "only one of the two"), ({"target": "x"}, "another target")])
def test_runs_on_other_cases_are_not_compared(evaluate, write_jsonl, change, cause):
    other = write_jsonl("other.jsonl", CASES[0] | change, *CASES[1:])
    assert cause in evaluate(CASES, "--against", other).output


def test_measures_are_correlated_with_ratings(evaluate):
    rated = [case | {"Expert Score": 4 - case["id"]} for case in CASES]
    row = evaluate(rated, "--measure", "chrf", "--rating", "Expert Score").scores["measures"]["chrf"]
    assert row["ratings"]["Expert Score"]["spearman"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("choose", "expected"),
    [
        (lambda shown: "A", [50, 100, 0, 0]),
        (lambda shown: "A" if "Warfarin" in shown["A"] else "B" if shown["B"] else "A", [75, 75, 75, 100]),
    ],
    ids=["a judge that favours a position gives a tie", "a judge that reads the texts"],
)
def test_the_judge_is_asked_in_both_orders(evaluate, worse, tmp_path, choose, expected):
    with OpenAIServer(lambda prompt: json.dumps({"better": choose(json.loads(prompt.user))})) as server:
        result = evaluate(CASES, "--measure", "chrf", "--against", worse, "--judge", server.yaml_file(tmp_path))
    assert [result.scores["judge"][key] for key in ("score", "shown_first", "shown_second", "orders_agree")] == expected
    assert (result.exit_code, result.scores["judge"]["model"], len(server.prompts)) == (0, "mock", 8)


@pytest.mark.parametrize(("reply", "reason"), [(Fault.RATE_LIMITED, "HTTP 429"), ("Both!", "no verdict in the reply")])
def test_a_case_that_the_judge_fails_on_is_counted_and_is_no_tie(evaluate, worse, tmp_path, reply, reason):
    with OpenAIServer(lambda prompt: reply) as server:
        result = evaluate(CASES, "--measure", "chrf", "--against", worse, "--judge", server.yaml_file(tmp_path))
    assert (result.exit_code, result.scores["judge"]["score"], result.scores["judge"]["failed"]) == (
        1,
        None,
        {reason: 4},
    )
    assert "arfarin" not in result.output


def test_a_judge_behind_a_proxy_gets_nothing(evaluate, worse, tmp_path):
    with OpenAIServer(lambda prompt: '{"better": "A"}') as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("HTTP_PROXY", server.url)
        result = evaluate(CASES, "--measure", "chrf", "--against", worse, "--judge", server.yaml_file(tmp_path))
    assert (result.exit_code, server.prompts) == (2, [])
    assert "--allow-remote" in result.output


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        ({"prediction": None}, [], 'line 1: no "prediction"'),
        ({"target": ""}, [], 'line 1: no "target"'),
        ({"source": {"text": "a"}}, [], "list of texts"),
        ({"id": 1}, [], 'line 2: an earlier line has the same "id"'),
        ({"prediction": "a " * 5001}, [], "over 5,000 words"),
        ({"human": "good"}, ["--rating", "human"], "not a number"),
        ({}, ["--rating", "human"], "no rating"),
        ({}, ["--measure", "meteo"], "Did you mean 'meteor'"),
        ({}, ["--measure", "dae"], "MODULE:dae"),
        ({}, ["--measure", "pico_f1"], "train tagger"),
        ({}, ["--model", "chrf=x"], "MEASURE=NAME"),
    ],
)
def test_unusable_input_is_refused_in_one_line(evaluate, change, options, cause):
    result = evaluate([CASES[0] | change, *CASES[1:]], *options)
    assert (result.exit_code, result.output.count("\n")) == (2, 1)
    assert cause in result.output


@pytest.mark.parametrize(
    ("task", "options", "key"),
    [("2026-3", ["--measure", "chrf"], "rougeL"), ("2026-2", [], "strict_micro_f1"), ("2026-4", [], "micro_f1")],
)
def test_submissions_take_extra_measures_and_a_rival(cli, tmp_path, task, options, key):
    submission, output = ARCHEHR / "submissions" / f"{task}.json", tmp_path / "scores.json"
    labels = ["--data", ARCHEHR / "archehr-qa.xml", "--key", ARCHEHR / "archehr-qa_key.json"]
    cli("evaluate", submission, "--task", task, *labels, *options, "--against", submission, "-o", output)
    scores = json.loads(output.read_text())
    assert scores["measures"][key]["against"]["score"] == pytest.approx(scores[key])
    assert ("chrf" in scores["measures"]) == bool(options)
