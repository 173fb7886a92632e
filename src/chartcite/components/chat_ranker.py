"""Chooses the evidence by the votes of a chat model."""

from dataclasses import replace
from typing import Any

from haystack import component

from chartcite.chat.examples import ExamplePool
from chartcite.chat.material import TOO_LONG
from chartcite.chat.voting import Vote, count_votes, vote_requests
from chartcite.clinical.glossary import load_glossary
from chartcite.components.chat_stage import ChatStage, check_range, refusal
from chartcite.components.evidence_ranker import EvidenceRanker
from chartcite.data.records import Case
from chartcite.ranking.verdict import with_verdict
from chartcite.runtime.chat import ChatReply, ChatRequest


@component
class ChatRanker(ChatStage):
    """Asks `samples` times. A sentence is essential if at least the share `agreement` of the usable replies say so.

    `examples` is an ArchEHR-QA folder or XML file, labelled by `key` or the key beside it; each prompt shows up to
    `shots` of its cases. Where the vote fails, the tuned ranker (or `fallback_model`) decides, and the case is flagged.
    """

    def __init__(
        self,
        generator: Any = None,
        samples: int = 5,
        agreement: float = 0.6,
        temperature: float | None = 0.7,
        examples: str | None = None,
        key: str | None = None,
        shots: int = 2,
        fallback_model: str | None = None,
        glossary: str | None = None,
        concurrency: int = 4,
        timeout: float = 120,
        retries: int = 2,
        prompt_chars: int = 9_000,
    ) -> None:
        ChatStage.__init__(self, generator, concurrency, timeout, retries, prompt_chars)
        check_range("samples", samples, 1, 100)
        check_range("agreement", agreement, 0.01, 1)
        check_range("shots", shots, 0, 100)
        self.samples = samples
        self.agreement = agreement
        self.temperature = temperature
        self.examples = examples
        self.key = key
        self.shots = shots
        self.fallback_model = fallback_model
        self.glossary = glossary

    def warm_up(self) -> None:
        ChatStage.warm_up(self)
        if not hasattr(self, "_tuned"):
            glossary = load_glossary(self.glossary)
            self._pool = ExamplePool(self.examples, self.key, glossary) if self.examples else None
            tuned = EvidenceRanker(self.fallback_model)
            tuned.warm_up()
            self._tuned = tuned

    def process(self, cases: list[Case]) -> list[Case]:
        glossary = load_glossary(self.glossary)
        plans = [vote_requests(case, glossary, self._pool, self.shots, self.prompt_chars) for case in cases]
        sampled = [
            [replace(window, temperature=self.temperature) for window in plan or [] for _ in range(self.samples)]
            for plan in plans
        ]
        return [self._ranked(*parts) for parts in zip(cases, plans, self.replies_to(sampled), strict=True)]

    def _ranked(self, case: Case, windows: list[ChatRequest] | None, replies: list[ChatReply]) -> Case:
        if windows is None:
            return self._by_tuned_ranker(case, TOO_LONG)
        if error := refusal(replies):
            return case.failed(error)
        votes: list[Vote] = []
        for at, window in enumerate(windows):
            counted = count_votes(window, replies[at * self.samples : (at + 1) * self.samples], self.agreement)
            if isinstance(counted, str):
                return self._by_tuned_ranker(case, counted)
            votes += counted
        scores = [vote.score for vote in votes]
        if votes and not any(scores):
            if case.must_answer:
                return self._by_tuned_ranker(case, "it chose nothing, and a guess is required")
            # The model abstains. The reviewer still needs the nearest sentences, which votes cannot give.
            guessed = self._tuned.process([replace(case, must_answer=True)])[0]
            nearest = {item.sentence.id: item.score for item in guessed.evidence}
            scores = [nearest.get(sentence.id, 0.0) for sentence in case.candidates]
        return with_verdict(case, scores, [vote.label for vote in votes])

    def _by_tuned_ranker(self, case: Case, reason: str) -> Case:
        return self._tuned.process([case])[0].flagged(f"chat_ranker_fallback: {reason}")
