"""Fitting a draft to a word limit without parting a statement from what qualifies it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from chartcite.clinical.ties import opens_tied
from chartcite.composing.predicates import finite_verb
from chartcite.composing.words import capitalized, read_words
from chartcite.data.records import DraftSentence, Edit

Group = list[DraftSentence]
Measure = Callable[[Sequence[DraftSentence]], int]

_LENGTH_POWER = 0.7  # A sentence twice as long says less than twice as much.
_LEAST_SCORE = 0.01
_NEW_CLAUSE = re.compile(r"(?:, and|;) (?=(?:he|she|they|there|the patient|the clinician|the care team) )")
_LIMITING = re.compile(
    r"\b(?:if|unless|until|except|but|however|although|though|otherwise|only|provided|instead)\b", re.IGNORECASE
)


def count_words(sentences: Sequence[DraftSentence]) -> int:
    return sum(len(sentence.text.split()) for sentence in sentences)


def tied_groups(draft: Sequence[DraftSentence]) -> list[Group]:
    """The runs of sentences that are kept or dropped together."""
    groups: list[Group] = []
    for sentence in draft:
        if groups and (sentence.continues or opens_tied("qualifies", sentence.text)):
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    return groups


def fit(
    draft: Sequence[DraftSentence],
    scores: Mapping[str, float],
    max_words: int,
    measure: Measure = count_words,
) -> tuple[DraftSentence, ...]:
    """The best group and the most valuable others that fit, in their order.

    If none fits, the best one is returned whole, over the limit.
    `measure` counts the words of the reply that some sentences would make, fixed wording included.
    """
    if measure(draft) <= max_words:
        return tuple(draft)
    groups = tied_groups(draft)
    best_first = sorted(range(len(groups)), key=lambda at: -max(_score(part, scores) for part in groups[at]))
    best = next((at for at in best_first if measure(groups[at]) <= max_words), None)
    if best is None:
        return tuple(groups[best_first[0]]) if groups else ()
    others = {at: group for at, group in enumerate(groups) if at != best}
    for packing in _packings(others, scores, max_words - measure(groups[best])):
        kept = tuple(sentence for at in sorted((best, *packing)) for sentence in groups[at])
        if measure(kept) <= max_words:
            return kept
    return tuple(groups[best])


def opening_within(
    group: Sequence[DraftSentence], max_words: int, measure: Measure = count_words
) -> tuple[DraftSentence, ...]:
    """The longest opening of a tied group that fits and that nothing after it limits; empty if there is none."""
    pieces = [piece for sentence in group for piece in _clauses(sentence)]
    kept: tuple[DraftSentence, ...] = ()
    last_limit = max((at for at, piece in enumerate(pieces) if _limits(piece.text)), default=0)
    for end in range(1, len(pieces)):
        if measure(pieces[:end]) > max_words:
            break
        if end > last_limit and not pieces[end - 1].text.endswith(":"):
            kept = tuple(pieces[:end])
    return kept


def _limits(text: str) -> bool:
    return opens_tied("qualifies", text) or bool(_LIMITING.search(text))


def _clauses(sentence: DraftSentence) -> list[DraftSentence]:
    """The sentence cut where a clause with a subject of its own follows "and". A quotation or a list stays whole."""
    texts = _NEW_CLAUSE.split(sentence.text)
    if len(texts) == 1 or sentence.check not in ("quoted", "edited") or re.search(r'[:"“]|\bthat\b', sentence.text):
        return [sentence]
    if not all(finite_verb(read_words(text)) and text.count("(") == text.count(")") for text in texts):
        return [sentence]
    if any(word.tag in ("conj", "sub") for text in texts[:-1] for word in read_words(text)):
        return [sentence]  # The clause before may be unfinished, or govern the next.
    edits = (*sentence.edits, Edit("split", ", and", "."))
    return [
        replace(sentence, text=capitalized(text.removesuffix(".")) + ".", check="edited", edits=edits, continues=at > 0)
        for at, text in enumerate(texts)
    ]


def _packings(groups: Mapping[int, Group], scores: Mapping[str, float], room: int) -> list[tuple[int, ...]]:
    """The most valuable choice of groups for each total length up to `room`, the best first."""
    by_length: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
    for position, group in groups.items():
        words = count_words(group)
        value = sum(_score(part, scores) * count_words([part]) ** _LENGTH_POWER for part in group)
        for length, (total, chosen) in list(by_length.items()):
            if length + words <= room and total + value > by_length.get(length + words, (0.0,))[0]:
                by_length[length + words] = (total + value, (*chosen, position))
    return [chosen for _, chosen in sorted(by_length.values(), key=lambda packing: -packing[0])]


def _score(sentence: DraftSentence, scores: Mapping[str, float]) -> float:
    return max([_LEAST_SCORE, *(scores.get(cited, 0.0) for cited in sentence.citations)])
