import pytest
import torch

from chartcite.training.writer_losses import contrastive_loss, reward_surrogate
from chartcite.training.writer_report import copy_rate


def test_the_surrogates_gradient_estimates_that_of_the_expected_reward():
    torch.manual_seed(0)
    logits, rewards = torch.tensor([0.5, 0.0, -1.0], requires_grad=True), torch.tensor([0.2, 1.0, 0.0])
    [exact] = torch.autograd.grad(logits.softmax(0) @ rewards, logits)
    drawn = torch.multinomial(logits.softmax(0), 40_000, replacement=True).view(-1, 2)
    [estimate] = torch.autograd.grad(reward_surrogate(logits.log_softmax(0)[drawn], rewards[drawn]), logits)
    assert estimate.tolist() == pytest.approx(exact.tolist(), abs=0.01)


def test_contrast_is_low_only_when_the_positive_is_the_nearer():
    anchor, near, far = torch.tensor([[[1.0, 0.0]], [[1.0, 0.1]], [[0.0, 1.0]]])
    assert contrastive_loss(anchor, near, far) < 0.01 < 1 < contrastive_loss(anchor, far, near)


def test_copy_rate_counts_runs_of_four_words():
    assert copy_rate(["One two three four."], ["one two three four five"]) == 0.5
    assert copy_rate(["One."], [""]) == 0
