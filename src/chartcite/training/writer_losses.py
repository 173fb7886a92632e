"""The writer's loss: cross-entropy L, plus CONFIT's contrastive term, minus alpha times the expected reward J."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch

from chartcite.generation.vocabulary import content
from chartcite.training.writer_examples import Example
from chartcite.training.writer_model import Ids, WriterModel

Reward = Callable[[Sequence[str], Sequence[str]], Sequence[float]]
_TEMPERATURE = 0.1
_SAMPLE_LENGTH = 1.5  # times the batch's longest target


class Row(NamedTuple):
    prompt: Ids
    target: Ids
    example: Example
    negative: Ids | None = None
    """The target with one fact made wrong."""


@dataclass(frozen=True)
class Factuality:
    """The weights of the two further terms, each off at 0."""

    contrast: float = 0.0
    reward: Reward | None = None
    alpha: float = 0.0
    samples: int = 4


class WriterLoss(torch.nn.Module):
    """One module for the whole loss, so that several processes average their gradients once a step."""

    def __init__(self, model: WriterModel, factuality: Factuality) -> None:
        super().__init__()
        self.network = model.network
        self._model, self._factuality = model, factuality

    def forward(self, batch: Sequence[Row]) -> torch.Tensor:
        settings = self._factuality
        reading = self._model.read([row.prompt for row in batch], [row.target for row in batch])
        loss = -reading.log_probability.sum() / reading.length.sum()
        spoiled = [at for at, row in enumerate(batch) if row.negative]
        if settings.contrast and spoiled:
            loss = loss + settings.contrast * self._contrast([batch[at] for at in spoiled], reading.state[spoiled])
        if settings.reward and settings.alpha:
            loss = loss - settings.alpha * self._expected_reward(batch, settings.reward)
        return loss

    def _contrast(self, rows: Sequence[Row], anchors: torch.Tensor) -> torch.Tensor:
        """The positive has the target's facts in other wording: without its linking words."""
        model = self._model
        positives = [model.output_ids(" ".join(token.text for token in content(row.example.target))) for row in rows]
        outputs = [*(ids[: model.output_window] for ids in positives), *(row.negative or [] for row in rows)]
        return contrastive_loss(anchors, *model.read([row.prompt for row in rows] * 2, outputs).state.chunk(2))

    def _expected_reward(self, batch: Sequence[Row], reward: Reward) -> torch.Tensor:
        rows = [row for row in batch for _ in range(self._factuality.samples)]
        prompts = [row.prompt for row in rows]
        drawn = self._model.write(prompts, round(_SAMPLE_LENGTH * max(len(row.target) for row in batch)), sample=True)
        scores = reward([row.example.source for row in rows], [self._model.text_of(ids) for ids in drawn])
        reading = self._model.read(prompts, drawn)
        rewards = torch.tensor(scores, device=reading.length.device).view(len(batch), -1)
        return reward_surrogate(reading.log_probability.view_as(rewards), rewards) / reading.length.float().mean()


def contrastive_loss(anchors: torch.Tensor, positives: torch.Tensor, negatives: torch.Tensor) -> torch.Tensor:
    """Low when each anchor is nearer to its positive than to its negative, by cosine."""
    nearness = torch.stack([torch.cosine_similarity(anchors, others) for others in (positives, negatives)], 1)
    return -(nearness / _TEMPERATURE).log_softmax(1)[:, 0].mean()


def reward_surrogate(log_probabilities: torch.Tensor, rewards: torch.Tensor) -> torch.Tensor:
    """A value whose gradient estimates J's (REINFORCE). A row holds one prompt's samples, each the others' baseline."""
    baselines = (rewards.sum(1, keepdim=True) - rewards) / (rewards.shape[1] - 1)
    return ((rewards - baselines) * log_probabilities).mean()
