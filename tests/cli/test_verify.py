import logging
import stat

import pytest

import chartcite
from chartcite.gate import Judge

SOURCE = "Metoprolol 25 mg BID was started. R knee is swollen."
TRUE = {"id": "true", "source": SOURCE, "text": "Metoprolol 25 mg twice daily was started [1]."}


@pytest.fixture
def verify(cli, write_jsonl, tmp_path):
    out = tmp_path / "out.jsonl"
    return lambda *rows, options=(): (cli("verify", write_jsonl("claims.jsonl", *rows), "-o", out, *options), out)


def test_each_text_is_supported_repaired_or_refused(verify, read_jsonl):
    wrong = "Her right knee is swollen.\n\nMetoprolol 50 mg twice daily was started."
    run, out = verify(
        TRUE,
        {"id": "wrong", "source": SOURCE.split(". "), "text": wrong},
        {"id": "invented", "source": SOURCE, "text": "She is due for a colonoscopy in the spring."},
    )
    true, repaired, invented = read_jsonl(out)
    assert (run.exit_code, stat.S_IMODE(out.stat().st_mode)) == (0, 0o600)
    assert (true["id"], true["supported"], true["corrected"]) == ("true", True, TRUE["text"])
    assert (repaired["supported"], repaired["corrected"]) == (False, wrong.replace("50", "25"))
    [[], [problem]] = [sentence["problems"] for sentence in repaired["sentences"]]
    assert wrong[problem["start"] : problem["end"]] == problem["words"] == "50 mg"
    assert (invented["supported"], invented["corrected"]) == (False, None)
    assert "3 texts: 1 supported, 1 corrected, 1 unsupported, 0 error." in run.stderr


def test_a_bad_line_is_an_error_on_that_line(verify, read_jsonl):
    bad = [
        "{secret",
        {"id": "a", "text": "secret"},
        {"id": "b", "source": [{}], "text": "secret"},
        {**TRUE, "text": " "},
    ]
    run, out = verify(*bad, TRUE, options=["--corrector", "none"])
    results = read_jsonl(out)
    assert run.exit_code == 1 and "secret" not in run.output
    assert [result["error"][:20] for result in results[:4]] == [f"claims.jsonl line {line}:" for line in (1, 2, 3, 4)]
    assert [result["supported"] for result in results] == [False] * 4 + [True]


def test_a_failure_costs_one_text_and_leaks_nothing(verify, read_jsonl, monkeypatch, caplog):
    examine = Judge.examine

    def choking(self, claims):
        if any("secret" in text for text, _ in claims):
            logging.getLogger("library").error("secret")
            raise ValueError("secret")
        return examine(self, claims)

    monkeypatch.setattr(Judge, "examine", choking)
    run, out = verify({**TRUE, "text": "A secret."}, TRUE, options=["--corrector", "none"])
    assert [bool(result["error"]) for result in read_jsonl(out)] == [True, False]
    assert "secret" not in run.output + caplog.text + out.read_text()


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [([], [], "is empty"), (["a,b"], [], "not valid JSON"), ([TRUE], ["--threshold", "7"], "between 0 and 1")],
)
def test_unusable_input_writes_nothing(verify, rows, options, cause):
    run, out = verify(*rows, options=options)
    assert (run.exit_code, out.exists()) == (2, False) and cause in run.stderr


def test_only_its_own_output_is_replaced_unasked(verify, tmp_path):
    (tmp_path / "out.jsonl").write_text('{"id": "precious"}\n')
    runs = [verify(TRUE, options=["--corrector", "none", *extra])[0] for extra in ([], ["--overwrite"], [])]
    assert [run.exit_code for run in runs] == [2, 0, 0]


def test_python_gives_the_same_record():
    assert chartcite.verify([SOURCE], "Her left knee is swollen.")["corrected"] == "Her right knee is swollen."
    with pytest.raises(chartcite.ChartciteError, match="source"):
        chartcite.verify("", "Her knee is swollen.")
