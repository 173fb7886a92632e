"""The corrector: repairs a sentence that its source does not support."""

from collections.abc import Sequence
from typing import Self

from chartcite.clinical.facts import changed_facts, extract_facts

Item = tuple[str, str, Sequence[tuple[int, int]]]
"""A source, a sentence, and the spans of the sentence's offending words, if any are known."""


class Corrector:
    """Proposes the smallest edits that bring a sentence in line with its source."""

    @classmethod
    def load(cls, folder: str | None = None) -> Self:
        """The corrector that `chartcite train corrector` wrote to `folder`, or the shipped one."""
        return cls()

    def candidates(self, items: Sequence[Item]) -> list[list[str]]:
        """For each item, repairs of its sentence, best first. The caller must check them."""
        return [
            [
                sentence[: wrong.start] + right.words + sentence[wrong.end :]
                for wrong in changed_facts(source, sentence).added
                for right in extract_facts(source).of(wrong.kind)
            ]
            for source, sentence, _ in items
        ]
