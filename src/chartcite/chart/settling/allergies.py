"""Allergies as they stand now."""

from collections.abc import Sequence

from chartcite.chart.notes import has, is_patients_fact
from chartcite.chart.settling.revision import ASKED_SCORE, Revision
from chartcite.chart.state import ChartState
from chartcite.clinical.parsing import parse
from chartcite.data.records import Sentence


def settle_allergies(revision: Revision) -> None:
    """A recorded reaction beats a template's "no known allergies", and a later test beats the reaction."""
    state = revision.state
    cues = ("allergy", "no_allergies")
    is_cited = any(one.section == "allergies" or has(cue, one.statement) for one in revision.essential for cue in cues)
    if not (is_cited or revision.asks("asks_about_allergies")):
        return
    statements = list(filter(is_patients_fact, state.sentences))
    lifted = [one for one in statements if has("allergy_lifted", one.statement)]
    recorded = [one for one in statements if _records_allergy(one, state)]
    liftings = {one.id: lifting for one in recorded if (lifting := _lifting(one, lifted, state))}
    standing = list({one.copy_key: one for one in recorded if one.id not in liftings}.values())
    wants_list = bool(standing) and revision.asks("asks_for_allergy_list")
    for sentence in revision.essential:
        if standing and has("no_allergies", sentence.statement):
            revision.show(sentence)
            revision.cite(standing, revision.score(sentence))
            revision.flags.append(f"later_mention: {standing[-1].text}")
        elif wants_list and set(revision.essential).isdisjoint(recorded):
            revision.show(sentence)
        elif sentence.id in liftings:
            revision.cite([liftings[sentence.id]], revision.score(sentence))
            revision.flags.append(f"later_mention: {liftings[sentence.id].text}")
            if revision.about_now and len(state.medicines_in.get(sentence.id, [])) < 2:
                revision.show(sentence)
        elif sentence in recorded and lifted and state.is_later(lifted[-1], sentence):
            revision.flags.append(f"later_mention: {lifted[-1].text}")  # It may be about this allergy.
    if wants_list:
        revision.cite(standing, ASKED_SCORE)


def _lifting(record: Sentence, lifted: Sequence[Sentence], state: ChartState) -> Sentence | None:
    """The word that lifted this allergy: after it, or before a list that was only copied on."""
    allergen = parse(record, state.glossary).stems - parse("allergy allergic allergies rash reaction").stems
    same = [one for one in lifted if allergen & parse(one, state.glossary).stems]
    return same[-1] if same and (state.is_later(same[-1], record) or record.section == "allergies") else None


def _records_allergy(sentence: Sentence, state: ChartState) -> bool:
    text, names_a_drug = sentence.statement, sentence.id in state.medicines_in
    if has("allergy_lifted", text) or has("no_allergies", text):
        return False
    if sentence.section == "allergies":
        return names_a_drug or sentence.block != "prose" or ":" in text
    return has("allergy", text) and (names_a_drug or "llergic to" in text or text.startswith("Allergy: "))
