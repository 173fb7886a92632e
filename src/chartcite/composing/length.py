"""Fitting a draft to a word limit without parting a statement from what qualifies it."""

from collections.abc import Callable, Mapping, Sequence

from chartcite.composing.context import is_tied
from chartcite.data.records import DraftSentence

Group = list[DraftSentence]


def count_words(sentences: Sequence[DraftSentence]) -> int:
    return sum(len(sentence.text.split()) for sentence in sentences)


def tied_groups(draft: Sequence[DraftSentence]) -> list[Group]:
    """The runs of sentences that are kept or dropped together."""
    groups: list[Group] = []
    for sentence in draft:
        if groups and (sentence.continues or is_tied("qualifies", sentence.text)):
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    return groups


def fit(
    draft: Sequence[DraftSentence],
    scores: Mapping[str, float],
    max_words: int,
    measure: Callable[[Sequence[DraftSentence]], int] = count_words,
) -> tuple[DraftSentence, ...]:
    """The most valuable groups that fit, in their order. If none fits, the best one whole, over the limit.

    `measure` counts the words of the reply that some sentences would make, fixed wording included.
    """
    if measure(draft) <= max_words:
        return tuple(draft)
    groups = tied_groups(draft)
    values = [
        max((scores.get(cited, 0.0) for part in group for cited in part.citations), default=0.0) for group in groups
    ]
    best_first = sorted(range(len(groups)), key=lambda position: -values[position])
    kept: list[int] = []
    room = max_words
    for position in best_first:
        if count_words(groups[position]) <= room:
            trial = sorted([*kept, position])
            if (left := max_words - measure(_sentences(groups, trial))) >= 0:
                kept, room = trial, left
    return _sentences(groups, kept or best_first[:1])


def _sentences(groups: Sequence[Group], positions: Sequence[int]) -> tuple[DraftSentence, ...]:
    return tuple(sentence for position in positions for sentence in groups[position])
