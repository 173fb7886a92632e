"""The stage that flags possible danger, and sets aside messages that ask nothing clinical."""

from dataclasses import replace

from haystack import component

from chartcite.components.stage import Stage
from chartcite.data.records import Case, Message
from chartcite.runtime.sessions import in_parallel
from chartcite.triage.judge import Judge


@component
class Triage(Stage):
    """Sets `urgent`, with a flag that quotes the message, or else may end an open case as `no_question`.

    `model` is a folder from `chartcite train triage`. `base` names a copy of the encoder that it was trained on.
    """

    def __init__(self, model: str | None = None, base: str | None = None) -> None:
        self.model = model
        self.base = base

    def warm_up(self) -> None:
        if not hasattr(self, "_judge"):
            self._judge = Judge(self.model, self.base)

    def takes(self, case: Case) -> bool:
        """A message that has failed, or has no notes, can still be an emergency. One from staff is not."""
        return not case.must_answer and "sent_by_staff" not in case.flags

    def process(self, cases: list[Case]) -> list[Case]:
        return in_parallel(self._triage, cases)

    def _triage(self, case: Case) -> Case:
        if case.message.priority:
            case = replace(case, urgent=True).flagged(f"urgent: It was sent with the priority {case.message.priority}.")
        verdict = self._judge(case.message.message)
        if alarm := verdict.alarm or self._subject_alarm(case.message):
            return replace(case, urgent=True).flagged(f"urgent: {alarm}")
        if verdict.no_question and case.status is None and not (case.urgent or case.message.clinician_question):
            return replace(case, status="no_question")
        return case

    def _subject_alarm(self, message: Message) -> str | None:
        """Read as the message's opening words, since a bare topic such as "Blood thinner" can look like danger."""
        return self._judge(f"{message.subject}. {message.message}").alarm if message.subject else None
