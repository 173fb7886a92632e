"""Setting the triage thresholds from held-out scores, and measuring verdicts against labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from chartcite.triage.model import ASKS, URGENT

_QUESTIONS_SKIPPED = 0.01

Marks = NDArray[np.bool_]


@dataclass(frozen=True)
class Scored:
    """One set's labels, and a row of held-out scores for each."""

    labels: NDArray[np.str_]
    scores: NDArray[np.float64]

    def verdicts(self, urgent_from: float, no_question_below: float) -> tuple[Marks, Marks]:
        """Which messages are flagged urgent, and which are skipped."""
        urgent = self.scores[:, URGENT] >= urgent_from
        return urgent, ~urgent & (self.scores[:, ASKS] < no_question_below)


def thresholds(sets: Sequence[Scored], catch: float = 98) -> tuple[float, float]:
    """The highest that catch `catch`% of the first set's emergencies and skip at most 1% of any set's questions."""
    urgent_from = np.quantile(sets[0].scores[sets[0].labels == "urgent", URGENT], (100 - catch) / 100, method="lower")
    asked = [one.scores[one.labels == "question", ASKS] for one in sets]
    below = min(np.quantile(scores, _QUESTIONS_SKIPPED, method="lower") for scores in asked if len(scores))
    return float(urgent_from), float(below)


def rates(labels: NDArray[np.str_], urgent: Marks, skipped: Marks) -> dict[str, float]:
    """Percentages, for the labels that occur."""
    marks = {
        "urgent caught": urgent[labels == "urgent"],
        "false alarms": urgent[labels != "urgent"],
        "no-question skipped": skipped[labels == "no_question"],
        "questions skipped": skipped[labels == "question"],
    }
    return {name: round(100 * float(values.mean()), 1) for name, values in marks.items() if len(values)}
