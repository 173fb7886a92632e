"""One note of a chart: what kind it is, and its parts."""

from dataclasses import dataclass
from functools import cached_property, partial

from chartcite.clinical.people import is_a_relatives
from chartcite.clinical.rules import has_cue, pattern
from chartcite.data.records import Record, Sentence

RULES = "charts.yaml"
_OPENING_SENTENCES = 3
has = partial(has_cue, RULES)


def is_patients_fact(sentence: Sentence) -> bool:
    """False for a heading, a withheld line and a relative's history."""
    return not (sentence.withheld or sentence.is_heading or is_a_relatives(sentence))


def is_named(cue: str, name: str) -> bool:
    return bool(pattern(RULES, cue, "{}").fullmatch(name))


@dataclass(frozen=True, repr=False)
class ChartNote(Record):
    type: str
    sentences: tuple[Sentence, ...]

    @cached_property
    def title(self) -> str:
        return " ".join([self.type, *(sentence.statement for sentence in self.sentences[:_OPENING_SENTENCES])])

    @cached_property
    def is_visit(self) -> bool:
        """True if the patient was there, by the note's type or else by its headings."""
        if self.type:
            return is_named("visit", self.type) and not (has("report", self.type) and "visit" not in self.type.lower())
        return any(sentence.section in ("plan", "past history", "medications") for sentence in self.sentences)

    @cached_property
    def is_report(self) -> bool:
        if self.type or self.is_visit:
            return not self.is_visit and has("report", self.type)
        return bool(self.under("impression")) and has(
            "report", " ".join(one.heading for one in self.sentences) + self.title
        )

    def under(self, cue: str) -> list[Sentence]:
        """The statements from a heading of this kind up to the next usual heading."""
        found, is_open = [], False
        for sentence in self.sentences:
            if sentence.heading_id == sentence.id and (
                is_named(cue, sentence.heading) or sentence.section != "problem"
            ):
                is_open = is_named(cue, sentence.heading)
            if is_open and not (sentence.is_heading or sentence.withheld):
                found.append(sentence)
        return found
