"""Visits and plans as they stand now: the last visit, and a guess or a plan that a later word overtook."""

import re
from itertools import dropwhile, islice

from chartcite.chart.notes import has
from chartcite.chart.settling.revision import ASKED_SCORE, Revision
from chartcite.clinical.people import is_a_relatives
from chartcite.data.records import Sentence

_NUMBERS = re.compile(r"\d[\d.,/]*(?: \([HL]\))?")
_SENTENCES_TO_CONCLUDE = 8
_MOST_CONCLUSIONS = 3
_SURE = 0.6
_AS_GOOD = 0.2


def settle_last_visit(revision: Revision) -> None:
    """ "My last visit" is the last one."""
    if not revision.asks("asks_about_the_last_visit"):
        return
    visits = [note for note in revision.state.notes.values() if note.is_visit and note.sentences[0].date]
    if not visits:
        return
    last = [
        sentence
        for note in visits
        if note.sentences[0].date == visits[-1].sentences[0].date
        for sentence in note.sentences
    ]
    for sentence in revision.essential:
        if revision.state.is_later(last[0], sentence):
            revision.show(sentence)
    if not revision.essential:
        from_plan = dropwhile(lambda one: one.section != "plan", last)
        plan = (one for one in from_plan if not (one.is_heading or one.withheld))
        revision.cite(islice(plan, _MOST_CONCLUSIONS), ASKED_SCORE)


def add_conclusions(revision: Revision) -> None:
    """A note's conclusion is cited beside its first guess."""
    for cited in revision.essential:
        if has("provisional", cited.statement):
            rest = (other for other in revision.state.notes[cited.note_id].sentences if other.start >= cited.start)
            on_topic = (
                one
                for one in islice(rest, _SENTENCES_TO_CONCLUDE)
                if one.heading_id == cited.heading_id or one.section != "problem"
            )
            revision.cite(
                islice((one for one in on_topic if has("conclusion", one.statement)), 1), revision.score(cited)
            )


def drop_overtaken(revision: Revision) -> None:
    """A guess, a preliminary result or a plan gives way to a later cited sentence on the same thing."""
    state = revision.state
    settled = [one for one in revision.essential if not _is_guess(one)]
    for earlier in revision.essential:
        place = state.places[earlier.id]
        before = [one for one in state.sentences[max(0, place - 1) : place] if _in_one_paragraph(one, earlier)]
        is_guess = _is_guess(earlier)
        if is_guess or has("still_to_come", earlier.statement):
            subject = {stem for one in (*before, earlier) for stem in state.rare_stems(one)}
            settling = (one for one in settled if state.places[one.id] > place and _may_settle(one, earlier, revision))
            if any(subject & state.rare_stems(later) for later in settling):
                revision.show(earlier)
        finals = [
            one
            for one in settled
            if state.places[one.id] > place and has("final_word", f"{one.heading} {one.statement}")
        ]
        is_amended = any(one.note_id == earlier.note_id and one.paragraph != earlier.paragraph for one in finals)
        if (is_guess and finals) or (is_amended and any(map(_is_guess, before))):
            revision.show(earlier)


def _may_settle(later: Sentence, earlier: Sentence, revision: Revision) -> bool:
    """Within a note, only a sentence that answers about as well and is no plan itself."""
    if later.note_id != earlier.note_id:
        return revision.state.is_later(later, earlier)
    if len(revision.state.notes) == 1:  # A lone note is mostly a story, whose first guess explains what was done.
        return False
    return revision.score(later) >= max(ASKED_SCORE, revision.score(earlier) - _AS_GOOD) and not has(
        "still_to_come", later.statement
    )


def drop_older_and_weaker(revision: Revision) -> None:
    """An older note's doubtful answer gives way to a later sure one on the same thing. A warning or a stop stays."""
    state = revision.state
    sure = [one for one in revision.essential if revision.score(one) >= _SURE] if revision.about_now else []
    stops = {one.settled_by.sentence for one in state.medicines.values() if one.is_off} if sure else set()
    for earlier in revision.essential:
        if revision.score(earlier) > ASKED_SCORE or earlier in stops or has("warns", earlier.statement):
            continue
        subject = state.rare_stems(earlier) | _drugs(earlier, revision)
        later = (one for one in sure if state.is_later(one, earlier))
        if any(subject & (state.rare_stems(one) | _drugs(one, revision)) for one in later):
            revision.show(earlier)


def _drugs(sentence: Sentence, revision: Revision) -> set[str]:
    return {one.name for one in revision.state.medicines_in.get(sentence.id, [])}


def drop_relatives(revision: Revision) -> None:
    """A relative's illness is left out where the patient's own record answers better."""
    own = [revision.score(one) for one in revision.essential if not is_a_relatives(one)]
    for sentence in revision.essential if not revision.asks("asks_about_the_family") else ():
        if is_a_relatives(sentence) and max(own, default=0) >= max(_SURE, revision.score(sentence)):
            revision.show(sentence)


def _is_guess(sentence: Sentence) -> bool:
    text = sentence.statement
    return (has("provisional", text) or has("unsettled_result", text)) and not has(
        "final_word", text.partition(":")[0][:30]
    )


def _in_one_paragraph(one: Sentence, other: Sentence) -> bool:
    return (one.note_id, one.paragraph) == (other.note_id, other.paragraph)


def drop_copies(revision: Revision) -> None:
    """Keep one copy of a sentence from several notes: the last or, for a question about the past, the first."""
    kept: dict[tuple[str, str], Sentence] = {}
    ordered = revision.evidence[::-1] if revision.about_now else revision.evidence
    for item in sorted(ordered, key=lambda item: item.relevance != "essential"):
        if kept.setdefault(item.sentence.copy_key, item.sentence).note_id != item.sentence.note_id:
            revision.forget(item.sentence)


def drop_refilled_forms(revision: Revision) -> None:
    """A template's line gives way to the same line of a later note, with other numbers in it."""
    if revision.about_now and not revision.asks("asks_for_a_trend"):
        last = {_NUMBERS.sub("#", one.statement): one for one in revision.essential}
        for sentence in revision.essential:
            if revision.state.is_later(last[_NUMBERS.sub("#", sentence.statement)], sentence):
                revision.show(sentence)


def add_own_history(revision: Revision) -> None:
    """A relative's history alone does not answer a question about the patient: add the patient's own, and flag it."""
    if (
        revision.essential
        and all(map(is_a_relatives, revision.essential))
        and not revision.asks("asks_about_the_family")
    ):
        own = [item for item in revision.evidence if not (is_a_relatives(item.sentence) or item.sentence.is_heading)]
        revision.cite([max(own, key=lambda item: item.score).sentence] if own else [], 0)
        revision.flags.append("family_history")
