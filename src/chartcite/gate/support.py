"""Finds the sentences of a source that bear on a claim, so that the rest cannot sway the verdict.

Every sentence of the source is compared with the claim. A claim passes only on what was chosen.
"""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Self

from chartcite.clinical.glossary import Glossary
from chartcite.clinical.layout.notes import split_notes
from chartcite.clinical.parsing import Parsed
from chartcite.clinical.ties import opens_tied
from chartcite.composing.layout import opens_with_heading
from chartcite.data.records import Note, Sentence
from chartcite.gate.amounts import QUANTITIES

_TOKEN = re.compile(r"[^\W\d]{1,9}|\d{1,3}|\S")  # About as many as a model's tokenizer makes
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_LABELLED = re.compile(r"[A-Z][A-Za-z /]{1,40}: +\S")
_LONGEST_PIECE = 120
_READ_WHOLE = 130
_MOST_TOKENS = 370
_SHARE_OF_BEST = 0.7
_TIE_BREAK = 1.2
_WORTH_IF_FAR = 0.6
_SHARE_IF_FAR = 0.25
_MANY_WORDS = 3
_WELL_COVERED = 0.5
_NEXT_TO = 2
_REACH = 12
_LIST_REACH = 3
_ROW_SHARE = 0.4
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

    def __init__(self, sentences: Iterable[Parsed], whole_up_to: int = _READ_WHOLE, breaks: Sequence[int] = ()) -> None:
        """`breaks` are the places at which another document begins."""
        self._breaks = breaks
        self.sentences = [
            Parsed(sentence.text[start:end], sentence.glossary, sentence.heading)
            for sentence in sentences
            for start, end in pieces(sentence.text)
        ]
        self._sizes = [len(_TOKEN.findall(sentence.expanded.text)) for sentence in self.sentences]
        self._is_short = sum(self._sizes) <= whole_up_to
        self._fits = sum(self._sizes) <= _MOST_TOKENS
        self._places: dict[str, list[int]] = {}
        for at, sentence in enumerate(() if self._is_short else self.sentences):
            for key in sentence.implied.union(_NUMBER.findall(sentence.text)):
                self._places.setdefault(key, []).append(at)

    @classmethod
    def of(cls, source: str | Sequence[str], glossary: Glossary) -> Self:
        """From a text, or from several passages."""
        texts = [source] if isinstance(source, str) else source
        passages = [[_read(one) for one in split_notes([Note("", text)]) if not one.withheld] for text in texts]
        sizes = [sum(1 for sentence in passage for _ in pieces(sentence)) for passage in passages]
        is_one_text = max(map(len, passages), default=0) <= 1  # Given sentence by sentence
        sentences = (Parsed(sentence, glossary) for passage in passages for sentence in passage)
        return cls(sentences, breaks=() if is_one_text else list(accumulate(sizes)))

    @classmethod
    def cited(cls, sentences: Iterable[Sentence], glossary: Glossary) -> Self:
        """From note sentences, each with its heading, which may hold the side or the drug."""
        readings, heading = [], ""
        for sentence in (one for one in sentences if not one.withheld):
            if sentence.heading not in ("", heading) and not (sentence.is_heading or opens_with_heading(sentence)):
                readings.append(Parsed(f"{sentence.heading}:", glossary))
            heading = sentence.heading
            readings.append(Parsed(_read(sentence), glossary, heading))
        return cls(readings, whole_up_to=_MOST_TOKENS)

    def evidence_for(self, claim: Parsed) -> list[Parsed]:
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

    def _ranked(self, claim: Parsed) -> list[int]:
        """Places, best first: those that together cover the claim, their close rivals, and the rows around them."""
        # Rare words count most. Numbers and sides only break ties: a wrong one must not fetch its own excuse.
        values = claim.facts.of(*QUANTITIES, "side")
        topic = [word.stem for word in claim.words if not any(fact.start <= word.start < fact.end for fact in values)]
        weights = {stem: self._rarity(stem) for stem in topic if stem in self._places}
        overlap = self._overlap(weights)
        others = {*_NUMBER.findall(claim.text), *claim.stems} - weights.keys()
        for at in overlap.keys() & {at for key in others for at in self._places.get(key, ())}:
            overlap[at] *= _TIE_BREAK
        ranked = sorted(overlap, key=lambda at: (-overlap[at], at))[:_MOST_TOKENS]
        cover = self._cover(topic, weights, ranked)
        beside = [
            at
            for centre in cover or [0]
            for at in self._around([centre], _NEXT_TO)
            if self._distance(at, centre) <= _NEXT_TO
        ]
        # A value that the cover lacks may be in the next sentence, if that is on the same topic.
        lacking = [places for key in others if (places := set(self._places.get(key, ()))).isdisjoint(cover)]
        cover += [at for at in beside if at in overlap and any(at in places for places in lacking)]
        cover += self._short_document(cover[0]) if cover else []
        close = cover + [at for at in ranked if overlap[at] >= _SHARE_OF_BEST * overlap[ranked[0]]]
        # A row of a list or table, such as "Median: 5.3", seldom has the words of the claim that it bears on.
        listed = [at for at in close[:_REACH] if self._is_in_list(at)]
        rows = [at for at in self._around(listed, _REACH) if self._is_row(at)]
        rows.sort(key=lambda at: not _NUMBER.search(self.sentences[at].text))
        covered = {stem for at in close for stem in self.sentences[at].implied & claim.stems}
        if len(covered) > _WELL_COVERED * len(claim.stems):
            return [*close, *rows]
        # The support for a claim in other words may be anywhere, so a source that fits is read whole.
        return [*close, *rows, *(range(len(self.sentences)) if self._fits else beside)]

    def _cover(self, topic: Sequence[str], weights: dict[str, float], ranked: Sequence[int]) -> list[int]:
        """Sentences that together hold the claim's words.

        In a long source any word turns up somewhere by chance, so the further off a sentence is, the more it must add.
        """
        cover: list[int] = []
        missing, total = set(weights), math.fsum(weights.values())

        def gain(at: int) -> float:
            shared = self.sentences[at].implied & weights.keys()
            new = shared & missing
            distance = min((self._distance(at, other) for other in cover), default=0)
            is_near = distance <= _REACH and (len(shared) > 1 or self._is_in_list(at))
            has_phrase = len(new) >= _MANY_WORDS or any(len(new.intersection(pair)) > 1 for pair in pairwise(topic))
            added = math.fsum(weights[stem] for stem in new)
            if self._fits or distance <= _NEXT_TO or is_near:
                return added
            return _WORTH_IF_FAR * added if has_phrase and added >= _SHARE_IF_FAR * total else 0

        while ranked and gain(best := max(ranked, key=gain) if cover else ranked[0]):
            cover.append(best)
            missing -= self.sentences[best].implied
        return cover

    def _distance(self, at: int, other: int) -> float:
        """In sentences. Another document is far off, but the rows of a list may come as passages."""
        is_apart = bisect_right(self._breaks, at) != bisect_right(self._breaks, other)
        return math.inf if is_apart and not self._is_in_list(at) else abs(at - other)

    def _short_document(self, at: int) -> range:
        """The document around a place, if it is short enough that it would be read whole when given alone."""
        index = bisect_right(self._breaks, at)
        start, end = (self._breaks[index - 1] if index else 0), (self._breaks[index] if self._breaks else 0)
        return range(start, end) if sum(self._sizes[start:end]) <= _READ_WHOLE else range(0)

    def _rarity(self, stem: str) -> float:
        return math.log1p(len(self.sentences) / len(self._places[stem]))

    def _around(self, centres: Sequence[int], reach: int) -> list[int]:
        """The places within reach of the centres, nearest first."""
        places = (centre + way * step for step in range(reach + 1) for centre in centres for way in (1, -1))
        return [at for at in dict.fromkeys(places) if 0 <= at < len(self.sentences)]

    def _is_row(self, at: int) -> bool:
        return not self.sentences[at].text.endswith((".", "!", "?"))

    def _is_in_list(self, at: int) -> bool:
        near = self._around([at], _LIST_REACH)
        return sum(map(self._is_row, near)) > _ROW_SHARE * len(near)

    def _overlap(self, weights: dict[str, float]) -> dict[int, float]:
        overlap: dict[int, float] = defaultdict(float)
        for stem, weight in weights.items():
            for at in self._places[stem]:
                overlap[at] += weight
        return overlap

    def _context(self, at: int) -> Iterator[int]:
        """A sentence's heading, the sentence that it leans on, and the one that qualifies it."""
        for earlier in range(at, max(-1, at - _HEADING_REACH), -1):
            if _LABELLED.match(self.sentences[earlier].text) and not self._is_in_list(earlier):
                yield from [earlier - 1] if earlier and self._is_heading(earlier - 1) else []
                break  # In prose, "Plan: rest." ends the section before it.
            if earlier < at and self._is_heading(earlier):
                yield from [earlier - 1, earlier] if earlier and self._is_heading(earlier - 1) else [earlier]
                break
        if at and self._distance(at, at - 1) == 1 and opens_tied("refers_back", self.sentences[at].text):
            yield at - 1
        if (
            at + 1 < len(self.sentences)
            and self._distance(at, at + 1) == 1
            and opens_tied("qualifies", self.sentences[at + 1].text)
        ):
            yield at + 1

    def _is_heading(self, at: int) -> bool:
        return self.sentences[at].text.endswith(":") and self._sizes[at] <= _LONGEST_HEADING


def _read(sentence: Sentence) -> str:
    return f"{sentence.heading}:" if sentence.is_heading else sentence.statement


def premise(evidence: Sequence[Parsed]) -> str:
    """The evidence as the entailment model reads it. Lines end in a stop, since its tokenizer has no line break."""
    return " ".join(sentence.plain + "." * (sentence.plain[-1:] not in ".:;,!?") for sentence in evidence)
