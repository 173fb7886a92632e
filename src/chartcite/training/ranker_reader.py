"""Training the ranker's reader: LoRA on its encoder, and its head."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import AutoModel

from chartcite.ranking.features import FEATURE_COUNT, sentence_features
from chartcite.ranking.layout import query_pieces, sentence_layout
from chartcite.ranking.reader import ENCODER_FILE, HEAD_FILE
from chartcite.runtime.checkpoints import load_checkpoint, load_tokenizer, save_tuned
from chartcite.runtime.encoder import length_batches
from chartcite.runtime.ranker_head import RankerHead
from chartcite.training.loop import FAST_ENCODER_SETTINGS, Schedule, best_device, fingerprint, fit
from chartcite.training.lora import add_lora
from chartcite.training.ranker_examples import Example, epoch_steps
from chartcite.training.tensors import encoder_inputs

_RANK = 32
_LINEAR_LAYERS = r"encoder\..*\.(query|key|value|dense)"
_TARGETS = {"essential": (1.0, 1.0), "supplementary": (0.15, 1.0), "not-relevant": (0.0, 0.0)}
_RANKING_WEIGHT = 0.15
_DRILL_WEIGHT = 0.15  # Other sentences may answer a drill too, so only its ranking loss counts in full.
_ANSWERABLE_WEIGHT = 0.15


class _Reader(torch.nn.Module):
    def __init__(self, base: str, start_from: Path | None) -> None:
        super().__init__()
        self.tokenizer = load_tokenizer(base).backend_tokenizer
        self.encoder = load_checkpoint(AutoModel, base, None, **FAST_ENCODER_SETTINGS)
        add_lora(self.encoder, _RANK, _LINEAR_LAYERS, start_from and start_from / ENCODER_FILE)
        self.head = RankerHead(self.encoder.config.hidden_size, FEATURE_COUNT)
        if start_from:
            self.head.load_state_dict(load_file(start_from / HEAD_FILE))

    def forward(self, examples: Sequence[Example]) -> list[tuple[torch.Tensor, torch.Tensor]]:
        device = best_device()
        # A message of several pieces trains on its last, where people usually put the question.
        queries = [query_pieces(self.tokenizer, item.query)[-1] for item in examples]
        layouts = [sentence_layout(self.tokenizer, item.sentences) for item in examples]
        states = self._encode([*queries, *(ids for layout in layouts for ids in layout.ids)])
        outputs = []
        for example, query, layout in zip(examples, queries, layouts, strict=True):
            tokens = torch.cat([states[tuple(ids)] for ids in layout.ids])
            arrays = (layout.members, layout.lengths, sentence_features(example.query, example.sentences))
            members, lengths, features = (torch.from_numpy(array).to(device) for array in arrays)
            with torch.autocast(device.type, enabled=False):
                outputs.append(self.head(tokens, members, lengths, states[tuple(query)], features))
        return outputs

    def _encode(self, sequences: list[list[int]]) -> dict[tuple[int, ...], torch.Tensor]:
        """The token states of each distinct sequence."""
        unique = list(dict.fromkeys(map(tuple, sequences)))
        states: dict[tuple[int, ...], torch.Tensor] = {}
        for batch in length_batches([len(ids) for ids in unique]):
            inputs = encoder_inputs([(unique[at], [0] * len(unique[at])) for at in batch])
            rows = self.encoder(**inputs).last_hidden_state.float().unbind()
            states |= {unique[at]: row[: len(unique[at])] for at, row in zip(batch, rows, strict=True)}
        return states


def _loss(example: Example, logits: torch.Tensor, answerable: torch.Tensor) -> torch.Tensor:
    targets = logits.new_tensor([_TARGETS[label] for label in example.labels])
    by_sentence = binary_cross_entropy_with_logits(logits, targets, reduction="none").sum(0) / max(len(targets), 20)
    loss = by_sentence[0] + 0.3 * by_sentence[1]
    loss += _ANSWERABLE_WEIGHT * binary_cross_entropy_with_logits(answerable, logits.new_tensor([example.answerable]))
    loss *= _DRILL_WEIGHT if example.is_drill else 1
    essential, irrelevant = logits[targets[:, 0] == 1, 0], logits[targets[:, 1] == 0, 0]
    if len(essential) and len(irrelevant):
        loss += _RANKING_WEIGHT * (torch.logaddexp(essential, irrelevant.logsumexp(0)) - essential).mean()
    return loss


def train_reader(
    base: str,
    examples: Sequence[Example],
    schedule: Schedule,
    out: Path,
    start_from: Path | None = None,
    runs: int = 1,
    blend: bool = False,
) -> None:
    """Write the encoder's LoRA factors and the head to `out`.

    They are the mean of `runs` runs from the same start, in different orders. That gives most of an ensemble's gain on
    notes in a new style, at the speed of one model. With `blend`, the starting model is half of the mean.
    """
    folders = [out / "checkpoints" / f"run-{number + 1}" for number in range(runs)]
    for number, folder in enumerate(folders):
        torch.manual_seed(schedule.seed)
        _train_once(
            _Reader(base, start_from),
            examples,
            replace(schedule, seed=schedule.seed + number),
            folder,
            fingerprint([base, start_from]),
        )
    for name in (ENCODER_FILE, HEAD_FILE):
        saved = [load_file(folder / name) for folder in (*folders, *[start_from] * runs * blend) if folder]
        save_file(
            {key: torch.stack([run[key].float() for run in saved]).mean(0).half() for key in saved[0]}, out / name
        )


def _train_once(reader: _Reader, examples: Sequence[Example], schedule: Schedule, folder: Path, start: str) -> None:
    def loss_of(step: list[Example]) -> torch.Tensor:
        return torch.stack([_loss(example, *output) for example, output in zip(step, reader(step), strict=True)]).mean()

    run = fingerprint([start, *((item.query, item.labels) for item in examples)])
    fit(reader, lambda rng: epoch_steps(examples, rng), loss_of, schedule, folder / f"{folder.name}.pt", run)
    save_tuned(reader.encoder, folder / ENCODER_FILE)
    save_file({key: value.half().cpu() for key, value in reader.head.state_dict().items()}, folder / HEAD_FILE)
