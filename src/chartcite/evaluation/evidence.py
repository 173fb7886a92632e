"""Precision, recall and F1 on sets of ids, from 0 to 100, as the ArchEHR-QA scorers define them."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from statistics import fmean

from chartcite.data.records import Relevance

Counts = tuple[int, int, int]
"""How many ids were right, predicted, and in the gold set."""


def count_matches(predicted: Collection[Hashable], gold: Collection[Hashable]) -> Counts:
    return len(set(predicted) & set(gold)), len(set(predicted)), len(set(gold))


def micro_f1(counts: Sequence[Counts]) -> float:
    """F1 of the summed counts of several cases: the statistic to hand to `confidence_interval`."""
    return _scores(_total(counts), both_empty=0.0)["f1"]


def set_scores(counts: Sequence[Counts], *, both_empty: float = 0.0) -> dict[str, float]:
    """`{macro,micro}_{precision,recall,f1}`. `both_empty` is the score for predicting nothing where nothing is gold."""
    each = [_scores(case, both_empty) for case in counts]
    micro = _scores(_total(counts), both_empty)
    return {
        **{f"macro_{name}": fmean(case[name] for case in each) for name in micro},
        **{f"micro_{name}": value for name, value in micro.items()},
    }


def evidence_scores(
    predicted: Sequence[Collection[str]], relevance: Sequence[Mapping[str, Relevance]], *, task: str = "2026-2"
) -> dict[str, float]:
    """`{strict,lenient}_{macro,micro}_{precision,recall,f1}` for each case's ids, by the rules of 2025 or 2026-2."""
    strict, lenient = [], []
    for ids, labels in zip(predicted, relevance, strict=True):
        essential, supplementary = ids_with(labels, "essential"), ids_with(labels, "supplementary")
        strict.append(count_matches(ids, essential))
        if task == "2025":
            lenient.append(count_matches(ids, essential | supplementary))
        else:
            lenient.append(count_matches(set(ids) - supplementary, essential))
    return {
        f"{variant}_{name}": value
        for variant, counts in (("strict", strict), ("lenient", lenient))
        for name, value in set_scores(counts, both_empty=0.0 if task == "2025" else 100.0).items()
    }


def alignment_scores(
    predicted: Sequence[Collection[tuple[str, str]]], gold: Sequence[Collection[tuple[str, str]]]
) -> dict[str, float]:
    """Subtask 4's scores for each case's (answer id, evidence id) pairs."""
    return set_scores([count_matches(*case) for case in zip(predicted, gold, strict=True)])


def ids_with(labels: Mapping[str, Relevance], relevance: Relevance) -> set[str]:
    return {sentence_id for sentence_id, label in labels.items() if label == relevance}


def _total(counts: Sequence[Counts]) -> Counts:
    right, predicted, gold = map(sum, zip(*counts, strict=True))
    return right, predicted, gold


def _scores(counts: Counts, both_empty: float) -> dict[str, float]:
    right, predicted, gold = counts
    if not right:
        return dict.fromkeys(("precision", "recall", "f1"), 0.0 if predicted or gold else both_empty)
    return {"precision": 100 * right / predicted, "recall": 100 * right / gold, "f1": 200 * right / (predicted + gold)}
