"""A case's evidence while the chart's state is being applied to it."""

from collections.abc import Iterable
from dataclasses import replace

from chartcite.chart.notes import has
from chartcite.chart.state import ChartState
from chartcite.clinical.threads import new_words
from chartcite.data.records import Case, Evidence, Sentence

ASKED_SCORE = 0.5  # for a sentence that the ranker did not choose


class Revision:
    def __init__(self, case: Case, state: ChartState) -> None:
        self.case, self.state = case, state
        self.asked = " ".join(
            filter(None, [case.message.subject, case.message.clinician_question or new_words(case.message.message)])
        )
        question = case.message.clinician_question or case.question or case.message.message
        self.about_now = has("about_now", question) or not has("about_the_past", question)
        self.flags: list[str] = []
        self._evidence = {item.sentence.id: item for item in case.evidence}

    def asks(self, cue: str) -> bool:
        return has(cue, self.asked)

    @property
    def evidence(self) -> list[Evidence]:
        """In reading order."""
        return sorted(self._evidence.values(), key=lambda item: self.state.places.get(item.sentence.id, 0))

    @property
    def essential(self) -> list[Sentence]:
        return [item.sentence for item in self.evidence if item.relevance == "essential"]

    def score(self, sentence: Sentence) -> float:
        return self._evidence[sentence.id].score if sentence.id in self._evidence else 0.0

    def cite(self, sentences: Iterable[Sentence], score: float) -> None:
        for sentence in sentences:
            self._evidence[sentence.id] = Evidence(sentence, "essential", max(score, self.score(sentence)))

    def show(self, sentence: Sentence) -> None:
        """For the reviewer's eyes. If it was essential, it leaves the draft."""
        self._evidence[sentence.id] = Evidence(sentence, "supplementary", self.score(sentence))

    def set_aside(self) -> None:
        """The message needs no draft."""
        self.case, self._evidence = replace(self.case, status="no_question", nearest=()), {}

    def forget(self, sentence: Sentence) -> None:
        del self._evidence[sentence.id]

    def finished(self) -> Case:
        """A case that had ended is open again if it now has evidence; an open one that has none left ends."""
        case = replace(self.case, evidence=tuple(self.evidence)).flagged(*self.flags)
        if self.essential:
            return replace(case, status=None, nearest=())
        return replace(case, status=case.status or "no_evidence")
