"""The last stage: from a draft to the reply that the reviewer sees."""

from collections.abc import Sequence
from dataclasses import replace

from haystack import component

from chartcite.clinical.glossary import load_glossary
from chartcite.components.stage import Stage
from chartcite.composing.context import context_flags
from chartcite.composing.flags import cited_sentences, draft_flags, message_flags
from chartcite.composing.length import fit, opening_within
from chartcite.composing.templates import Dates, check_template, dated_paragraphs
from chartcite.composing.worth import evidence_worth
from chartcite.data.records import Case, DraftSentence
from chartcite.errors import ChartciteError


@component
class ReplyBuilder(Stage):
    """Fits any writer's draft to the length limit, adds the fixed wording and the flags, and sets the status.

    The limits count the whole `answer`. The greeting and the sign-off are for patients only; '' leaves a template out.
    A clinician's reply never exceeds its limit. A patient's does, flagged, if no whole statement fits.
    """

    def __init__(
        self,
        patient_max_words: int = 200,
        clinician_max_words: int = 75,
        greeting: str = "Thank you for your message.",
        sign_off: str = "Your care team",
        notice: str = "",
        date_heading: str = "From the note of {date}:",
        undated_heading: str = "From an undated note:",
    ) -> None:
        for name, limit in (("patient_max_words", patient_max_words), ("clinician_max_words", clinician_max_words)):
            if not isinstance(limit, int) or limit < 1:
                raise ChartciteError(f"{name} must be a whole number above 0, such as 75.")
        for name, text in (
            ("greeting", greeting),
            ("sign_off", sign_off),
            ("notice", notice),
            ("undated_heading", undated_heading),
        ):
            check_template(name, text)
        check_template("date_heading", date_heading, "date")
        self.patient_max_words = patient_max_words
        self.clinician_max_words = clinician_max_words
        self.greeting = greeting
        self.sign_off = sign_off
        self.notice = notice
        self.date_heading = date_heading
        self.undated_heading = undated_heading

    def takes(self, case: Case) -> bool:
        """Also the cases that ended with no draft: their reviewer needs the flags too."""
        return case.status in (None, "no_evidence", "no_question")

    def process(self, cases: list[Case]) -> list[Case]:
        replies = [self._reply(case) if case.status is None else case for case in cases]
        return [case.flagged(*message_flags(case)) for case in replies]

    def _reply(self, case: Case) -> Case:
        withheld = list(context_flags(case, load_glossary()))
        case = case.flagged(*withheld)
        if not case.draft and (withheld or case.has_flag("hold")):
            return replace(case, status="answered").flagged("no_draft: the evidence must not be drafted")
        if not case.draft:
            return replace(case, status="no_evidence")
        if case.urgent or case.has_flag("hold"):  # Only the note's own words: nothing is worded for the patient.
            quoted = tuple(DraftSentence(item.text, (item.id,), "quoted") for item in cited_sentences(case))
            return replace(case, draft=quoted, answer=None, status="answered")
        limit = self.patient_max_words if case.audience == "patient" else self.clinician_max_words
        dates = {item.sentence.id: item.sentence.date for item in case.evidence}

        def length(sentences: Sequence[DraftSentence]) -> int:
            return len(self._answer(case, sentences, dates).split())

        draft = case.draft if length(case.draft) <= limit else fit(case.draft, evidence_worth(case), limit, length)
        if case.audience == "clinician" and length(draft) > limit:
            draft = opening_within(draft, limit, length)
        if draft and draft[0].check == "edited" and draft[0] is not case.draft[0]:  # what "also" followed was cut
            draft = (replace(draft[0], text=draft[0].text.replace("he note also ", "he note ", 1)), *draft[1:])
        answer = self._answer(case, draft, dates) if draft else None
        reply = replace(case, draft=draft, answer=answer, status="answered")
        if not draft:
            reply = reply.flagged(f"no_draft: no statement fits in {limit} words, so read the evidence")
        elif (words := length(draft)) > limit:
            reply = reply.flagged(f"over_length: {words} words, since no whole statement fits in {limit}")
        return reply.flagged(*draft_flags(reply, case.draft))

    def _answer(self, case: Case, draft: Sequence[DraftSentence], dates: Dates) -> str:
        body = dated_paragraphs(draft, dates, self.date_heading, self.undated_heading)
        parts = [self.greeting, *body, self.sign_off] if case.audience == "patient" else body
        return "\n\n".join(part for part in (*parts, self.notice) if part)
