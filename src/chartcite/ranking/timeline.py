"""Reading evidence against the whole chart: what was copied forward, what changed later, and whose history it is."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from chartcite.clinical.layout.sections import section_kind
from chartcite.clinical.parsing import parse
from chartcite.clinical.rules import any_of, load_table, load_yaml
from chartcite.data.records import Case, Evidence, Relevance, Sentence

_CHANGES = {"stop", "hold", "resume", "up", "down", "double", "halve"}
_SENTENCES_TO_CONCLUDE = 8
_MENTIONS_READ = 20  # of one drug, latest first


def copy_key(sentence: Sentence) -> tuple[str, str]:
    """Equal for a sentence and its copies in other notes, even if a list was numbered anew."""
    return sentence.heading.lower(), sentence.statement.lower().rstrip(".")


@cache
def _cue(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(load_yaml('timeline.yaml')[name])})", re.IGNORECASE)


def is_about_the_past(case: Case) -> bool:
    question = case.message.clinician_question or case.question or case.message.message
    return bool(_cue("about_the_past").search(question)) and not _cue("about_now").search(question)


def without_copies(case: Case) -> Case:
    """Keep one copy of a sentence from several notes: the last or, for a question about the past, the first."""
    kept: dict[tuple[str, str], Evidence] = {}
    ordered = case.evidence if is_about_the_past(case) else case.evidence[::-1]
    for item in sorted(ordered, key=lambda item: item.relevance != "essential"):
        kept.setdefault(copy_key(item.sentence), item)
    same_note = (
        item for item in case.evidence if item.sentence.note_id == kept[copy_key(item.sentence)].sentence.note_id
    )
    return replace(case, evidence=tuple(same_note))


def with_later_mentions(case: Case) -> Case:
    """Flag what later notes say of each cited drug. For a question about now, a later change becomes the evidence."""
    about_now = not is_about_the_past(case)
    for item in case.essential:
        if item.sentence.date is None or item.sentence.date == case.sentences[0].date == case.sentences[-1].date:
            continue
        facts = parse(item.sentence).facts
        for drug in dict.fromkeys(fact.normal for fact in facts if fact.kind == "drug"):
            later = _later_mentions(case.sentences, item.sentence, drug)
            if not later:
                continue
            doses = _doses(item.sentence, drug)
            change = next((mention for mention in later if _changes(mention, drug, doses)), None)
            shown = change or later[0]
            case = _with_evidence(case, shown, "essential" if change and about_now else "supplementary", item.score)
            outdated = change and (doses if about_now else _is_overruled(case, item.sentence, change))
            if outdated and sum(fact.kind == "drug" for fact in facts) == 1:
                case = _relabelled(case, item.sentence, "supplementary")
            case = case.flagged(
                f"later_mention: {drug} is {'changed' if change else 'named again'} in the note of {shown.date}"
            )
    return case


def _is_overruled(case: Case, order: Sentence, change: Sentence) -> bool:
    """An old order to continue a drug would contradict the answer to why it was stopped or changed."""
    asks_why = _cue("why_changed").search(case.message.clinician_question or case.message.message)
    return bool(asks_why and _cue("standing_order").search(order.text)) and any(
        item.sentence.id == change.id for item in case.essential
    )


def with_one_drug_list(case: Case) -> Case:
    """For "what am I taking?", cite each drug from its latest note only, and flag that note's other drugs."""
    if not case.essential or not _cue("asks_for_drug_list").search(case.message.message) or is_about_the_past(case):
        return case
    cited = [item.sentence for item in case.essential]
    latest: dict[str, datetime.date] = {}
    for sentence in cited:
        for drug in _drugs(sentence):
            latest[drug] = max(latest.get(drug, datetime.date.min), sentence.date or datetime.date.min)
    for sentence in cited:
        if sentence.date and (drugs := _drugs(sentence)) and all(latest[drug] > sentence.date for drug in drugs):
            case = _relabelled(case, sentence, "supplementary")
    newest = (sentence for sentence in case.sentences if sentence.note_id == cited[-1].note_id)
    others = dict.fromkeys(drug for sentence in newest for drug in _drugs(sentence) if drug not in latest)
    return case.flagged(f"other_drugs: {', '.join(others)}") if others else case


def _drugs(sentence: Sentence) -> list[str]:
    if section_kind(sentence.heading) == "allergies" or _is_a_relatives(sentence):
        return []
    return [fact.normal for fact in parse(sentence).facts if fact.kind == "drug"]


