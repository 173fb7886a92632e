"""The tuned correction model: its self-examination, its own repairs, and how likely it finds a text."""

import math
from collections.abc import Sequence
from pathlib import Path

from chartcite.corrector.changes import Change
from chartcite.corrector.prompts import NO, YES, Form, Prompts, readable
from chartcite.runtime.generator import Decoding, load_generator

_BEAMS = 4
_EDIT_TOKENS = 18
_SPARE_TOKENS = 24


class CorrectionModel:
    """Each call reads one text, so that no result depends on what else was in a batch."""

    def __init__(self, base: str, weights: Path, form: Form) -> None:
        self._generator = load_generator(base, weights)
        self.prompts = Prompts(form, self._generator)
        self.form = form

    def fits(self, source: str, text: str) -> bool:
        return self._generator.fits(self.prompts.correction(source, text))

    def doubt(self, source: str, text: str) -> float:
        """The self-examination: the probability that the output is anything but `[NO]`. Nothing is decoded."""
        return 1 - math.exp(sum(self._generator.score([(self.prompts.correction(source, text), NO)])[0]))

    def repairs(self, source: str, text: str) -> list[list[Change]]:
        """What the model writes after `[YES]`, best first. An output that repeats the text gives no changes."""
        if self.form == "edit":
            decoding = Decoding(_BEAMS, 1.0, _EDIT_TOKENS, _BEAMS, YES, length_penalty=0)
        else:  # The paper's table 12, but for its repetition penalty, which fights copying.
            room = len(self._generator.tokenizer.encode(self.prompts.shown(text))) + _SPARE_TOKENS
            decoding = Decoding(_BEAMS, 1.0, room, _BEAMS, YES * (self.form == "rewrite"), length_penalty=0.8)
        outputs = self._generator.generate([self.prompts.correction(source, text)], decoding)[0]
        return [self.prompts.changes(text, output.text) for output in outputs if output.finished]

    def surprises(self, source: str, texts: Sequence[str]) -> list[list[tuple[int, float]]]:
        """For each text as a restatement of the source: where each token ends, and minus its log-probability."""
        prompt, shown = self.prompts.restatement(source), [readable(text, self._generator) for text in texts]
        scores = self._generator.score([(prompt, text.text) for text in shown])
        return [
            [
                (text.source_span(start, end)[1], -score)
                for (start, end), score in zip(self._generator.tokenizer.encode(text.text).offsets, row, strict=True)
            ]
            for text, row in zip(shown, scores, strict=True)
        ]
