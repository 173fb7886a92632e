"""When there must be no reply to paste, because a clinician has to answer in person."""

from collections.abc import Iterator

from chartcite.data.records import Case


def hold_flags(case: Case) -> Iterator[str]:
    """A patient's draft must not rest on a restricted note."""
    if case.audience == "patient" and not case.must_answer:
        cited = {citation for sentence in case.draft for citation in sentence.citations}
        used = {
            item.sentence.note_id
            for item in case.evidence
            if item.relevance == "essential" or item.sentence.id in cited
        }
        yield from (
            f"hold: note {note.note_id} is {note.restriction}"
            for note in case.notes
            if note.restriction and note.note_id in used
        )
