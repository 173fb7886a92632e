"""A drug is told as it stands now: its last change is cited, and its old doses are not."""

from chartcite.chart.medicines import Medicine
from chartcite.chart.notes import has
from chartcite.chart.settling.revision import ASKED_SCORE, Revision
from chartcite.clinical.parsing import parse
from chartcite.data.records import Sentence


def named_medicines(revision: Revision) -> list[Medicine]:
    """Those that the message names, or names by a class that only one fits."""
    state = revision.state
    named: list[Medicine] = []
    for mention in state.drug_names.find(parse(revision.asked, state.glossary).plain):
        fitting = [state.medicines[drug] for drug in mention.drugs if drug in state.medicines]
        current = [medicine for medicine in fitting if not medicine.is_off]
        named += fitting if len(fitting) == 1 else current if len(current) == 1 else []
    return list({medicine.name: medicine for medicine in named}.values())


def settle_medicines(revision: Revision) -> None:
    state, asked = revision.state, named_medicines(revision)
    if revision.about_now and (revision.case.status is None or revision.case.topic == "medication"):
        for medicine in asked:
            if medicine.is_off or (medicine.status == "changed" and revision.asks("asks_for_a_dose")):
                cite_last_word(revision, medicine)
            if medicine.is_off:
                _drop_old_advice(revision, medicine)
    for sentence in revision.essential:
        _replace_if_stale(revision, sentence, asked)
    cited = {one.name: one for sentence in revision.essential for one in state.medicines_in.get(sentence.id, [])}
    for medicine in cited.values():
        if medicine.conflict and revision.about_now and (medicine in asked or not asked):
            _show_conflict(revision, medicine, medicine.conflict.sentence)


def cite_last_word(revision: Revision, medicine: Medicine, score: float = ASKED_SCORE) -> None:
    """With the sentence that names the drug, if this one does not, and what a stopped drug gave way to."""
    last = medicine.settled_by
    revision.cite([last.sentence], score)
    if last.named_in and last.named_in.id not in medicine.outdated:
        revision.cite([last.named_in], score)
    if medicine.is_off and (successor := revision.state.successor_of(medicine)):
        revision.cite([successor.settled_by.sentence], score)


def _drop_old_advice(revision: Revision, stopped: Medicine) -> None:
    """Advice that names no drug, such as "Do not stop taking them", ends with the drug."""
    for sentence in revision.essential:
        is_earlier = revision.state.is_later(stopped.settled_by.sentence, sentence)
        if is_earlier and has("says_to_take", sentence.statement) and sentence.id not in revision.state.medicines_in:
            revision.show(sentence)


def _replace_if_stale(revision: Revision, sentence: Sentence, asked: list[Medicine]) -> None:
    medicines = revision.state.medicines_in.get(sentence.id, [])
    actions = {event.action for one in medicines for event in one.events if event.sentence is sentence}
    about = medicines if "list" in actions else [one for one in medicines if one in asked] or medicines
    stale = [one for one in about if sentence.id in one.outdated]
    if not stale:
        return
    is_history = not (
        revision.about_now
        or any(sentence.id in one.copied_past for one in stale)
        or (actions & {"list", "continue"} and revision.asks("asks_why"))
    )
    for medicine in [one for one in medicines if one in asked] or stale:
        last = medicine.settled_by.sentence
        if medicine in stale and last.note_id != sentence.note_id and last.date:
            revision.flags.append(f"later_mention: {medicine.name} is changed in the note of {last.date}")
        if not is_history:
            cite_last_word(revision, medicine, revision.score(sentence))
        elif last not in revision.essential:
            revision.show(last)
    settles_another = "list" not in actions and any(one.settled_by.sentence is sentence for one in about)
    is_one_story = "list" not in actions and all(one.settled_by.sentence.note_id == sentence.note_id for one in stale)
    if not (is_history or settles_another or is_one_story):
        revision.show(sentence)


def _show_conflict(revision: Revision, medicine: Medicine, other: Sentence) -> None:
    """No dose is drafted, and the reviewer sees both sides."""
    sides = (medicine.settled_by.sentence, other)
    for event in medicine.events:
        if event.sentence in sides or (event.amounts and event.sentence in revision.essential):
            revision.show(event.sentence)
    revision.flags += [f"conflict: {sentence.text}" for sentence in sides]


def settle_drug_list(revision: Revision) -> None:
    """For "what am I taking?", each drug that is current, once. One that the last list has lost is only flagged."""
    if not (revision.asks("asks_for_drug_list") and revision.about_now):
        return
    state, today = revision.state, revision.case.message.date
    listed = [one for one in state.sentences if one.section == "medications" and one.id in state.medicines_in]
    since = state.notes[(listed or state.sentences)[-1].note_id].sentences[0]
    current = [one for one in state.medicines.values() if one.is_current(today)]
    recent = [one for one in current if not state.is_later(since, one.last_order)]
    for sentence in revision.essential if recent else ():
        revision.show(sentence)
    revision.cite((one.last_order for one in recent), ASKED_SCORE)
    if others := [one.name for one in current if one not in recent]:
        revision.flags.append(f"other_drugs: {', '.join(others)}")
