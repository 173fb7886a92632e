"""Writes the draft with a chat model."""

from typing import Any

from haystack import component

from chartcite.chat.material import TOO_LONG
from chartcite.chat.writing import MAX_REPLY_CHARS, draft_requests, with_replies
from chartcite.clinical.glossary import load_glossary
from chartcite.components.chat_stage import ChatStage, check_range, refusal
from chartcite.components.composer import Composer
from chartcite.composing.flags import unclear_shorthand
from chartcite.data.records import Case
from chartcite.runtime.chat import ChatReply, ChatRequest


@component
class ChatWriter(ChatStage):
    """Asks for cited sentences, which stay unchecked until a gate has judged them.

    Where the model gives no usable reply, the composer writes the draft and the case is flagged `chat_fallback`.
    """

    generates = True

    def __init__(
        self,
        generator: Any = None,
        max_words: int = 75,
        glossary: str | None = None,
        concurrency: int = 4,
        timeout: float = 120,
        retries: int = 2,
        prompt_chars: int = 9_000,
    ) -> None:
        ChatStage.__init__(self, generator, concurrency, timeout, retries, prompt_chars)
        check_range("max_words", max_words, 1, 1_000)
        self.max_words = max_words
        self.glossary = glossary

    def warm_up(self) -> None:
        ChatStage.warm_up(self)
        load_glossary(self.glossary)

    def process(self, cases: list[Case]) -> list[Case]:
        glossary = load_glossary(self.glossary)
        plans = [draft_requests(case, glossary, self.max_words, self.prompt_chars) for case in cases]
        replies = self.replies_to([plan or [] for plan in plans])
        return [self._written(*parts) for parts in zip(cases, plans, replies, strict=True)]

    def _written(self, case: Case, requests: list[ChatRequest] | None, replies: list[ChatReply]) -> Case:
        if requests is None:
            return self._composed(case, TOO_LONG)
        if not requests:
            return case
        if error := refusal(replies):
            return case.failed(error)
        for reply in replies:
            if reply.failure or len(reply.text) > MAX_REPLY_CHARS:
                return self._composed(case, reply.failure or "reply too long")
        glossary = load_glossary(self.glossary)
        written = with_replies(case, list(zip(requests, (reply.text for reply in replies), strict=True)), glossary)
        if written is None:
            return self._composed(case, "unusable reply")
        return written.flagged(*unclear_shorthand(written, glossary))

    def _composed(self, case: Case, reason: str) -> Case:
        return Composer(self.glossary).process([case])[0].flagged(f"chat_fallback: {reason}")
