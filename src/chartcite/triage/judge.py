"""From a message to a verdict, with the words that raised an alarm."""

from dataclasses import dataclass

import numpy as np

from chartcite.data.records import Record
from chartcite.runtime.encoder import load_encoder
from chartcite.runtime.sessions import Floats
from chartcite.runtime.tuned import open_tuned
from chartcite.triage.cues import plain_alarm, too_grave_to_skip
from chartcite.triage.model import ASKS, ENCODER_FILE, HEADS_FILE, URGENT, Heads
from chartcite.triage.windows import sentences, windows


@dataclass(frozen=True, repr=False)
class Verdict(Record):
    alarm: str | None = None
    """If the message is urgent, the part of it that says so, exactly as written."""
    no_question: bool = False
    """Never true of an urgent message."""


class Judge:
    """A trained triage model with its thresholds: the one in `folder`, or else the one that ships."""

    def __init__(self, folder: str | None = None, base: str | None = None) -> None:
        tuned = open_tuned(folder, "triage")
        self._encoder = load_encoder(base or tuned.settings["base"], weights=tuned.folder / ENCODER_FILE)
        self._heads = Heads.load(tuned.folder / HEADS_FILE)
        self._urgent_from: float = tuned.settings["urgent_from"]
        self._no_question_below: float = tuned.settings["no_question_below"]

    def __call__(self, message: str) -> Verdict:
        """One window is enough to make a message urgent, or to make it a question."""
        if alarm := plain_alarm(message):
            return Verdict(alarm=alarm)
        parts = windows(message)
        if not parts:
            return Verdict()
        scores = self.scores(parts)
        if scores[:, URGENT].max() >= self._urgent_from:
            return Verdict(alarm=self._narrowed(parts[scores[:, URGENT].argmax()]))
        asks_nothing = bool(scores[:, ASKS].max() < self._no_question_below)
        return Verdict(no_question=asks_nothing and not too_grave_to_skip(message))

    def scores(self, texts: list[str]) -> Floats:
        """One row a text. Each is encoded alone, so that its neighbours cannot change its score."""
        return np.stack([self._heads(text, self._encoder.embed([text])[0]) for text in texts])

    def _narrowed(self, window: str) -> str:
        """The most alarming sentence, or the whole window if no sentence is urgent without the others."""
        parts = sentences(window)
        if len(parts) == 1:
            return window
        scores = self.scores(parts)[:, URGENT]
        return parts[scores.argmax()] if scores.max() >= self._urgent_from else window
