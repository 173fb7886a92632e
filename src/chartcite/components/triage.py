"""The stage that flags possible danger, and sets aside messages that ask nothing clinical."""

from dataclasses import replace

from haystack import component

from chartcite.components.stage import Stage
from chartcite.data.records import Case
from chartcite.runtime.sessions import in_parallel
from chartcite.triage.judge import Judge


@component
class Triage(Stage):
    """Sets `topic`, and `urgent` with a flag that quotes the message. Ends a case that needs no draft, or a translator.

    `model` is a folder from `chartcite train triage`. `base` names a copy of the encoder that it was trained on.
    """

    def __init__(self, model: str | None = None, base: str | None = None) -> None:
        self.model = model
        self.base = base

    def warm_up(self) -> None:
        if not hasattr(self, "_judge"):
            self._judge = Judge(self.model, self.base)

    def takes(self, case: Case) -> bool:
        """A message that has failed, or has no notes, can still be an emergency."""
        return not case.must_answer

    def process(self, cases: list[Case]) -> list[Case]:
        return in_parallel(self._triage, cases)

    def _triage(self, case: Case) -> Case:
        verdict = self._judge(case.message.message, case.message.subject)
        case = replace(case, topic=verdict.topic)
        if "sent_by_staff" in case.flags:
            return case
        if case.message.priority:
            case = replace(case, urgent=True).flagged(f"urgent: It was sent with the priority {case.message.priority}.")
        if verdict.alarm:
            case = replace(case, urgent=True).flagged(f"urgent: {verdict.alarm}")
        if verdict.not_english:
            return replace(case, status="error" if case.status == "error" else "no_evidence").flagged("not_english")
        if verdict.no_question and case.status is None and not (case.urgent or case.message.clinician_question):
            return replace(case, status="no_question")
        return case
