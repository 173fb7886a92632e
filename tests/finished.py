"""Finished cases made by hand, for tests of the outputs that need no pipeline."""

import datetime
from dataclasses import replace

from chartcite.data.outputs import Batch, claim_outputs
from chartcite.data.records import Case, DraftSentence, Edit, Evidence, Message, Note, Sentence
from chartcite.data.results import result_of

STAMP = {"name": "test", "version": "1", "digest": "d1"}
STOPPED, AVOID, DIET = "ASA stopped for bleeding.", "Avoid ibuprofen.", "Diet is regular."
NOTE = Note("n1", f"Seen 😀𝒜 today.\r\n\r\n{STOPPED}\r\n🩸 {AVOID} {DIET}", "p1", datetime.date(2026, 3, 9), "Visit")
ANSWER = f"Aspirin was stopped for bleeding. {AVOID}"
SPARE = "Your diet is regular."


def evidence(id, text, note=NOTE, relevance="essential"):
    start = note.text.index(text)
    return Evidence(Sentence(id, note.note_id, start, start + len(text), text, note.date), relevance, 0.9)


def answered(id="m1", message="Why was my aspirin stopped?", patient_id="p1", **fields):
    case = Case(
        Message(id, message, patient_id=patient_id, patient_name="Ada Okafor", birth_date=datetime.date(1958, 4, 1)),
        (NOTE,),
        evidence=(evidence("2", STOPPED), evidence("3", AVOID), evidence("4", DIET)),
        draft=(
            DraftSentence(
                "Aspirin was stopped for bleeding.", ("2",), "edited", (Edit("shorthand", "ASA", "Aspirin"),)
            ),
            DraftSentence(AVOID, ("3",), "quoted"),
        ),
        answer=ANSWER,
        status="answered",
    )
    return replace(case, **fields)


def with_spare(id="m1", **fields):
    return answered(id, spare=(DraftSentence(SPARE, ("4",), "edited"),), **fields)


def urgent(id="u1"):
    return answered(id, "I have chest pain now (bad).", urgent=True, answer=None, flags=("urgent: chest pain",))


def unanswered(id, status, **fields):
    return answered(id, status=status, evidence=(), draft=(), answer=None, **fields)


def quoting(text, id="m1"):
    """A case in which every field that a user controls holds `text`."""
    note = Note(text, text, text, type=text)
    return Case(
        Message(id, text, patient_id=text, patient_name=text),
        (note,),
        evidence=(evidence("1", text, note),),
        draft=(DraftSentence(text, ("1",), "quoted", (Edit(text, text, text),)),),
        answer=text,
        status="answered",
        flags=(text,),
    )


def save(cases, *paths, stamp=STAMP, overwrite=False):
    with claim_outputs(paths) as claimed, Batch(claimed, cases, stamp, overwrite) as batch:
        for case in batch.pending:
            batch.add(result_of(case, stamp))
    return batch
