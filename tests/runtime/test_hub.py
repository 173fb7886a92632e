import json
import shutil

import pytest

from chartcite.pipelines import load_pipeline
from chartcite.runtime import hub
from chartcite.runtime.tuned import SHIPPED, open_tuned, save_settings

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
OLD, NEW = "a" * 40, "b" * 40


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    """A hub whose main branch is at NEW. It lists the revisions that it was asked for."""
    asked = []

    def download(name, revision, **_):
        asked.append(revision)
        folder = tmp_path / "hub" / "snapshots" / (revision or NEW)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "model.safetensors").touch()
        return folder

    monkeypatch.setenv("CHARTCITE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "empty"))
    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    monkeypatch.setattr(hub, "_located", {})
    return asked


def test_a_default_model_is_fetched_at_its_pin_even_if_another_revision_is_here(upstream):
    assert hub.locate(f"{MINILM}@{OLD}").name == OLD
    hub.bundle_located()
    assert hub.locate(MINILM).name == hub.pinned_revisions()[MINILM]
    assert None not in upstream


def test_a_trained_model_keeps_the_revision_that_it_used(upstream, tmp_path):
    hub.locate("some/model")
    save_settings(tmp_path, "tagger", {"base": "some/model"})
    assert json.loads((tmp_path / "model.json").read_text())["revision"] == NEW
    assert open_tuned(tmp_path, "tagger").settings["base"] == f"some/model@{NEW}"


def test_a_folder_without_a_revision_opens_at_the_pin(upstream, tmp_path):
    (tmp_path / "model.json").write_text(json.dumps({"format": 1, "kind": "tagger", "base": MINILM}))
    assert hub.locate(open_tuned(tmp_path, "tagger").settings["base"]).name == hub.pinned_revisions()[MINILM]


def test_every_shipped_model_names_its_revision():
    assert all(len(json.loads(file.read_text())["revision"]) == 40 for file in SHIPPED.glob("*/model.json"))


def test_the_digest_follows_each_kind_of_revision(upstream, tmp_path, monkeypatch):
    def digest():
        return load_pipeline("default", ["retriever.model=some/model"]).stamp["digest"]

    seen = [digest()]
    assert digest() == seen[0]
    hub._located["some/model"] = tmp_path / OLD
    seen.append(digest())
    monkeypatch.setitem(hub.pinned_revisions(), MINILM, OLD)
    seen.append(digest())
    shipped = shutil.copytree(SHIPPED, tmp_path / "weights", ignore=shutil.ignore_patterns("*.safetensors"))
    settings = json.loads((shipped / "ranker" / "model.json").read_text())
    (shipped / "ranker" / "model.json").write_text(json.dumps(settings | {"revision": OLD}))
    monkeypatch.setattr("chartcite.pipelines.digest.SHIPPED", shipped)
    assert len({*seen, digest()}) == 4
