"""What a writer's outputs are like. Copying raises any consistency reward, so the copy rate stands beside it."""

import re
from collections.abc import Sequence
from statistics import fmean

from rouge_score.rouge_scorer import RougeScorer

from chartcite.training.writer_examples import Example
from chartcite.training.writer_losses import Reward

_COPIED_RUN = 4


def report(examples: Sequence[Example], texts: Sequence[str], reward: Reward | None) -> dict[str, float]:
    scorer, sources = RougeScorer(["rougeL"]), [example.source for example in examples]
    rouges = [scorer.score(one.target, text)["rougeL"].fmeasure for one, text in zip(examples, texts, strict=True)]
    return {
        **({"reward": round(fmean(reward(sources, texts)), 3)} if reward else {}),
        "ROUGE-L": round(100 * fmean(rouges), 1),
        "words": round(fmean(len(text.split()) for text in texts), 1),
        "copy rate": round(copy_rate(sources, texts), 3),
    }


def copy_rate(sources: Sequence[str], texts: Sequence[str]) -> float:
    """The share of the texts' four-word runs that their sources hold."""
    known = [set(_runs(source)) for source in sources]
    copied = [run in runs for runs, text in zip(known, texts, strict=True) for run in _runs(text)]
    return fmean(copied or [0])


def _runs(text: str) -> list[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return [tuple(words[at : at + _COPIED_RUN]) for at in range(len(words) - _COPIED_RUN + 1)]
