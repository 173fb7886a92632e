"""The stage that finds what a message asks."""

from dataclasses import replace

from haystack import component

from chartcite.clinical.questions import MAX_WORDS, main_question
from chartcite.clinical.threads import new_words
from chartcite.components.stage import Stage
from chartcite.data.records import Case


@component
class QuestionInterpreter(Stage):
    """Fills `question` with the message's main question, in at most `max_words` of the patient's own words."""

    def __init__(self, max_words: int = MAX_WORDS) -> None:
        if max_words < 1:
            raise ValueError("max_words must be at least 1.")
        self.max_words = max_words

    def process(self, cases: list[Case]) -> list[Case]:
        return [
            replace(case, question=main_question(new_words(case.message.message), self.max_words)) for case in cases
        ]
