"""What each sentence of a chart does to a drug: starts it, changes it, stops it, or only lists it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, get_args

from chartcite.chart.drug_names import RULES, DrugNames, Mention
from chartcite.clinical.glossary import Glossary
from chartcite.clinical.parsing import Parsed, parse
from chartcite.clinical.people import is_a_relatives
from chartcite.clinical.rules import load_yaml, pattern
from chartcite.data.records import Record, Sentence

Worded = Literal["reaction", "unchanged", "hold", "finish", "stop", "resume", "change", "start", "continue"]
Action = Worded | Literal["list", "mention"]

_CLAUSE_END = re.compile(r"[;:](?!\d)|[,.](?!\d)|\s[-–—]\s|\b(?:but|then|because|since|so)\b")
_STRENGTH = re.compile(
    r"(?: ?\([^()]{0,40}\)| (?:er|xr|xl|sr|ds|hfa|extended-release|succinate|tartrate)\b"
    r"| [\d.,/-]*\d ?(?:mg|mcg|g|units?|milligrams)?\b)*",
    re.I,
)
_PRONOUN = re.compile(
    r"(?<!\w)(?:it|this|them|that|the (?:dose|drug|medicine|medication|pill))\b"
    r"|(?<=\b(?:increase|decrease))(?= to\b)|(?<=\breduce)(?= to\b)",
    re.I,
)
_OLD_DOSE = re.compile(
    r"\b(?:from|was|instead of|rather than|not|previously) "
    r"[\d.,]+ ?(?:mg|mcg|units)?(?: \w+){0,3}?(?= to\b|\W*$|[,;)])",
    re.I,
)
_ASIDE = re.compile(r"\((?:one|two|three|half|a half|\d+ x)\b[^()]*\)", re.I)  # how to make up the dose
_STATUS = re.compile(r"\bstatus: (?:(stopped|discontinued|inactive|cancell?ed|not.taken)|(completed)|(on.hold))", re.I)
_BY_SECTION: dict[str, Action] = {"discontinued drugs": "stop", "held drugs": "hold", "allergies": "reaction"}
_REACH = 3
_BRIEF_HOLD_DAYS = 14


@dataclass(frozen=True, repr=False, eq=False)
class Event(Record):
    drug: str
    action: Action
    sentence: Sentence
    dose: Parsed
    """The words after the drug's name. Most drugs of a long chart are never asked about, so they are read late."""
    named_in: Sentence | None = None
    """The earlier sentence that names the drug, if this one only says "it"."""

    @cached_property
    def amounts(self) -> frozenset[str]:
        """The numbers of its dose."""
        numbers = [fact for fact in self.dose.facts.of("number") if fact.unit in ("", "mg", "mcg", "g", "unit", "ml")]
        dosed = [fact for fact in numbers if fact.unit] or [fact for fact in numbers if fact.start < len(" is now at ")]
        return frozenset(fact.value.rpartition("-")[2] for fact in dosed[:2])

    @cached_property
    def rate(self) -> str:
        rate = next((fact.normal for fact in self.dose.facts.of("frequency")), "")
        return str(load_yaml(RULES)["same_rates"].get(rate, rate))

    def gives_same_dose(self, other: "Event") -> bool:
        """False only if both say enough to differ."""
        amounts_differ = self.amounts and other.amounts and self.amounts.isdisjoint(other.amounts)
        return not (amounts_differ or (self.rate and other.rate and self.rate != other.rate))


def drug_events(sentences: Sequence[Sentence], names: DrugNames, glossary: Glossary) -> Iterator[Event]:
    """In reading order. A class stands for its drug that was ordered last, and "it" for the drug named just before."""
    last_ordered: dict[str, int] = {}
    named: tuple[int, str] | None = None
    for place, sentence in enumerate(sentences):
        if (
            sentence.withheld in ("unticked", "struck", "unclear", "furniture")
            or sentence.is_heading
            or is_a_relatives(sentence)
        ):
            continue
        text = parse(sentence, glossary).plain
        mentions = [
            one._replace(drugs=(max(one.drugs, key=lambda drug: last_ordered.get(drug, -1)),))
            for one in names.find(text)
        ]
        is_near = named and place - named[0] <= _REACH and sentences[named[0]].note_id == sentence.note_id
        if (
            named
            and is_near
            and (event := _by_pronoun(text, mentions, sentence, sentences[named[0]], named[1], glossary))
        ):
            yield event
        for mention in mentions:
            event = _event(text, mention, mentions, sentence, glossary)
            if event.action == "hold" and _has_lapsed(sentence, sentences[-1]):
                event = replace(event, action="mention")
            is_first_order = event.drug not in last_ordered and (event.action == "list" or event.rate)
            if event.action in ("start", "change", "resume") or is_first_order:
                last_ordered[event.drug] = place
            elif event.action in ("stop", "reaction", "finish"):
                last_ordered[event.drug] = -1
            named = (place, event.drug)
            yield event


