"""The immutable records that pass between readers, stages and writers."""

import datetime
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, get_args

Audience = Literal["patient", "clinician"]
Relevance = Literal["essential", "supplementary", "not-relevant"]
Check = Literal["quoted", "edited", "supported", "corrected", "unchecked"]
Status = Literal["answered", "no_evidence", "no_question", "error"]
BlockKind = Literal["prose", "item", "box", "row"]
Topic = Literal["result", "medication", "refill", "symptom", "visit", "scheduling", "paperwork", "thanks"]
TOPICS: tuple[Topic, ...] = get_args(Topic)
"""In the order of a triage model's columns."""
Withheld = Literal["unticked", "struck", "unclear", "furniture", "for_staff", "restricted"]


class Record:
    """Base of all records: safe to log, and free to copy between Haystack components."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


@dataclass(frozen=True, repr=False)
class Message(Record):
    """What a patient wrote, with its own `note` or the `patient_id` whose notes answer it."""

    id: str
    message: str
    note: str | None = None
    patient_id: str | None = None
    clinician_question: str | None = None
    date: datetime.date | None = None
    patient_name: str | None = None
    birth_date: datetime.date | None = None
    """Like `patient_name`, only shown to the reviewer: notes are never matched by it."""
    subject: str | None = None
    """The subject line, which triage reads for danger, language and topic."""
    priority: str | None = None
    """`urgent`, `asap` or `stat`, where the export marks the message so."""
    patient_reference: str | None = None
    """The patient as a FHIR reference, only where the export gives it: `patient_id` may be any other number."""
    patient_system: str | None = None
    """The system that issued `patient_id`, where the export names it."""


@dataclass(frozen=True, repr=False)
class Span(Record):
    """A sentence boundary that came with the note, as ArchEHR-QA gives them."""

    id: str
    start: int
    end: int


@dataclass(frozen=True, repr=False)
class Note(Record):
    """One clinical note. It is split into sentences unless `spans` gives them."""

    note_id: str
    text: str
    patient_id: str | None = None
    date: datetime.date | None = None
    type: str | None = None
    spans: tuple[Span, ...] = ()
    restriction: str | None = None
    """Why it is not for a patient's draft, in a few words for the reviewer, such as "very restricted"."""


@dataclass(frozen=True, repr=False)
class Sentence(Record):
    """A note sentence: `note.text[start:end] == text`. Its `id` is unique within a case."""

    id: str
    note_id: str
    start: int
    end: int
    text: str
    date: datetime.date | None = None
    heading: str = ""
    """The heading or problem name that this sentence stands under, or opens with, as written."""
    heading_id: str | None = None
    """The id of the sentence that holds `heading`; this sentence's own id if it opens with it."""
    is_heading: bool = False
    """True for a heading with no statement after it."""
    statement: str = ""
    """What it says, on one line: a row with its column names, a ticked box's label, "-fever" as a denial."""
    block: BlockKind = "prose"
    paragraph: int = 0
    opens_line: bool = True
    section: str = ""
    """The kind of its heading, as `clinical/resources/sections.yaml` names it. A `lead-in` limits what it heads."""
    needs: tuple[str, ...] = ()
    """The ids of what its layout ties it to: the headings above its own, its table's names, an empty box's fellows."""
    withheld: Withheld | None = None
    """Why it must never be drafted."""

    @property
    def is_evidence(self) -> bool:
        """False for what can answer no question. Other withheld sentences can, and the reviewer is then told."""
        return self.withheld not in ("furniture", "for_staff")

    @property
    def copy_key(self) -> tuple[str, str]:
        """Equal for a sentence and its copies in other notes, even if a list was numbered anew."""
        return self.heading.lower(), self.statement.lower().rstrip(".")

    def __post_init__(self) -> None:
        if not self.statement:
            object.__setattr__(self, "statement", " ".join(self.text.split()))


@dataclass(frozen=True, repr=False)
class Evidence(Record):
    """A note sentence with the ranker's verdict; `score` is 0 to 1."""

    sentence: Sentence
    relevance: Relevance
    score: float


@dataclass(frozen=True, repr=False)
class Edit(Record):
    """One change that was made to the evidence, or to generated text."""

    kind: str
    before: str
    after: str


@dataclass(frozen=True, repr=False)
class DraftSentence(Record):
    """One sentence of a draft, and the ids of the evidence that it rests on."""

    text: str
    citations: tuple[str, ...] = ()
    check: Check = "unchecked"
    edits: tuple[Edit, ...] = ()
    continues: bool = False
    """True if it must be kept or dropped together with the sentence before it."""


@dataclass(frozen=True, repr=False)
class Case(Record):
    """One message on its way through the pipeline. Each stage returns a copy with more fields filled."""

    message: Message
    notes: tuple[Note, ...] = ()
    audience: Audience = "patient"
    must_answer: bool = False
    """Set for submissions: no triage, and the ranker guesses where it would abstain."""
    question: str = ""
    """The message's main question in a few words."""
    sentences: tuple[Sentence, ...] = ()
    """Every sentence of the notes: oldest note first, in reading order."""
    candidates: tuple[Sentence, ...] = ()
    """The sentences that the ranker reads, in the same order: all of them, or those retrieved from a long chart."""
    evidence: tuple[Evidence, ...] = ()
    """Essential and supplementary sentences, in reading order. Every cited sentence is among them."""
    nearest: tuple[Evidence, ...] = ()
    """The closest sentences, shown to the reviewer when none answers the message."""
    draft: tuple[DraftSentence, ...] = ()
    spare: tuple[DraftSentence, ...] = ()
    """Worded, checked sentences that the draft left out, best first. What they cite is among the evidence."""
    answer: str | None = None
    status: Status | None = None
    """None while the case is open. A stage that sets it ends the case, and later stages pass it on."""
    urgent: bool = False
    topic: Topic | None = None
    flags: tuple[str, ...] = ()
    """What the reviewer must notice, each as `code` or `code: detail`."""
    error: str | None = None

    @property
    def essential(self) -> tuple[Evidence, ...]:
        return tuple(item for item in self.evidence if item.relevance == "essential")

    def flagged(self, *flags: str) -> Self:
        """A copy with these flags too, each once."""
        return replace(self, flags=tuple(dict.fromkeys((*self.flags, *flags))))

    def has_flag(self, code: str) -> bool:
        return any(flag.partition(":")[0] == code for flag in self.flags)

    def failed(self, error: str) -> Self:
        """A copy that ends in `error`, which must hold no patient text."""
        return replace(self, status="error", error=error, evidence=(), draft=(), spare=(), answer=None)
