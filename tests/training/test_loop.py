import pytest
import torch

from chartcite.errors import ChartciteError
from chartcite.training import loop


def train(checkpoint, stop_after=None, run="data"):
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Dropout(0.5), torch.nn.Linear(4, 1))
    seen = []

    def loss_of(batch):
        if len(seen) == stop_after:
            raise KeyboardInterrupt
        seen.append(batch)
        return (model(torch.ones(4, device=loop.best_device())) - batch).square().mean()

    loop.fit(model, lambda rng: rng.sample(range(6), 6), loss_of, loop.Schedule(2, 0.1), checkpoint, run)
    return model[1].weight.tolist(), len(seen)


def test_a_resumed_run_ends_with_the_weights_of_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_SECONDS_BETWEEN_CHECKPOINTS", -1)
    unbroken, _ = train(tmp_path / "a.pt")
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "b.pt", stop_after=7)
    assert train(tmp_path / "b.pt") == (unbroken, 5)


def test_a_checkpoint_of_other_data_is_refused(tmp_path):
    train(tmp_path / "a.pt")
    with pytest.raises(ChartciteError, match="other data or settings"):
        train(tmp_path / "a.pt", run="other")