def _has_lapsed(hold: Sentence, latest: Sentence) -> bool:
    is_old = hold.date and latest.date and (latest.date - hold.date).days > _BRIEF_HOLD_DAYS
    return bool(is_old and pattern(RULES, "brief_hold").search(hold.statement) and "until" not in hold.statement)


def _by_pronoun(
    text: str, mentions: Sequence[Mention], sentence: Sentence, naming: Sentence, drug: str, glossary: Glossary
) -> Event | None:
    pronoun = _PRONOUN.search(text, 0, mentions[0].start if mentions else len(text))
    if not pronoun or any(drug in mention.drugs for mention in mentions):
        return None
    text = text if pronoun[0] else f"{text[: pronoun.start()]} it{text[pronoun.end() :]}"
    mention = Mention(pronoun.start() + (not pronoun[0]), pronoun.end() + 3 * (not pronoun[0]), (drug,))
    event = _event(text, mention, [mention, *(mentions if pronoun[0] else ())], sentence, glossary)
    is_order = event.action in ("stop", "hold", "resume") or (event.action == "change" and event.amounts)
    return replace(event, named_in=naming) if is_order else None


def _event(text: str, mention: Mention, mentions: Sequence[Mention], sentence: Sentence, glossary: Glossary) -> Event:
    following = min(
        (other.start for other in mentions if other.start >= mention.end and other.drugs != mention.drugs),
        default=len(text),
    )
    dose = parse(_ASIDE.sub("", _OLD_DOSE.sub("", text[mention.end : following])), glossary)
    return Event(mention.drugs[0], _action(text, mention, mentions, sentence), sentence, dose)


def _action(text: str, mention: Mention, mentions: Sequence[Mention], sentence: Sentence) -> Action:
    if status := _STATUS.search(text):
        return "stop" if status[1] else "finish" if status[2] else "hold"
    if sentence.section in _BY_SECTION:
        return (
            "mention"
            if re.search(r"\b(?:no known|tolerat\w+)\b", text, re.IGNORECASE)
            else _BY_SECTION[sentence.section]
        )
    if sentence.section == "medications" or text.startswith("Medication: "):
        is_struck = re.search(r"\b(?:discontinued|stopped|not taking)\b", text, re.IGNORECASE)
        return "stop" if is_struck and len(mentions) == 1 else "list"
    before, after = _marked(text, mention, mentions)
    lead = f"{sentence.heading} " if sentence.section == "lead-in" and sentence.heading_id != sentence.id else ""
    clause = f"{lead}{_CLAUSE_END.split(before)[-1]}@{_CLAUSE_END.split(after)[0]}"
    if pattern(RULES, "supposed").search(f"{lead}{before}@{_CLAUSE_END.split(after)[0]}") or text.endswith("?"):
        return "mention"
    rest = after.partition("§")[0]
    if pattern(RULES, "then_stop").search(rest) and not pattern(RULES, "supposed").search(rest) and " not " not in rest:
        return "stop"
    if pattern(RULES, "then_resume").search(rest):
        return "resume"
    actions: tuple[Worded, ...] = get_args(Worded)
    for action in actions:
        if pattern(RULES, action).search(clause):
            return action
    is_dosed = _STRENGTH.match(text, mention.end)
    is_bare = not before.rpartition(": ")[2].strip(" §,;") and is_dosed and re.search(r"\d", is_dosed[0])
    return "list" if is_bare and (sentence.block != "prose" or len(mentions) > 2) else "mention"


def _marked(text: str, mention: Mention, mentions: Sequence[Mention]) -> tuple[str, str]:
    """The words on each side of a drug and its strength, with every other drug as `§`."""
    sides, done = ["", ""], 0
    for other in mentions:
        if other.start >= done:
            strength = _STRENGTH.match(text, other.end)
            sides[other.start > mention.start] += text[done : other.start] + ("" if other is mention else "§")
            done = strength.end() if strength else other.end
    return sides[0], sides[1] + text[done:]
