"""A sentence laid beside its source, word by word, and the source's words that could stand in it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from chartcite.clinical.facts import extract_facts
from chartcite.clinical.parsing import parse
from chartcite.clinical.phrases import plural
from chartcite.corrector.changes import Change
from chartcite.corrector.proposals import (
    Proposal,
    confusions,
    deletions,
    denied_verbs,
    negations,
    persons,
    swaps,
    with_companions,
)
from chartcite.corrector.support import ENCODER
from chartcite.corrector.words import NUMBER_WORDS, Word, words_of
from chartcite.runtime.encoder import load_encoder, windows_of
from chartcite.runtime.sessions import Floats

_NEIGHBOURS = np.array([0.4, 0.6, 1, 0, 1, 0.6, 0.4], dtype=np.float32)  # the weight of each word around a place
_REACH = len(_NEIGHBOURS) // 2
_MATCHES_PER_WORD = 6
_LONGEST_COPY = 3
_MOST_NUMBERS = 20


class Side:
    """The words of a text, with their embeddings in context and whether a negation governs them."""

    def __init__(self, text: str) -> None:
        self.words = words_of(text)
        self.starts, self.ends = [word.start for word in self.words], [word.end for word in self.words]
        self.places: dict[str, list[int]] = defaultdict(list)
        for position, word in enumerate(self.words):
            self.places[word.normal].append(position)
        scopes = [fact.scope for fact in extract_facts(text).of("negation") if fact.scope]
        self.negated = [any(start <= word.start < end for start, end in scopes) for word in self.words]
        encoder = load_encoder(ENCODER)
        ends = [end for window in windows_of(encoder.tokenizer, encoder.window, text) for _, end in window.offsets]
        vectors = self.by_word(ends, encoder.token_states([text])[0])
        self.vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)

    def by_word(self, token_ends: Sequence[int], values: Floats) -> Floats:
        """The sum of each word's token values. A model's own tokens, which end at 0, are left out."""
        totals = np.zeros((len(self.words), *values.shape[1:]), dtype=np.float32)
        for end, value in zip(token_ends, values, strict=True):
            if end:
                totals[min(bisect_left(self.ends, end), len(totals) - 1)] += value
        return totals

    def covered(self, change: Change) -> range:
        """The positions of the words that a change removes. For an insertion, an empty range at its place."""
        first = bisect_right(self.ends, change.start)
        return range(first, max(first, bisect_left(self.starts, change.end)))


class Comparison:
    """Both texts must hold at least one word."""

    def __init__(self, source: str, sentence: str, surprises: Sequence[tuple[int, float]]) -> None:
        self.text, self._source_text = sentence, parse(source).plain
        self.sentence, self.source = Side(sentence), Side(self._source_text)
        ends, values = zip(*surprises, strict=True)
        self.surprise: list[float] = self.sentence.by_word(ends, np.array(values, dtype=np.float32)).tolist()
        self.supported = [word.normal in self.source.places for word in self.sentence.words]
        self.cosines = self.sentence.vectors @ self.source.vectors.T
        self.same = np.array([[a.normal == b.normal for b in self.source.words] for a in self.sentence.words])
        self.soft_context, self.exact_context = self._context(self.cosines), self._context(self.same)

    def _context(self, matches: Floats) -> Floats:
        """For each word of the sentence and of the source, how well the words around the two agree."""
        around = sliding_window_view(np.pad(matches, ((0, 0), (_REACH, _REACH))), len(_NEIGHBOURS), axis=1)
        weights = np.array([1 if word.counts else 0.2 for word in self.sentence.words], dtype=np.float32)
        best = (around * np.sqrt(_NEIGHBOURS)).max(axis=2) * weights[:, None]
        totals = sliding_window_view(np.pad(best, ((_REACH, _REACH), (0, 0))), len(_NEIGHBOURS), axis=0) @ _NEIGHBOURS
        return np.asarray(totals / (np.convolve(weights, _NEIGHBOURS)[_REACH:-_REACH, None] + 0.1))

    def proposals(self) -> list[Proposal]:
        words = self.sentence.words
        rules = [confusions(self.text), negations(words), denied_verbs(words), persons(words), swaps(words)]
        rules += [self._amounts(), self._copies()]
        unique: dict[tuple[Change, ...], Proposal] = {}
        for proposal in (proposal for rule in (*rules, deletions(words, self.supported)) for proposal in rule):
            unique.setdefault(proposal.whole, proposal)
        return [whole for proposal in unique.values() for whole in with_companions(proposal, words)]

    def _amounts(self) -> Iterator[Proposal]:
        """A range of the source for one of the sentence, and a count with its noun where only one of them is 1."""
        words, theirs = self.sentence.words, self.source.words
        for (first, last), (start, end) in product(_amount_spans(words), _amount_spans(theirs)):
            old = words[first]
            if first < last and start < end:
                ends = ((old, start), (words[last], end))
                changes = tuple(Change(*word[:2], self._styled((at, at), old)) for word, at in ends)
                yield Proposal("range", changes, (start, end))
            elif first == last and start == end and (old.normal == "1") != (theirs[start].normal == "1"):
                number = Change(*old[:2], self._styled((start, end), old))
                for noun in (word for word in words[first + 1 : first + 3] if word.counts and word.words.islower()):
                    agreeing = plural(noun.words) if old.normal == "1" else noun.words.removesuffix("s")
                    if agreeing != noun.words:
                        yield Proposal("copy", (number,), (start, end), (Change(*noun[:2], agreeing),))

    def _copies(self) -> Iterator[Proposal]:
        """The source's words in place of words that it lacks, or of a number, drug or other term."""
        words, theirs = self.sentence.words, self.source.words
        lacking = [word.counts and not known for word, known in zip(words, self.supported, strict=True)]
        unused = [word.counts and word.normal not in self.sentence.places for word in theirs]
        usable = np.array([word.counts for word in theirs])
        for at, word in enumerate(words):
            if not lacking[at] and word.kind in ("word", "descriptor", "filler", "mark", "change", "negation"):
                continue
            alike = np.array([other.kind == word.kind != "word" for other in theirs])
            fit = self.cosines[at] + 0.5 * self.soft_context[at] + 0.2 * alike + 0.1 * np.array(unused)
            fit[self.same[at] | ~usable | ~(alike | (word.kind != "number"))] = -np.inf
            for match in np.argsort(-fit, kind="stable")[:_MATCHES_PER_WORD].tolist():
                if fit[match] > -np.inf:
                    for (first, last), origin in product(_widened(at, words, lacking), _widened(match, theirs, unused)):
                        new = self._styled(origin, words[first])
                        yield Proposal("copy", (Change(words[first].start, words[last].end, new),), origin)

    def _styled(self, origin: tuple[int, int], old: Word) -> str:
        """The source's words, with a number written as the old one was and no capital that merely opened a sentence."""
        first, last = (self.source.words[at] for at in origin)
        opening = first.words
        if first.kind == old.kind == "number" and first.normal.isdecimal() and len(first.normal) < 3:
            in_words = old.words.isalpha() and 0 < int(first.normal) <= len(NUMBER_WORDS)
            opening = NUMBER_WORDS[int(first.normal) - 1] if in_words else first.normal
        is_name = first.kind == "organism" or (first.kind == "drug" and first.normal != opening.lower())
        if opening.istitle() and len(opening) > 2 and opening.isalpha() and not is_name:
            opens = not origin[0] or self.source.words[origin[0] - 1].kind == "mark"
            opening = opening.lower() if opens or old.words.islower() else opening
        return opening + self._source_text[first.end : last.end]


def _widened(position: int, words: Sequence[Word], free: Sequence[bool]) -> Iterator[tuple[int, int]]:
    """The first and last positions of the short runs around `position` whose other words are all `free`."""
    for first in range(max(0, position - _LONGEST_COPY + 1), position + 1):
        for last in range(position, min(len(free), first + _LONGEST_COPY)):
            inner = (at for at in range(first, last + 1) if at != position)
            if all(free[at] or (first < at < last and words[at].words in "-.") for at in inner):
                yield first, last


def _amount_spans(words: Sequence[Word]) -> list[tuple[int, int]]:
    """The first and last positions of each number and each range."""
    numbers = [at for at, word in enumerate(words) if word.kind == "number"][:_MOST_NUMBERS]
    ranges = [(at, at + 2) for at in numbers if at + 2 in numbers and words[at + 1].words in ("to", "or", "-", "–")]
    return [(at, at) for at in numbers] + ranges
