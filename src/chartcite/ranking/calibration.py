"""From the reader's logits to probabilities and labels. Fitted on held-out notes, and stored with the weights."""

from dataclasses import dataclass

import numpy as np

from chartcite.data.records import Relevance
from chartcite.ranking.reader import Reading
from chartcite.runtime.dense import Dense
from chartcite.runtime.sessions import Floats

_OPEN_SHARE = 0.5
_SUPPLEMENTARY = 0.0  # the logit of even odds


def sentence_rows(reading: Reading) -> Floats:
    """Each sentence's logit beside the case's best and its total, which gives each case its own cut-off."""
    logits = reading.essential
    return np.column_stack(np.broadcast_arrays(logits, logits.max(), np.logaddexp.reduce(logits)))


def case_row(reading: Reading) -> Floats:
    return np.array([reading.answerable, np.logaddexp.reduce(reading.essential)])


def _logistic(coefficients: list[float], rows: Floats) -> Floats:
    return Dense([np.array(coefficients[:-1])[:, None]], [np.array(coefficients[-1:])])(rows)


@dataclass(frozen=True)
class Calibration:
    """Two logistic regressions, each with its intercept last, and the probability that each must reach."""

    sentence: list[float]
    case: list[float]
    essential_threshold: float = 0.5
    answer_threshold: float = 0.5

    def essential(self, reading: Reading) -> Floats:
        """The probability that each sentence is essential."""
        return _logistic(self.sentence, sentence_rows(reading))

    def answerable(self, reading: Reading) -> float:
        """The probability that the notes answer the message."""
        return float(_logistic(self.case, case_row(reading)))

    def is_clearly_open(self, reading: Reading) -> bool:
        """For one question of several. Read without the rest of its message it scores low, so the bar is lower."""
        return self.answerable(reading) < _OPEN_SHARE * self.answer_threshold

    def labels(self, reading: Reading, must_answer: bool) -> list[Relevance]:
        """No sentence is essential if the notes are judged not to answer; otherwise at least the best one is."""
        if not must_answer and self.answerable(reading) < self.answer_threshold:
            return ["not-relevant"] * len(reading.essential)
        probabilities = self.essential(reading)
        threshold = min(self.essential_threshold, probabilities.max())
        return [
            "essential" if probability >= threshold else "supplementary" if logit > _SUPPLEMENTARY else "not-relevant"
            for probability, logit in zip(probabilities, reading.relevant, strict=True)
        ]
