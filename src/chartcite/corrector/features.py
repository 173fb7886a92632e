"""What the ranker knows about a proposed change: how ill the old words fit the source, and how well the new ones."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

import numpy as np

from chartcite.corrector.changes import Change
from chartcite.corrector.comparison import Comparison
from chartcite.corrector.proposals import CONNECTIVES, Proposal
from chartcite.corrector.words import Word, rule_words, words_of
from chartcite.runtime.sessions import Floats

_RULES = ("copy", "range", "delete", "swap", "affirm", "negate")
_CONFUSIONS = ("side", "time", "amount", "trend", "negation", "certainty", "relation", "person")
_KINDS = ("number", "drug", "side", "change", "negation", "doubt", "certainty", "person", "team", "word", "filler")
_FIT_FEATURES = 15
_words = lru_cache(maxsize=4096)(words_of)


def proposal_features(comparison: Comparison, proposals: Sequence[Proposal]) -> Floats:
    """One row a proposal: its rule, then the mean of its changes' features."""
    reader = _Reader(comparison)
    rows = []
    for rule, changes, origin, companions in proposals:
        each = [reader.row(change, origin) for change in changes]
        mean = each[0] if len(each) == 1 else [sum(column) / len(each) for column in zip(*each, strict=True)]
        rows.append(
            [*(rule == name for name in _RULES + _CONFUSIONS), len(changes) > 1, *reader.accompanied(companions), *mean]
        )
    return np.array(rows, dtype=np.float32)


