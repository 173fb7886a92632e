"""Finds the sentences of a source that bear on a claim, so that the rest cannot sway the verdict.

Every sentence of the source is compared with the claim. A claim passes only on what was chosen.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from chartcite.clinical.glossary import Glossary
from chartcite.clinical.sentences import sentence_spans
from chartcite.composing.context import is_tied
from chartcite.composing.layout import opens_with_heading
from chartcite.data.records import Sentence
from chartcite.gate.reading import Reading

_TOKEN = re.compile(r"[^\W\d]{1,9}|\d{1,3}|\S")  # About as many as a model's tokenizer makes
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_LONGEST_PIECE = 120
_READ_WHOLE = 130
_MOST_TOKENS = 370
_SHARE_OF_BEST = 0.5
_SHARE_IF_FAR = 0.3
_WELL_COVERED = 0.5
_LIST_REACH = 12
_LONGEST_HEADING = 12
_HEADING_REACH = 60


def pieces(text: str, longest: int = _LONGEST_PIECE) -> Iterator[tuple[int, int]]:
    """Spans that together hold all of `text`: itself, unless it is too long for a model to read beside another."""
    starts = [token.start() for token in _TOKEN.finditer(text)]
    count = -(-len(starts) // longest)
    cuts = [starts[len(starts) * part // count] for part in range(1, count)]
    cuts = [text.rfind(" ", max(0, cut - 30), cut) + 1 or cut for cut in cuts]
    yield from zip([0, *cuts], [*cuts, len(text)], strict=True)


class Source:
    """What claims are judged against. Its sentences are read once, however many claims there are."""

    def __init__(self, sentences: Iterable[Reading], whole_up_to: int = _READ_WHOLE) -> None:
        self.sentences = [
            Reading(sentence.text[start:end], sentence.glossary, sentence.heading)
            for sentence in sentences
            for start, end in pieces(sentence.text)
        ]
        self._sizes = [len(_TOKEN.findall(sentence.expanded.text)) for sentence in self.sentences]
        self._is_short = sum(self._sizes) <= whole_up_to
        self._places: dict[str, list[int]] = {}
        for at, sentence in enumerate(() if self._is_short else self.sentences):
            for key in sentence.implied.union(_NUMBER.findall(sentence.text)):
                self._places.setdefault(key, []).append(at)

    @classmethod
    def of(cls, source: str | Sequence[str], glossary: Glossary) -> Self:
        """From a text, or from several passages."""
        texts = [source] if isinstance(source, str) else source
        return cls(Reading(text[start:end], glossary) for text in texts for start, end in sentence_spans(text))

    @classmethod
    def cited(cls, sentences: Iterable[Sentence], glossary: Glossary) -> Self:
        """From note sentences, each with its heading, which may hold the side or the drug."""
        readings, heading = [], ""
        for sentence in sentences:
            if sentence.heading not in ("", heading) and not (sentence.is_heading or opens_with_heading(sentence)):
                readings.append(Reading(f"{sentence.heading}:", glossary))
            heading = sentence.heading
            readings.append(Reading(sentence.text, glossary, heading))
        return cls(readings, whole_up_to=_MOST_TOKENS)

    def evidence_for(self, claim: Reading) -> list[Reading]:
        """The sentences that bear on the claim, in their order."""
        if self._is_short:
            return self.sentences
        chosen: set[int] = set()
        texts: set[tuple[str, ...]] = set()
        room = _MOST_TOKENS
        for at in self._ranked(claim):
            group = [*self._context(at), at]
            size = sum(self._sizes[member] for member in set(group) - chosen)
            text = tuple(self.sentences[member].text for member in group)
            if text not in texts and (size <= room or not chosen):
                chosen.update(group)
                texts.add(text)
                room -= size
        return [self.sentences[at] for at in sorted(chosen)]

    def _ranked(self, claim: Reading) -> list[int]:
        """Places, best first: those that together cover the claim, their close rivals, and the rows around them."""
        # Rare words count most. Numbers only break ties: a wrong one must not fetch a sentence that excuses it.
        weights = {stem: len(self._places[stem]) ** -0.5 for stem in sorted(claim.stems) if stem in self._places}
        is_covered = len(weights) > _WELL_COVERED * len(claim.stems)
        overlap = self._overlap(weights)
        for at in {at for number in _NUMBER.findall(claim.text) for at in self._places.get(number, ())} & set(overlap):
            overlap[at] *= 1.3
        ranked = sorted(overlap, key=lambda at: (-overlap[at], at))[:_MOST_TOKENS]
        close = self._cover(weights) + [at for at in ranked if overlap[at] >= _SHARE_OF_BEST * overlap[ranked[0]]]
        around = [
            at
            for distance in range(_LIST_REACH)
            for centre in close[:_LIST_REACH] or [0]
            for at in (centre + distance, centre - distance)
            if 0 <= at < len(self.sentences)
        ]
        # A row of a list or table, such as "Median: 5.3", seldom has the words of the claim that it bears on.
        rows = [at for at in around if not self.sentences[at].text.endswith((".", "!", "?"))]
        rows.sort(key=lambda at: not _NUMBER.search(self.sentences[at].text))
        # The support for a claim in other words may be anywhere, so as much as fits is read.
        return [*close, *rows] if is_covered else [*close, *ranked, *rows, *around]

    def _cover(self, weights: dict[str, float]) -> list[int]:
        """Sentences that together hold the claim's words. One stray word far away must not excuse a wrong one."""
        overlap = self._overlap(weights)
        cover: list[int] = []
        while weights:
            gains = self._overlap(weights)
            best = max(sorted(gains), key=lambda at: (gains[at], overlap[at]))
            found = self.sentences[best].implied & weights.keys()
            is_near = not cover or any(abs(best - at) <= _LIST_REACH for at in cover)
            if is_near or (len(found) > 1 and overlap[best] >= _SHARE_IF_FAR * overlap[cover[0]]):
                cover.append(best)
            weights = {stem: weight for stem, weight in weights.items() if stem not in found}
        return cover

    def _overlap(self, weights: dict[str, float]) -> dict[int, float]:
        overlap: dict[int, float] = defaultdict(float)
        for stem, weight in weights.items():
            for at in self._places[stem]:
                overlap[at] += weight
        return overlap

    def _context(self, at: int) -> Iterator[int]:
        """A sentence's heading, the sentence that it leans on, and the one that qualifies it."""
        for earlier in range(at - 1, max(-1, at - _HEADING_REACH), -1):
            if self._is_heading(earlier):
                yield from [earlier - 1, earlier] if earlier and self._is_heading(earlier - 1) else [earlier]
                break
        if at and is_tied("refers_back", self.sentences[at].text):
            yield at - 1
        if at + 1 < len(self.sentences) and is_tied("qualifies", self.sentences[at + 1].text):
            yield at + 1

    def _is_heading(self, at: int) -> bool:
        return self.sentences[at].text.endswith(":") and self._sizes[at] <= _LONGEST_HEADING


def premise(evidence: Sequence[Reading]) -> str:
    """The evidence as the entailment model reads it. Lines end in a stop, since its tokenizer has no line break."""
    return " ".join(sentence.plain + "." * (sentence.plain[-1:] not in ".:;,!?") for sentence in evidence)
