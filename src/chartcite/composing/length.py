"""Fitting a draft to a word limit without parting a statement from what qualifies it."""

from collections.abc import Mapping, Sequence

from chartcite.data.records import DraftSentence


def count_words(sentences: Sequence[DraftSentence]) -> int:
    return sum(len(sentence.text.split()) for sentence in sentences)


def tied_groups(draft: Sequence[DraftSentence]) -> list[list[DraftSentence]]:
    """The runs of sentences that are kept or dropped together."""
    groups: list[list[DraftSentence]] = []
    for sentence in draft:
        if sentence.continues and groups:
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    return groups


def fit(draft: Sequence[DraftSentence], scores: Mapping[str, float], max_words: int) -> tuple[DraftSentence, ...]:
    """The most valuable groups that fit, in their order. If none fits, the best one whole, over the limit."""
    groups = tied_groups(draft)
    values = [
        max((scores.get(cited, 0.0) for part in group for cited in part.citations), default=0.0) for group in groups
    ]
    best_first = sorted(range(len(groups)), key=lambda position: -values[position])
    kept, room = [], max_words
    for position in best_first:
        if (words := count_words(groups[position])) <= room:
            kept.append(position)
            room -= words
    return tuple(sentence for position in sorted(kept or best_first[:1]) for sentence in groups[position])