class _Reader:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._words, self._theirs = comparison.sentence.words, comparison.source.words
        self._cosines, self._same = comparison.cosines.tolist(), comparison.same.tolist()
        self._soft, self._exact = comparison.soft_context.tolist(), comparison.exact_context.tolist()
        self._support = comparison.cosines.max(axis=1).tolist()
        self._used = comparison.cosines.max(axis=0).tolist()
        self._aligned = comparison.cosines.argmax(axis=1).tolist()
        self._placed = (comparison.exact_context * comparison.same).max(axis=1).tolist()
        self._lacking = [
            word.counts and not known for word, known in zip(self._words, comparison.supported, strict=True)
        ]
        self._surplus = Counter(word.kind for word in self._theirs)
        self._surplus.subtract(word.kind for word in self._words)
        self._unmatched = Counter(word.kind for word, lacks in zip(self._words, self._lacking, strict=True) if lacks)
        self._contrasts = any(word.words in ("but", "although", "despite") for word in self._words)
        self._removals: dict[range | int, list[float]] = {}

    def row(self, change: Change, origin: tuple[int, int] | None) -> list[float]:
        span = self._comparison.sentence.covered(change)
        key = span or span.start  # Empty ranges are all equal.
        if key not in self._removals:
            self._removals[key] = self._removed(span) + self._surroundings(span)
        old, new = self._words[span.start : span.stop], _words(change.words)
        return self._removals[key] + self._added(old, new) + self._fit(span, new, origin)

    def accompanied(self, companions: Sequence[Change]) -> list[float]:
        sentence = self._comparison.sentence
        places = [sentence.covered(change).start for change in companions]
        old = self._words[places[0]].words if places else ""
        return [
            *(len(places) == 1, len(places) > 1),
            *(old == connective for connective in CONNECTIVES),
            self._contrasts,
            sum(self._comparison.surprise[at] for at in places) / 8,
            any(self._words[at - 1].words == "," for at in places),
            any(self._comparison.supported[at] for at in places),
        ]

    def _removed(self, span: range) -> list[float]:
        old = [at for at in span if self._words[at].counts] or list(span)
        support = [self._support[at] for at in old] or [0.0]
        surprise = [self._comparison.surprise[at] for at in span] or [0.0]
        kinds = {self._words[at].kind for at in old}
        return [
            *(len(span) == 0, len(span) == 1, len(span) / 5),
            sum(self._lacking[at] for at in span) / 2,
            sum(self._words[at].counts and not self._lacking[at] for at in span) / 2,
            all(not self._comparison.supported[at] for at in old),
            *(min(support), max(support), fmean(support), min(support) - min(self._support)),
            max((self._placed[at] for at in old), default=0),
            *(sum(surprise) / 15, max(surprise) / 8, fmean(surprise) / 8),
            (max(surprise) - max(self._comparison.surprise)) / 8,
            *(kind in kinds for kind in _KINDS),
            bool(kinds - set(_KINDS)),
        ]

    def _surroundings(self, span: range) -> list[float]:
        last = len(self._words) - 1
        before, opening, after = max(0, span.start - 1), min(last, span.start), min(last, span.stop)
        following = [at for at in range(after, min(last + 1, after + 5)) if self._words[at].counts][:3] or [before]
        row = [
            *(span.start == 0, span.stop >= last, sum(self._lacking) / 6),
            fmean(self._comparison.source.negated[self._aligned[at]] for at in following),
            self._comparison.source.negated[self._aligned[following[0]]],
            self._comparison.sentence.negated[following[0]],
            *(max(-2, min(2, self._surplus[kind])) / 2 for kind in ("negation", "doubt")),
            *(min(2, self._unmatched[kind]) for kind in ("number", "drug", "side", "certainty", "person", "change")),
            *(self._words[opening].words == words for words in ("and", ",")),
            self._words[max(0, span.stop - 1)].words in ("and", ","),
            self._words[opening].words.lower() in rule_words("joints"),
        ]
        for at in (before, after, following[0]):
            word = self._words[at]
            row += [self._lacking[at], self._support[at], self._comparison.surprise[at] / 8, word.kind == "mark"]
            row += [word.words.lower() in rule_words("joints"), word.kind == "number"]
        return row

    def _added(self, old: Sequence[Word], new: Sequence[Word]) -> list[float]:
        if not new:
            return [0.0] * 13
        source, sentence = self._comparison.source.places, self._comparison.sentence.places
        was = old[-1] if old else new[-1]
        return [
            *(1, len(new) / 3, len(new) == len(old)),
            all(word.normal in source for word in new),
            fmean(len(source.get(word.normal, ())) > len(sentence.get(word.normal, ())) for word in new),
            any(word.counts and word.normal in sentence for word in new),
            *(new[-1].kind == was.kind, new[-1].kind == was.kind != "word", new[-1].normal == was.normal),
            new[-1].words[-2:] == was.words[-2:],
            new[-1].words.endswith("s") != was.words.endswith("s"),
            *(new[-1].kind == kind for kind in ("negation", "doubt")),
        ]

    def _fit(self, span: range, new: Sequence[Word], origin: tuple[int, int] | None) -> list[float]:
        """How well the new words' place in the source matches their place in the sentence."""
        first = min(span.start, len(self._words) - 1)
        last = max(first, span.stop - 1)
        if not origin and new and (places := self._comparison.source.places.get(new[-1].normal)):
            best = max(places, key=lambda at: self._soft[first][at] + self._cosines[first][at])
            origin = (max(0, best - len(new) + 1), best)
        if not origin:
            return [0.0] * _FIT_FEATURES
        start, end = origin
        pairs = [self._cosines[mine][theirs] for mine in range(first, last + 1) for theirs in range(start, end + 1)]
        exact = (self._exact[first][start] + self._exact[last][end]) / 2
        row = [
            *(max(pairs), fmean(pairs), self._cosines[last][end], max(pairs) - self._support[last]),
            *((self._soft[first][start] + self._soft[last][end]) / 2, exact, exact - self._placed[last]),
            max(self._used[start : end + 1]) - max(pairs),
            " ".join(word.words for word in new).lower()
            == " ".join(w.words for w in self._theirs[start : end + 1]).lower(),
        ]
        for mine, theirs in ((first - 1, start - 1), (last + 1, end + 1)):
            inside = 0 <= mine < len(self._words) and 0 <= theirs < len(self._theirs)
            if inside:
                left_out = (
                    self._theirs[theirs].counts and self._theirs[theirs].normal not in self._comparison.sentence.places
                )
                row += [self._cosines[mine][theirs], self._same[mine][theirs], left_out]
            else:
                row += [0, 0, 0]
        return row
