"""What a way of rewording takes and gives."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from chartcite.data.records import Record


@dataclass(frozen=True, repr=False)
class Passage(Record):
    """One sentence of a case: of its note, of the clinician's question, or of the patient's message."""

    text: str
    heading: str = ""
    by_patient: bool = False


class VariantError(Exception):
    """This variant cannot be made. The text is the reason in a few words, with no patient text."""


class Method(Protocol):
    name: str

    def reword(self, passages: Sequence[Passage], rng: random.Random) -> list[str]:
        """One text for each passage, changed or not."""


class SentenceMethod(ABC):
    """A method that rewords each sentence by itself."""

    name: str

    def reword(self, passages: Sequence[Passage], rng: random.Random) -> list[str]:
        return [self.reword_one(passage, rng) for passage in passages]

    @abstractmethod
    def reword_one(self, passage: Passage, rng: random.Random) -> str: ...
