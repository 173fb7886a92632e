from concurrent.futures import ThreadPoolExecutor

import pytest

from chartcite.errors import ChartciteError
from chartcite.ranking.features import FEATURE_COUNT
from chartcite.runtime.conversion import converted
from chartcite.runtime.hub import locate
from chartcite.runtime.tuned import SHIPPED, open_tuned, save_settings


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CHARTCITE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_two_callers_share_one_conversion_and_a_change_of_weights_is_noticed(cache, tmp_path):
    weights = tmp_path / "head.safetensors"
    weights.write_bytes((SHIPPED / "ranker" / "head.safetensors").read_bytes())

    def convert(_=None):
        return converted("ranker_head", weights=weights, features=FEATURE_COUNT)

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(convert, range(2))
    assert first == second
    assert (first / "model.onnx").is_file()

    weights.write_bytes(b"damaged")
    with pytest.raises(ChartciteError, match=r"Cannot prepare .*head\.safetensors"):
        convert()
    assert [path for path in cache.iterdir() if path.is_dir()] == [first]


def test_what_a_killed_conversion_left_is_not_used(cache, monkeypatch):
    def killed(command, **_):
        raise KeyboardInterrupt

    settings = {"weights": SHIPPED / "ranker" / "head.safetensors", "features": FEATURE_COUNT}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("subprocess.run", killed)
        converted("ranker_head", **settings)
    folder = converted("ranker_head", **settings)
    assert (folder / "model.onnx").is_file()
    assert [path for path in cache.iterdir() if path.is_dir()] == [folder]


def test_a_model_that_cannot_be_fetched_is_one_line_with_the_fix():
    with pytest.raises(
        ChartciteError, match=r"^Cannot fetch the model 'no/such/folder'.*name a folder that holds it\.$"
    ):
        locate("no/such/folder")


def test_a_model_of_another_kind_or_a_later_format_is_refused(tmp_path):
    save_settings(tmp_path, "aligner", {"format": 99})
    with pytest.raises(ChartciteError, match="kind 'aligner'"):
        open_tuned(tmp_path, "ranker")
    with pytest.raises(ChartciteError, match="newer chartcite"):
        open_tuned(tmp_path, "aligner")


def test_shipped_weights_are_small_and_each_has_a_card():
    assert sum(file.stat().st_size for file in SHIPPED.rglob("*")) < 45 * 10**6
    assert all((folder / "README.md").is_file() for folder in SHIPPED.iterdir())
