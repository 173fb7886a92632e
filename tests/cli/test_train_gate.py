import json

BASE = "cross-encoder/nli-deberta-v3-xsmall"


def rows(*organs):
    for organ in organs:
        source = f"The scan showed a cyst in the {organ}."
        yield {"source": source, "text": f"There is a cyst in the {organ}.", "label": "supported"}
        yield {"source": source, "text": f"The {organ} has no cyst.", "label": "contradicted"}


def test_a_trained_gate_serves_verify(cli, write_jsonl, read_jsonl, tmp_path):
    model, out = tmp_path / "gate", tmp_path / "out.jsonl"
    claims = write_jsonl("claims.jsonl", *rows("liver", "kidney", "spleen", "lung", "brain", "skin"))
    assert cli("train", "gate", claims, "--base", BASE, "-o", model).exit_code == 0
    assert json.loads((model / "model.json").read_text())["weights"]["entailed"] > 0
    assert cli("verify", write_jsonl("new.jsonl", *rows("ovary")), "--model", model, "-o", out).exit_code == 0
    true, false = read_jsonl(out)
    assert true["score"] > 0.5 > false["score"]


def test_an_unknown_label_is_refused(cli, write_jsonl, tmp_path):
    claims = write_jsonl("claims.jsonl", {"source": "a", "text": "b", "label": "maybe"})
    run = cli("train", "gate", claims, "-o", tmp_path / "gate")
    assert run.exit_code == 2 and "claims.jsonl line 1" in run.stderr
