"""A note's sentence as the writer is shown it. Training and answering must show it alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from chartcite.clinical.glossary import Glossary
from chartcite.clinical.plain_words import Gloss, plain_words, spelled_out
from chartcite.clinical.rules import has_cue
from chartcite.data.records import Record

CLINICIAN = "clinician"


@dataclass(frozen=True, repr=False)
class Glossed(Record):
    text: str = ""
    glosses: tuple[Gloss, ...] = ()

    @property
    def hinted(self) -> str:
        """With each term as `[ term = plain words / those of another sense ]`."""
        text = self.text
        for start, end, words, senses in reversed(self.glosses):
            text = f"{text[:start]} [ {words} = {' / '.join(senses)} ] {text[end:]}"
        return re.sub(r"\] (?=[,.;:)])", "]", " ".join(text.split()))


@dataclass(frozen=True, repr=False)
class Statement(Record):
    """What one rewrite may rest on."""

    body: Glossed
    heading: Glossed
    before: Glossed
    """The sentence before, if this one leans on it."""
    reader: str
    """What the patient is to the reader: `you`, `your father`, `the patient` or `clinician`."""
    pronoun: str = ""
    """`he` or `she`, if `reader` does not tell."""

    @property
    def prompt(self) -> str:
        reader = ", ".join(filter(None, (self.reader, self.pronoun)))
        return re.sub(" +", " ", f" {reader} | {self.heading.hinted} | {self.before.hinted} >> {self.body.hinted}")


def glossed(
    text: str, reader: str, glossary: Glossary, heading: str = "", nearby: str = "", known: str = ""
) -> Glossed:
    found: Sequence[Gloss] = (
        spelled_out(text, heading, glossary)
        if reader == CLINICIAN
        else plain_words(text, heading, glossary, nearby, known)
    )
    return Glossed(text, tuple(found))


def leans_on_last(text: str) -> bool:
    return has_cue("rewording.yaml", "leans", text)