def with_sequels(case: Case) -> Case:
    """Cite a note's conclusion beside its first guess, and flag a later note that may lift a cited allergy."""
    for item in case.essential:
        cited = item.sentence
        if _cue("provisional").search(cited.text):
            rest = (other for other in case.sentences if other.note_id == cited.note_id and other.start >= cited.start)
            on_topic = (other for other in islice(rest, _SENTENCES_TO_CONCLUDE) if _same_problem(other, cited))
            if conclusion := next((other for other in on_topic if _cue("conclusion").search(other.text)), None):
                case = _with_evidence(case, conclusion, "essential", item.score)
        about_allergy = _cue("allergy").search(f"{cited.heading} {cited.text}")
        if cited.date and about_allergy and not _cue("allergy_lifted").search(cited.text):
            later = (other for other in reversed(case.sentences) if other.date and other.date > cited.date)
            if lifted := next((other for other in later if _cue("allergy_lifted").search(other.text)), None):
                # It may be about another allergen, so it is for the reviewer and stays out of the draft.
                case = _with_evidence(case, lifted, "supplementary", item.score)
                case = case.flagged(f"later_mention: {lifted.text}")
    return case


def _same_problem(sentence: Sentence, other: Sentence) -> bool:
    return sentence.heading_id == other.heading_id or section_kind(sentence.heading) != "problem"


def with_own_history(case: Case) -> Case:
    """A relative's history alone does not answer a question about the patient: add the patient's own, and flag it."""
    if not case.essential or not all(_is_a_relatives(item.sentence) for item in case.essential):
        return case
    if _cue("about_the_family").search(case.message.message):
        return case
    own = [item for item in case.evidence if not (_is_a_relatives(item.sentence) or item.sentence.is_heading)]
    if own:
        return _relabelled(case, max(own, key=lambda item: item.score).sentence, "essential").flagged("family_history")
    return case.flagged("family_history")


def _later_mentions(sentences: Sequence[Sentence], cited: Sentence, drug: str) -> list[Sentence]:
    """Latest first. They count from the cited sentence's first copy, since a stale line can be copied past a change."""
    names = _names_of(drug)
    naming = [item for item in sentences if names.search(item.statement) and item.date and not item.withheld]
    key = copy_key(cited)
    written: datetime.date | None = next((item.date for item in naming if copy_key(item) == key), cited.date)
    later = (
        item for item in reversed(naming) if written and item.date and item.date > written and copy_key(item) != key
    )
    distinct: dict[tuple[str, str], Sentence] = {}
    for item in later:
        if item.note_id != cited.note_id and not _is_a_relatives(item):
            distinct.setdefault(copy_key(item), item)
    return list(distinct.values())[:_MENTIONS_READ]


@cache
def _names_of(drug: str) -> re.Pattern[str]:
    names = [drug]
    names += [
        name for row in load_table("drugs.tsv") if row["generic"].lower() == drug for name in row["brands"].split(",")
    ]
    names += [row["short"] for row in load_table("abbreviations.tsv") if row["expansion"].lower() == drug]
    return re.compile(rf"\b{any_of(filter(str.strip, names))}\b", re.IGNORECASE)


def _doses(sentence: Sentence, drug: str) -> set[str]:
    facts = parse(sentence).facts
    return {fact.normal for fact in facts if fact.kind == "number" and drug in fact.about}


def _changes(mention: Sentence, drug: str, doses: set[str]) -> bool:
    if section_kind(mention.heading) in ("discontinued drugs", "held drugs", "allergies"):
        return True
    if doses and (later := _doses(mention, drug)) and later != doses:
        return True
    facts = parse(mention).facts
    return any(fact.kind == "change" and fact.normal in _CHANGES and drug in fact.about for fact in facts)


@cache
def _relatives_history() -> re.Pattern[str]:
    relative = any_of(row["word"] for row in load_table("relatives.tsv"))
    verbs = "|".join(load_yaml("timeline.yaml")["has_a_history"])
    return re.compile(rf"\W*(?:\w+(?:'s)? ){{0,2}}?{relative}s? (?:also )?(?:{verbs})", re.IGNORECASE)


def _is_a_relatives(sentence: Sentence) -> bool:
    return section_kind(sentence.heading) == "family history" or bool(_relatives_history().match(sentence.text))


def _with_evidence(case: Case, sentence: Sentence, relevance: Relevance, score: float) -> Case:
    """Add a sentence to the evidence in its place, or raise it to essential."""
    known = {item.sentence.id: item for item in case.evidence}
    if sentence.id in known:
        return _relabelled(case, sentence, relevance) if relevance == "essential" else case
    known[sentence.id] = Evidence(sentence, relevance, score)
    return replace(case, evidence=tuple(known[item.id] for item in case.sentences if item.id in known))


def _relabelled(case: Case, sentence: Sentence, relevance: Relevance) -> Case:
    evidence = (
        replace(item, relevance=relevance) if item.sentence.id == sentence.id else item for item in case.evidence
    )
    return replace(case, evidence=tuple(evidence))
