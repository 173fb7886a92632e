"""What the HTTP API takes and gives, and its limits. docs/api.md states the same figures."""

import datetime
import unicodedata
from typing import Annotated, Any, Self, TypedDict

import msgspec
from fastapi import Depends, Path, Request
from pydantic import BaseModel, ConfigDict, Field, model_validator

from chartcite.data.claims import MAX_SOURCE_CHARACTERS, MAX_TEXT_CHARACTERS
from chartcite.data.readers.limits import MESSAGE_CHARACTERS, NOTE_CHARACTERS
from chartcite.data.records import Audience, Case, Message, Note, Topic
from chartcite.data.results import Result
from chartcite.gate.texts import Verification
from chartcite.review.decisions import Verdict
from chartcite.store.queue import Counts, State, Summary

BODY_BYTES = 10_000_000
_REF = "#/components/schemas/{name}"


async def _caller(request: Request) -> str:
    return str(request.state.who)


Who = Annotated[str, Depends(_caller)]
Number = Annotated[int, Path(ge=1, lt=2**40, description="The message's `number` in the store.")]
Short = Annotated[str, Field(max_length=500)]
Id = Annotated[Short, Field(pattern=r"\S")]
Reply = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS)]
NoteText = Annotated[str, Field(max_length=NOTE_CHARACTERS, pattern=r"\S")]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NoteBody(_Body):
    text: NoteText
    note_id: Id | None = None
    patient_id: Id | None = None
    date: datetime.date | None = None
    type: Short | None = None


class Question(_Body):
    """A message, as in a line of an inbox, with one `note` or its patient's `notes`."""

    message: Annotated[str, Field(max_length=MESSAGE_CHARACTERS, pattern=r"\S")]
    note: NoteText | None = None
    notes: list[NoteText | NoteBody] = []
    id: Id = "question"
    patient_id: Id | None = None
    patient_name: Short | None = None
    birth_date: datetime.date | None = None
    date: datetime.date | None = None
    subject: Short | None = None
    audience: Audience = "patient"

    @model_validator(mode="after")
    def _has_one_patients_notes(self) -> Self:
        notes = self.case().notes
        if not notes or len({note.note_id for note in notes}) < len(notes):
            raise ValueError("give `note`, or `notes` that each have their own note_id")
        if len({self.patient_id, *(note.patient_id for note in notes)} - {None}) > 1:
            raise ValueError("the message and the notes have different patient ids")
        return self

    def case(self) -> Case:
        fields = self.model_dump(exclude={"message", "note", "notes", "audience"})
        message = Message(message=unicodedata.normalize("NFC", self.message.strip()), **fields)
        given = [NoteBody(text=one) if isinstance(one, str) else one for one in (self.note, *self.notes) if one]
        notes = (
            Note(one.note_id or str(at), one.text, one.patient_id, one.date, one.type)
            for at, one in enumerate(given, 1)
        )
        return Case(message, tuple(notes), self.audience)


class NewMessage(Question):
    """The same, with the portal's id of the message."""

    id: Id = Field()


class Claim(_Body):
    source: NoteText | list[NoteText] = Field(min_length=1)
    text: Annotated[Reply, Field(pattern=r"\S")]
    id: Id | None = None

    @model_validator(mode="after")
    def _is_within_the_limit(self) -> Self:
        if len("".join(self.source)) > MAX_SOURCE_CHARACTERS:
            raise ValueError(f"the source is over {MAX_SOURCE_CHARACTERS:,} characters")
        return self


class Listing(_Body):
    state: State = "all"
    topic: Topic | None = None
    reviewer: Short | None = None
    after: int = Field(-1, ge=-1, lt=2**62, description="The `next` of the page before.")
    limit: int = Field(50, ge=1, le=500)


class Search(Listing):
    words: Short = ""


class Edit(_Body):
    text: Reply


class Decision(Edit):
    """`open` saves an edit, or reopens the message."""

    version: int = Field(description="Of the message as you read it.")
    verdict: Verdict
    reason: Annotated[str, Field(max_length=2000)] = ""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.verdict == "approved" and not self.text.strip():
            raise ValueError("an approval needs a text")
        if self.verdict == "rejected" and not self.reason.strip():
            raise ValueError("a rejection needs a reason")
        return self


class Visit(_Body):
    tab: Short
    number: int | None = Field(ge=1, lt=2**40)
    take_over: bool = False
    is_idle: bool = False


class SignIn(_Body):
    name: Short
    password: Short
    invitation: Short = ""


class Queue(TypedDict):
    messages: list[Summary]
    next: int | None
    counts: Counts


def gives(kind: type) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`. msgspec describes them, since pydantic cannot read Python 3.11's typed dictionaries."""
    return {200: {"content": {"application/json": {"schema": {"$ref": _REF.format(name=kind.__name__)}}}}}


def response_schemas() -> dict[str, Any]:
    return msgspec.json.schema_components([Queue, Result, Verification], ref_template=_REF)[1]
