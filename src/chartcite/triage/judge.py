"""From a message to a verdict, with the words that raised an alarm."""

from dataclasses import dataclass

import numpy as np

from chartcite.clinical.threads import new_words
from chartcite.data.readers.limits import MESSAGE_CHARACTERS
from chartcite.data.records import TOPICS, Record, Topic
from chartcite.runtime.encoder import load_encoder
from chartcite.runtime.sessions import Floats
from chartcite.runtime.tuned import SHIPPED, open_tuned
from chartcite.triage.cues import plain_alarm, too_grave_to_skip
from chartcite.triage.language import foreign_words
from chartcite.triage.model import ASKS, ENCODER_FILE, FIRST_TOPIC, HEADS_FILE, URGENT, Heads
from chartcite.triage.windows import sentences, windows

_CLINICAL_TOPICS = ("result", "medication", "symptom", "visit")


@dataclass(frozen=True, repr=False)
class Verdict(Record):
    topic: Topic
    alarm: str | None = None
    """If the message is urgent, the part of it that says so, exactly as written."""
    not_english: bool = False
    no_question: bool = False
    """Never true of an urgent message, or of one that is not in English."""


class Judge:
    """A trained triage model with its thresholds: the one in `folder`, or else the one that ships."""

    def __init__(self, folder: str | None = None, base: str | None = None) -> None:
        tuned = open_tuned(folder, "triage")
        self._encoder = load_encoder(base or tuned.settings["base"], weights=tuned.folder / ENCODER_FILE)
        self._heads = Heads.load(tuned.folder / HEADS_FILE)
        # A model that learnt no topics borrows the half of the shipped one that needs no encoder.
        self._borrowed = None if self._heads.has_topics else Heads.load(SHIPPED / "triage" / HEADS_FILE)
        self._urgent_from: float = tuned.settings["urgent_from"]
        self._no_question_below: float = tuned.settings["no_question_below"]

    def __call__(self, message: str, subject: str | None = None) -> Verdict:
        """One window of the new words is enough to make a message urgent, or to make it a question."""
        text = new_words(message)
        not_english = any(foreign_words(part[:MESSAGE_CHARACTERS]) for part in (text, subject or ""))
        # The subject is read as the opening words, since a bare "Blood thinner" can look like danger.
        readings = [text, f"{subject}. {text}"] if subject else [text]
        scores = [self.scores(windows(reading) or [""]) for reading in readings]
        topics = self._borrowed.of_words(readings[-1]) if self._borrowed else scores[-1].mean(axis=0)
        topic = TOPICS[topics[FIRST_TOPIC:].argmax()]
        alarm = next(filter(None, map(self._alarm, readings, scores)), None)
        if not_english:  # The model's fear of words that it cannot read says nothing.
            is_read = alarm and (plain_alarm(alarm) or 2 * len(foreign_words(alarm) or "") < len(alarm))
            return Verdict(topic, alarm if is_read else None, not_english=True)
        asks_nothing = bool(text.strip() and scores[0][:, ASKS].max() < self._no_question_below)
        asks_nothing &= not (topic in _CLINICAL_TOPICS and "?" in text)
        return Verdict(topic, alarm, no_question=asks_nothing and not alarm and not too_grave_to_skip(text))

    def scores(self, texts: list[str]) -> Floats:
        """One row a text. Each is encoded alone, so that its neighbours cannot change its score."""
        return np.stack([self._heads(text, self._encoder.embed([text])[0]) for text in texts])

    def _alarm(self, text: str, scores: Floats) -> str | None:
        if alarm := plain_alarm(text):
            return alarm
        parts = windows(text)
        for at in np.argsort(-scores[: len(parts), URGENT]):
            alone = scores[at, URGENT]
            if alone < self._urgent_from:
                break
            # What stands around a window often shows that its danger is long past.
            around = dict.fromkeys(part for near in parts[max(at - 1, 0) : at + 2] for part in sentences(near))
            if len(parts) == 1 or (alone + self.scores([" ".join(around)])[0, URGENT]) / 2 >= self._urgent_from:
                return self._narrowed(parts[at])
        return None

    def _narrowed(self, window: str) -> str:
        """The most alarming sentence, or the whole window if no sentence is urgent without the others."""
        parts = sentences(window)
        if len(parts) == 1:
            return window
        scores = self.scores(parts)[:, URGENT]
        return parts[scores.argmax()] if scores.max() >= self._urgent_from else window
