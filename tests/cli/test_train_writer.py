import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
import torch
from safetensors.torch import load_file
from tiny_writers import ARCHITECTURES, tiny_writer
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM

from chartcite.clinical.keywords import keywords
from chartcite.data.archehr import read_labelled, write_labelled
from chartcite.runtime.causal import is_causal, load_writer
from chartcite.runtime.checkpoints import load_checkpoint
from chartcite.runtime.generator import Decoding
from chartcite.training import loop
from chartcite.training.writer_model import WriterModel

SET = Path(__file__).parents[1] / "fixtures" / "archehr"
DRUGS = ("warfarin", "digoxin", "lisinopril", "metformin", "prednisone", "sertraline")


def even_length(sources, texts):
    return [float(len(text) % 2) for text in texts]


@pytest.fixture
def pairs(write_jsonl):
    rows = (
        {"sources": ["Left leg pain.", f"Start {drug} {dose} mg."], "target": f"She started {drug} {dose} mg."}
        for dose, drug in enumerate(DRUGS, 2)
    )
    return write_jsonl("pairs.jsonl", *rows)


@pytest.fixture(scope="module")
def t5(tmp_path_factory):
    return tiny_writer("t5", tmp_path_factory.mktemp("t5"))


def weights(folder):
    return torch.cat([tensor.flatten() for _, tensor in sorted(load_file(folder / "weights.safetensors").items())])


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_each_architecture_trains_with_every_loss_and_then_writes(cli, pairs, tmp_path, architecture):
    base, out = tiny_writer(architecture, tmp_path / "base"), tmp_path / "mine"
    losses = ["--confit", 1, "--reward", f"{__name__}:even_length", "--samples", 2]
    run = cli("train", "writer", pairs, "--base", base, "--learning-rate", 0.01, *losses, "-o", out)
    assert run.exit_code == 0, run.output
    for measure in ("reward", "ROUGE-L", "words", "copy rate"):
        assert f"{measure}, before: " in run.stdout and f"{measure}, after: " in run.stdout
    assert weights(out).isfinite().all()
    [[output]] = load_writer(str(base), out / "weights.safetensors").generate(["Pain."], Decoding(max_tokens=3))
    assert not output.finished or len(output.text.split()) < 3


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_a_saved_adapter_gives_the_odds_that_it_gave_in_training(tmp_path, architecture, monkeypatch):
    monkeypatch.setattr("chartcite.training.lora.fast_dtype", lambda: torch.float32)
    base = str(tiny_writer(architecture, tmp_path))
    model = WriterModel(base, rank=2)
    prompt, output = model.prompt_ids("Pain in the left leg."), model.output_ids("It hurts.")
    untrained = model.read([prompt], [output]).log_probability.item()
    for name, parameter in model.network.named_parameters():
        if "lora_B" in name:
            torch.nn.init.normal_(parameter)
    trained = model.read([prompt], [output]).log_probability.item()
    model.save(tmp_path / "weights.safetensors")
    kind = AutoModelForCausalLM if is_causal(base) else AutoModelForSeq2SeqLM
    model.network = load_checkpoint(kind, base, tmp_path / "weights.safetensors")
    beside_a_longer_one = model.read([prompt, prompt * 3], [output, output * 2]).log_probability[0].item()
    assert beside_a_longer_one == pytest.approx(trained, abs=0.02)
    assert trained != pytest.approx(untrained, abs=0.02)


def test_each_factuality_option_changes_what_is_learnt(cli, pairs, t5, tmp_path):
    reward = ["--reward", f"{__name__}:even_length"]
    learnt = {}
    for name, options in {
        "plain": [],
        "told": [*reward, "--alpha", 0],
        "reward": reward,
        "confit": ["--confit", 1],
    }.items():
        cli("train", "writer", pairs, "--base", t5, "--held-out", 0, *options, "-o", tmp_path / name)
        learnt[name] = weights(tmp_path / name)
    assert [name for name in learnt if torch.equal(learnt[name], learnt["plain"])] == ["plain", "told"]


def test_an_interrupted_run_resumes_to_the_same_weights(cli, pairs, t5, tmp_path, monkeypatch):
    command = ["train", "writer", pairs, "--base", t5, "--batch-size", 2, "--held-out", 0, "-o"]
    cli(*command, tmp_path / "whole")
    save, steps = loop._save, []

    def save_then_stop(checkpoint, state):
        save(checkpoint, state)
        steps.append(state["step"])
        if steps == [1]:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop, "_SECONDS_BETWEEN_CHECKPOINTS", -1)
    monkeypatch.setattr(loop, "_save", save_then_stop)
    assert cli(*command, tmp_path / "broken").exit_code != 0
    assert cli(*command, tmp_path / "broken").exit_code == 0
    assert steps == [1, 2, 3]
    assert torch.equal(weights(tmp_path / "broken"), weights(tmp_path / "whole"))


