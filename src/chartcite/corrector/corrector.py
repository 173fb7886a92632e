"""The corrector: examines text against its source, and proposes the smallest repairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from chartcite.clinical.layout.notes import sentence_spans
from chartcite.clinical.phrases import rewritten
from chartcite.clinical.tokens import whole_words
from chartcite.corrector.changes import applied
from chartcite.corrector.model import CorrectionModel
from chartcite.corrector.ranking import MOST_WORDS, PROPOSALS_FILE, SHORTLIST_FILE, shortlist
from chartcite.corrector.soundness import offered
from chartcite.corrector.support import ENCODER, supporting
from chartcite.runtime.dense import Dense
from chartcite.runtime.encoder import load_encoder
from chartcite.runtime.sessions import in_parallel
from chartcite.runtime.tuned import open_tuned

Item = tuple[str, str, Sequence[tuple[int, int]]]
"""A source, a sentence, and the spans of the sentence's offending words, if any are known."""

_MOST_CANDIDATES = 5
_UNCHECKED_CHANCE = 0.5


@dataclass(frozen=True)
class Corrector:
    """No repair is sure to be true: check each against the source, as the gate does."""

    model: CorrectionModel
    rankers: tuple[Dense, Dense] | None = None
    """For the rules' proposals, and for the shortlist. The paper's forms have none: their beam is the ranking."""
    threshold: float = 0.5
    """The doubt above which the self-examination says `[YES]`."""
    whole_texts: bool = False

    @classmethod
    def load(cls, folder: str | None = None) -> Self:
        """The corrector that `chartcite train corrector` wrote to `folder`, or the shipped one."""
        tuned = open_tuned(folder, "corrector")
        settings = tuned.settings
        model = CorrectionModel(settings["base"], tuned.folder / "weights.safetensors", settings["form"])
        load_encoder(ENCODER)  # now, while a download is still allowed
        rankers = None
        if model.form == "edit":
            rankers = Dense.load(tuned.folder / PROPOSALS_FILE), Dense.load(tuned.folder / SHORTLIST_FILE)
        return cls(model, rankers, settings["threshold"], settings["whole_texts"])

    def candidates(self, items: Sequence[Item]) -> list[list[str]]:
        """For sentences known to be wrong: the repairs of each, best first. There is no self-examination."""

        def repairs(item: Item) -> list[str]:
            source, sentence, offending = item
            source = supporting(source, sentence)
            return self._repairs(source, sentence, offending) if self.reads(source, sentence) else []

        return in_parallel(repairs, items)

    def correct(self, source: str, text: str) -> str:
        """MEDAL: `text` with the parts corrected that fail the self-examination, and the rest untouched."""
        spans = [(0, len(text))] if self.whole_texts else sentence_spans(text)
        parts = ((start, end, self._corrected(source, text[start:end])) for start, end in spans)
        return rewritten(text, [(start, end, words) for start, end, words in parts if words != text[start:end]])

    def reads(self, source: str, text: str) -> bool:
        """False for blank text, and for text past the model's window, which is never cut to fit."""
        short = self.whole_texts or len(whole_words(text)) <= MOST_WORDS
        return bool(source.strip() and text.strip()) and short and self.model.fits(source, text)

    def _corrected(self, source: str, text: str) -> str:
        source = supporting(source, text)
        if not self.reads(source, text):
            return text
        if self.model.form != "unexamined" and self.model.doubt(source, text) <= self.threshold:
            return text
        if self.rankers:
            return next(iter(self._repairs(source, text, (), _UNCHECKED_CHANCE)), text)
        return applied(text, next(iter(self.model.repairs(source, text)), []))

    def _repairs(self, source: str, sentence: str, offending: Sequence[tuple[int, int]], least: float = 0) -> list[str]:
        if not self.rankers:
            written = (applied(sentence, changes) for changes in self.model.repairs(source, sentence) if changes)
            return list(dict.fromkeys(written))
        texts, features = shortlist(self.model, self.rankers[0], source, sentence, offending)
        chances = self.rankers[1](features) if texts else np.zeros(0)
        best = np.argsort(-chances, kind="stable")[:_MOST_CANDIDATES]
        return offered(source, sentence, [(texts[at], chances[at]) for at in best if chances[at] >= least])
