import json
import random

import pytest
from tiny_bert import save_tiny_bert
from transformers import BertModel

TAGS = {"adults": "B-PAR", "children": "B-PAR", "aspirin": "B-INT", "surgery": "B-INT", "pain": "I-OUT"}
TAGS |= dict.fromkeys(["in", "for", "the"], "O")


def test_a_trained_tagger_scores_pico_f1(cli, tmp_path, write_jsonl):
    save_tiny_bert(BertModel, tmp_path / "base", TAGS)
    rng = random.Random(0)
    sentences = ["".join(f"{word} NN {TAGS[word]}\n" for word in rng.choices(list(TAGS), k=6)) for _ in range(160)]
    (tmp_path / "pico.conll").write_text("\n".join(sentences))
    options = ["--base", tmp_path / "base", "--learning-rate", 0.02, "--epochs", 5]
    trained = cli("train", "tagger", tmp_path / "pico.conll", "-o", tmp_path / "my-tagger", *options)
    assert "word micro F1: 100.0" in trained.stdout, trained.output

    past_a_window = "the " * 50 + "aspirin for children"
    pairs = write_jsonl("run.jsonl", {"target": "aspirin for pain in adults", "prediction": past_a_window})
    model = f"pico_f1={tmp_path / 'my-tagger'}"
    scored = cli("evaluate", pairs, "--measure", "pico_f1", "--model", model, "-o", tmp_path / "scores.json")
    assert json.loads((tmp_path / "scores.json").read_text())["measures"]["pico_f1"]["score"] == pytest.approx(40)
    assert "the tagger my-tagger" in scored.stdout


@pytest.mark.parametrize(("text", "cause"), [("Secret O\nSecret\n", "line 2: no tag"), ("", "No tagged word")])
def test_an_unusable_file_is_refused_without_quoting_it(cli, tmp_path, text, cause):
    (tmp_path / "pico.conll").write_text(text)
    result = cli("train", "tagger", tmp_path / "pico.conll", "-o", tmp_path / "out")
    assert result.exit_code == 2
    assert cause in result.output and "Secret" not in result.output