def test_two_processes_train_one_adapter(pairs, t5, tmp_path):
    launch = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0"]
    command = ["--local-addr=127.0.0.1", "--no-python", Path(sys.executable).with_name("chartcite"), "train", "writer"]
    options = [pairs, "--base", t5, "--batch-size", "2", "-o", tmp_path / "mine"]
    loopback = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo", "CUDA_VISIBLE_DEVICES": ""}
    run = subprocess.run(
        [sys.executable, *launch, *command, *options], capture_output=True, text=True, env=os.environ | loopback
    )
    assert run.returncode == 0, run.stderr
    assert run.stdout.count("examples trained on: 5") == 1
    assert "step 2 of 2" in run.stderr
    assert weights(tmp_path / "mine").any()


def test_few_shot_trains_on_that_many_examples(cli, pairs, t5, tmp_path):
    run = cli("train", "writer", pairs, "--base", t5, "--few-shot", 2, "-o", tmp_path / "mine")
    assert "examples trained on: 2\n" in run.stdout


def test_examples_past_the_window_are_counted_and_not_cut(cli, pairs, t5, tmp_path, write_jsonl):
    long = write_jsonl("long.jsonl", {"source": "Pain. " * 600, "target": "Pain."})
    assert "unreadable: 1\n" in cli("train", "writer", pairs, long, "--base", t5, "-o", tmp_path / "a").stdout
    run = cli("train", "writer", long, "--base", t5, "-o", tmp_path / "b")
    assert run.exit_code == 2 and "0 fit in 512 tokens" in run.stderr


def answered(cli, tmp_path, *options):
    inbox = tmp_path / "inbox.jsonl"
    note = "Aspirin was stopped because of stomach bleeding. Diet is regular."
    inbox.write_text(json.dumps({"id": "m1", "message": "Why was my aspirin stopped?", "note": note}))
    run = cli("answer", inbox, "--set", "writer.max_tokens=8", *options, "-o", tmp_path / "out.jsonl")
    assert run.exit_code == 0, run.output
    return json.loads((tmp_path / "out.jsonl").read_text())


def test_longt5_runs_with_an_adapter_trained_on_cases_and_its_nonsense_is_gated(cli, tmp_path):
    base = tiny_writer("longt5", tmp_path / "base")
    assert (
        cli("train", "writer", SET, "--base", base, "--few-shot", 2, "--held-out", 0, "-o", tmp_path / "mine").exit_code
        == 0
    )
    result = answered(cli, tmp_path, "--pipeline", "longt5", "--set", f"writer.adapter={tmp_path / 'mine'}")
    assert "stomach bleeding" in result["answer"]
    assert {sentence["check"] for sentence in result["sentences"]} <= {"quoted", "edited"}


def test_wispermed_runs_with_a_trained_classifier_and_its_nonsense_is_gated(cli, tmp_path):
    encoder, ranker = "sentence-transformers/all-MiniLM-L6-v2", tmp_path / "ranker"
    cases = read_labelled(SET)
    write_labelled(tmp_path / "few", cases[:6])
    assert (
        cli(
            "train", "ranker", tmp_path / "few", "--classifier", "--base", encoder, "--epochs", 1, "-o", ranker
        ).exit_code
        == 0
    )
    stand_ins = [
        f"ranker.model={ranker}",
        f"aligner.model={encoder}",
        f"writer.model={tiny_writer('bart', tmp_path / 'bart')}",
    ]
    options = [word for setting in [*stand_ins, "writer.max_tokens=8"] for word in ("--set", setting)]
    write_labelled(tmp_path / "one", cases[:1])
    data = [tmp_path / "one" / "archehr-qa.xml", "--task", "2026-3", "--pipeline", "wispermed"]
    run = cli("submit", *data, *options, "-o", tmp_path / "submission.zip")
    assert run.exit_code == 0, run.output
    [entry] = json.loads(ZipFile(tmp_path / "submission.zip").read("submission.json"))
    written = set(keywords(entry["prediction"]))
    assert len(written & set(keywords(cases[0].case.notes[0].text))) > len(written) / 2


def test_an_adapter_for_another_task_is_refused_with_the_command(cli, pairs, t5, tmp_path):
    cli("train", "writer", pairs, "--base", t5, "--task", "question", "--held-out", 0, "-o", tmp_path / "mine")
    note = tmp_path / "note.txt"
    note.write_text("Aspirin was stopped.")
    run = cli("ask", "Why?", note, "--pipeline", "longt5", "--set", f"writer.adapter={tmp_path / 'mine'}")
    assert run.exit_code == 2 and "--task answer" in run.stderr
