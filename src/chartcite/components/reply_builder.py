"""The last stage: from a draft to the reply that the reviewer sees."""

from dataclasses import replace

from haystack import component

from chartcite.components.stage import Stage
from chartcite.composing.length import fit
from chartcite.data.records import Case


@component
class ReplyBuilder(Stage):
    """Fits any writer's draft to the length limit, and sets `answer` and the status."""

    def __init__(self, patient_max_words: int = 150, clinician_max_words: int = 75) -> None:
        self.patient_max_words = patient_max_words
        self.clinician_max_words = clinician_max_words

    def process(self, cases: list[Case]) -> list[Case]:
        return [self._reply(case) for case in cases]

    def _reply(self, case: Case) -> Case:
        if not case.draft:
            return replace(case, status="no_evidence")
        limit = self.patient_max_words if case.audience == "patient" else self.clinician_max_words
        draft = fit(case.draft, {item.sentence.id: item.score for item in case.evidence}, limit)
        answer = None if case.urgent else " ".join(sentence.text for sentence in draft)
        return replace(case, draft=draft, answer=answer, status="answered")
