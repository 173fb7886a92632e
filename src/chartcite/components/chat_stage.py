"""What the stages that ask a chat model have in common."""

import inspect
from collections.abc import Sequence
from itertools import islice
from typing import Any

from haystack import default_to_dict
from haystack.core.serialization import component_to_dict

from chartcite.components.stage import Stage
from chartcite.errors import ChartciteError
from chartcite.runtime.chat import REMOTE_REFUSED, ChatReply, ChatRequest, is_chat_generator
from chartcite.runtime.chat_queue import ChatQueue
from chartcite.runtime.local_chat import LocalChatGenerator, check_listening

MAX_CONCURRENCY = 64


class ChatStage(Stage):
    """`generator` is any Haystack chat generator, by default a `LocalChatGenerator`.

    At most `concurrency` requests are open at once. Each has at most `prompt_chars` characters, and gets `timeout`
    seconds, its `retries` included.
    """

    def __init__(self, generator: Any, concurrency: int, timeout: float, retries: int, prompt_chars: int) -> None:
        if generator is not None and not is_chat_generator(generator):
            raise ChartciteError(
                "generator is not a chat generator. Give it a type, such as "
                "chartcite.runtime.local_chat.LocalChatGenerator."
            )
        check_range("concurrency", concurrency, 1, MAX_CONCURRENCY)
        check_range("timeout", timeout, 0.1, 86_400)
        check_range("retries", retries, 0, 10)
        check_range("prompt_chars", prompt_chars, 2_000, 10_000_000)
        self.generator = generator
        self.concurrency = concurrency
        self.timeout = timeout
        self.retries = retries
        self.prompt_chars = prompt_chars

    def to_dict(self) -> dict[str, Any]:
        settings = {name: getattr(self, name) for name in list(inspect.signature(type(self).__init__).parameters)[1:]}
        settings["generator"] = self.generator and component_to_dict(self.generator, "generator")
        return dict(default_to_dict(self, **settings))

    def warm_up(self) -> None:
        if not hasattr(self, "_queue"):
            generator = self.generator or LocalChatGenerator()
            check_listening(generator)
            if hasattr(generator, "warm_up"):
                generator.warm_up()
            self._queue = ChatQueue(generator, self.concurrency, self.timeout, self.retries)

    def replies_to(self, requests: Sequence[Sequence[ChatRequest]]) -> list[list[ChatReply]]:
        """Send all the cases' requests together, and give each case its replies."""
        replies = iter(self._queue.ask_all([request for own in requests for request in own]))
        return [list(islice(replies, len(own))) for own in requests]


def refusal(replies: Sequence[ChatReply]) -> str | None:
    """The error for a case whose requests the network guard stopped."""
    if any(reply.failure == REMOTE_REFUSED for reply in replies):
        return (
            "The chat model is beyond this machine or behind a proxy, so nothing was sent. "
            "If patient text may go there, add --allow-remote."
        )
    return None


def check_range(name: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise ChartciteError(f"{name} must be from {least:,} to {most:,}. Change the value.")
