import json

import pytest
from tiny_writers import tiny_writer

from chartcite.corrector import Corrector
from chartcite.training.corrector_samples import planted, positives, read_samples


@pytest.fixture
def pairs(write_jsonl):
    drugs = ("warfarin", "digoxin", "lisinopril", "metformin", "prednisone", "sertraline")
    rows = (
        {"source": f"Left leg pain. Start {drug} {dose} mg.", "target": f"She started {drug} {dose} mg."}
        for dose, drug in enumerate(drugs, 2)
    )
    return write_jsonl("pairs.jsonl", *rows)


@pytest.fixture
def tiny(tmp_path):
    return tiny_writer("t5", tmp_path / "t5")


def test_an_infiller_then_a_corrector_train_on_any_pairs(cli, pairs, tiny, tmp_path):
    bart = tiny_writer("bart", tmp_path / "bart")
    assert cli("train", "infiller", pairs, "--base", bart, "-o", tmp_path / "infiller").exit_code == 0
    result = cli(
        "train", "corrector", pairs, "--base", tiny, "--infiller", tmp_path / "infiller", "-o", tmp_path / "mine"
    )
    assert result.exit_code == 0
    assert "negatives from the infiller" in result.stdout
    found = Corrector.load(str(tmp_path / "mine")).candidates(
        [("Start aspirin 81 mg.", "She started aspirin 5 mg.", ())]
    )
    assert "She started aspirin 81 mg." in found[0]


def test_the_ablation_has_no_examination_and_no_ranking(cli, pairs, tiny, tmp_path):
    out = tmp_path / "ablation"
    assert cli("train", "corrector", pairs, "--base", tiny, "--no-self-examination", "-o", out).exit_code == 0
    assert json.loads((out / "model.json").read_text())["form"] == "unexamined"
    assert Corrector.load(str(out)).rankers is None


def test_too_few_pairs_are_refused_in_one_line(cli, write_jsonl, tmp_path):
    result = cli("train", "corrector", write_jsonl("one.jsonl", {"source": "A", "target": "B"}), "-o", tmp_path / "out")
    assert result.exit_code == 2
    assert "training needs 3" in result.stderr


def test_targets_are_read_as_sentences_or_whole(write_jsonl):
    path = write_jsonl("pairs.jsonl", {"source": "Notes.", "target": "He fell. He was seen."})
    assert [one.text for one in positives(read_samples([path]))] == ["He fell.", "He was seen."]
    assert [one.text for one in read_samples([path], whole_texts=True)] == ["He fell. He was seen."]
    assert not planted(read_samples([path]))
