"""What a sentence must never be parted from: its correction, its condition, its antecedent, whom it is about."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from chartcite.clinical.glossary import Glossary
from chartcite.clinical.layout.blocks import opens_with
from chartcite.clinical.parsing import parse
from chartcite.clinical.people import other_subject
from chartcite.clinical.rules import has_cue, pattern
from chartcite.data.records import Sentence

TieKind = Literal["context", "condition", "person", "correction", "retraction"]

_RULES = "ties.yaml"
_NEAR = 2
_CONDITION_REACH = 4
_PARAGRAPH_REACH = 8
_ADDENDUM_REACH = 3
_NOTE_REACH = 300
_SHORT_NOTE = 12
_LONGEST_ORDER = 18  # words
_CHANGES = frozenset({"stop", "hold", "up", "down", "double", "halve"})
_BARE_DOSE = re.compile(
    r"(?:^|\b(?:to|at|on|of|is|take|then|now|continue|start|dose|increase|decrease|reduce)[d:]? )"
    r"\d[\d.,-]{0,8} ?(?:mg|mcg|units|tablets?|tabs?|puffs?)\b(?![/ ]?(?:of|d?l)\b)|^(?:the )?dose\b",
    re.IGNORECASE,
)
_FOOTNOTE_MARK = re.compile(r"(?<=[a-z.)])(\*{1,2}|[†‡¹²³])(?![\w*])")
_DIRECTS = re.compile(
    r"^(?:then|also|next|and|please|ok|okay)\b|\b(?:may|can|should|must|will|would|is to|needs? to)\b", re.I
)
_HAPPENED = re.compile(r"\b(?:was|were|had|got|received|took|[a-z]{3,}(?<!need)(?<!direct)(?<!prescrib)ed)\b", re.I)


class Tie(NamedTuple):
    sentence: Sentence
    kind: TieKind


def opens_tied(kind: str, text: str) -> bool:
    """True if the text opens with a cue of this kind from `ties.yaml`."""
    return bool(pattern(_RULES, kind, r"(?:{})(?:(?<![a-z])|(?![a-z]))").match(text))


def body_of(sentence: Sentence) -> str:
    """What a sentence says after its own heading."""
    text = sentence.statement.lstrip("*")
    if sentence.heading_id == sentence.id and text.startswith(sentence.heading):
        return re.sub(r"^\**\s?(?::|[-–—]+\s|\.?$)\**\s*(?:\. |, )?", "", text[len(sentence.heading) :]) or ""
    return sentence.statement


def ties_of(chart: Sequence[Sentence], place: int, glossary: Glossary) -> list[Tie]:
    """The other sentences of its note that the one at this place of the chart needs."""
    sentence = chart[place]
    before, after = _in_note(chart, place, -1), _in_note(chart, place, 1)
    above, below = (_in_paragraph(sentence, side) for side in (before, after))
    found = [*_corrections(sentence, above, after, len(before), glossary), *_later_change(sentence, after, glossary)]
    found += [Tie(other, "context") for other in _context(sentence, above, below, glossary)]
    if _is_instruction(sentence, glossary):
        found += _conditions(sentence, above, below, glossary)
        found += [Tie(other, "condition") for other in _branching(sentence, before)]
    found += [Tie(other, "condition") for other in _footnotes(sentence, after)]
    found += [Tie(other, "correction") for other in _amendment_above(sentence, before)]
    labelled = sentence.heading_id == sentence.id
    if not labelled and (subject := other_subject(above[::-1], sentence, below)):
        found.append(Tie(subject, "person"))
    return found


def _has(cue: str, sentence: Sentence) -> bool:
    return has_cue(_RULES, cue, sentence.statement)


def _in_note(chart: Sequence[Sentence], place: int, step: int) -> list[Sentence]:
    """The note's sentences on one side, nearest first."""
    side = (chart[at] for at in range(place + step, len(chart) if step > 0 else -1, step))
    own = takewhile(lambda other: other.note_id == chart[place].note_id, islice(side, _NOTE_REACH))
    return [other for other in own if other.withheld in (None, "unclear", chart[place].withheld)]


def _in_paragraph(sentence: Sentence, side: Sequence[Sentence]) -> list[Sentence]:
    """The nearest statements. A note whose every sentence is a paragraph is read as one."""
    is_spaced = len({other.paragraph for other in (sentence, *side[:2])}) == len(side[:2]) + 1
    together = takewhile(
        lambda other: not other.is_heading and (is_spaced or other.paragraph == sentence.paragraph), side
    )
    return list(islice(together, _PARAGRAPH_REACH))


def _context(
    sentence: Sentence, above: Sequence[Sentence], below: Sequence[Sentence], glossary: Glossary
) -> Iterator[Sentence]:
    """What a "this" points to, the drug of a bare dose, and a following "However"."""
    text = body_of(sentence)
    same_topic = list(takewhile(lambda other: sentence.heading_id in (None, other.heading_id), above))
    if same_topic and (
        opens_tied("refers_back", text) or opens_tied("qualifies", text) or _has("points_back", sentence)
    ):
        yield from same_topic[: _NEAR if _counts_back(text) else 1]
    if _BARE_DOSE.search(text) and not (parse(sentence, glossary).drugs or parse(sentence.heading, glossary).drugs):
        yield from islice((other for other in same_topic[:3] if parse(other, glossary).drugs), 1)
    for at, other in enumerate(below[: _NEAR + 1]):
        if opens_tied("qualifies", other.statement) and (not at or _counts_back(other.statement)):
            yield other


def _counts_back(text: str) -> bool:
    return bool(re.match(r"both|the (?:first|second|last|former|latter)|(?:all|none|neither) of", text, re.IGNORECASE))


def _is_prose(text: str) -> bool:
    return len(text.split()) > _LONGEST_ORDER or opens_with("subjects", text)


def _is_instruction(sentence: Sentence, glossary: Glossary) -> bool:
    text = body_of(sentence)
    if opens_with("instructions", text) or _DIRECTS.search(text):
        return True
    parsed = parse(sentence, glossary)
    treats = any(term.entry.kind in ("treatment", "procedure") for term in glossary.terms(parsed.plain))
    return bool(parsed.drugs or treats or _BARE_DOSE.search(text)) and not _HAPPENED.search(text)


def _conditions(
    sentence: Sentence, above: Sequence[Sentence], below: Sequence[Sentence], glossary: Glossary
) -> Iterator[Tie]:
    """The terms that a run of instructions stands under, and a limit that follows."""
    drugs = parse(sentence, glossary).drugs
    is_standing = re.match(r"(?:continue|cont|follow|f/u|rtc|if|when|unless)\b", body_of(sentence), re.IGNORECASE)
    in_list, is_order = sentence.block != "prose", not _is_prose(body_of(sentence))
    for at, other in enumerate(() if is_standing or sentence.heading_id == sentence.id else above[:_CONDITION_REACH]):
        if in_list and other.block != "prose":
            continue
        if _has("sets_terms", other) or (is_order and not at and _has("supposes", other)):
            terms = above[: at + 1] if at and not _is_instruction(above[0], glossary) else [other]
            yield from (Tie(one, "condition") for one in terms)
            break
        if not _is_instruction(other, glossary) and not any(one.opens_line for one in (sentence, *above[:at])):
            if is_order:  # It rests on the words that open its line, whatever they are.
                yield Tie(other, "context")
            break
        if (at and not _is_instruction(other, glossary)) or other.heading_id == other.id:
            break
    for other in below[: _NEAR if is_order else int(len(sentence.statement.split()) <= _LONGEST_ORDER)]:
        own = parse(other, glossary).drugs
        if (
            (own and set(own).isdisjoint(drugs))
            or other.heading_id != sentence.heading_id
            or (in_list and other.block != "prose")
        ):
            break
        if _has("limits", other) and not _HAPPENED.match(other.statement):
            yield Tie(other, "condition")


def _footnotes(sentence: Sentence, after: Sequence[Sentence]) -> Iterator[Sentence]:
    for mark in _FOOTNOTE_MARK.findall(sentence.text) if sentence.block != "row" else ():
        yield from islice((other for other in after if other.text.startswith(mark) and other.opens_line), 1)


def _amendment_above(sentence: Sentence, before: Sequence[Sentence]) -> Iterator[Sentence]:
    """An amendment that stands on top of the text that it changes, with the sentence before it."""
    for at, other in enumerate(before):
        if (_has("corrects", other) or _has("adds", other)) and _has("covers_below", other):
            if other.paragraph != sentence.paragraph:
                yield from (one for one in before[max(0, at - 1) : at + 2] if one.paragraph == other.paragraph)
            return


def _branching(sentence: Sentence, before: Sequence[Sentence]) -> Iterator[Sentence]:
    """What makes the headings or terms below it into the branches of a choice: "Next steps depend on the biopsy"."""
    if sentence.section == "problem" or any(_has("supposes", other) for other in before[:1]):
        near = takewhile(lambda other: other.paragraph == sentence.paragraph, before[:_PARAGRAPH_REACH])
        yield from islice((other for other in near if other.section != "problem" and _has("branches", other)), 1)


def _corrections(
    sentence: Sentence, above: Sequence[Sentence], after: Sequence[Sentence], place: int, glossary: Glossary
) -> Iterator[Tie]:
    """Words that say something was wrong, each with the sentence after them if that puts it right."""
    statements = [other for other in after if not other.is_heading]
    putting_right = [other for other in statements[:1] if _puts_right(other, glossary)]
    if _has("corrects", sentence) or _has("adds", sentence):
        yield from (Tie(other, "context") for other in putting_right)
        return
    if above and _has("corrects", above[0]) and not _has("retracts", above[0]):
        yield Tie(above[0], "context")
        yield from (Tie(other, "correction") for other in putting_right if _has("puts_right", other))
    for at, other in enumerate(statements):
        if kind := _revision(sentence, other, at, place + at < _SHORT_NOTE, glossary):
            yield Tie(other, kind)
            rest = [one for one in statements[at + 1 : at + 1 + _ADDENDUM_REACH] if one.paragraph == other.paragraph]
            is_addendum = _has("adds", other) and other.paragraph != sentence.paragraph
            for one in [] if kind == "context" else rest if is_addendum else rest[:1]:
                if is_addendum or _completes(other, one, glossary):
                    yield Tie(one, "correction")


def _revision(sentence: Sentence, later: Sentence, distance: int, is_short: bool, glossary: Glossary) -> TieKind | None:
    """How a later statement revises this one, if it stands near, speaks of the same thing, or speaks of everything."""
    words = f"{later.heading}: {later.statement}" if later.heading != sentence.heading else later.statement
    corrects, adds, retracts, covers_all = (
        has_cue(_RULES, cue, words) for cue in ("corrects", "adds", "retracts", "covers_all")
    )
    if not (corrects or adds or retracts):
        if distance >= _NEAR + is_short or not _has("changes", later) or not _is_tentative(sentence, glossary):
            return None
        return "context" if _is_prose(sentence.statement) or _has("changes", sentence) else "correction"
    if not distance and re.match(r"this (?:supersedes|replaces|corrects)", later.statement, re.IGNORECASE):
        return "context"
    is_related = _share_a_name(sentence, later, glossary)
    names_others = parse(sentence, glossary).drugs and parse(later, glossary).drugs and not is_related
    is_bare = not (_has("puts_right", later) or re.search(r"\d ?m[cg]", later.statement))
    if retracts and is_bare and (is_related or (not names_others and (covers_all or not distance))):
        return "retraction"
    is_news = not (
        corrects or _has("puts_right", later) or parse(later, glossary).facts.of("negation", "change", "drug")
    )
    if is_news and not is_related and parse(sentence, glossary).drugs and _names_in(later, glossary):
        return None  # An addendum on something else changes no order.
    is_near = distance < _NEAR or (is_short and (adds or covers_all or _has("takes_back", later)))
    return "correction" if is_related or (is_near and not (names_others and sentence.block != "prose")) else None


def _is_tentative(sentence: Sentence, glossary: Glossary) -> bool:
    """What has happened cannot be changed; an order, a date or a label can."""
    return _is_instruction(sentence, glossary) or not re.search(r"\b(?:was|were|had)\b", sentence.statement)


def _puts_right(sentence: Sentence, glossary: Glossary) -> bool:
    return _has("puts_right", sentence) or bool(
        parse(sentence, glossary).facts.of("number", "drug", "frequency", "negation", "side")
    )


def _completes(correction: Sentence, following: Sentence, glossary: Glossary) -> bool:
    is_bare = len(correction.statement.split()) <= _SHORT_NOTE and not parse(correction, glossary).facts.of("number")
    return _has("puts_right", following) or (
        is_bare and (_puts_right(following, glossary) or opens_with("instructions", following.statement))
    )


def _names_in(sentence: Sentence, glossary: Glossary) -> set[str]:
    parsed = parse(sentence, glossary)
    terms = {term.entry.term for term in glossary.terms(parsed.plain) if term.entry.kind != "descriptor"}
    return {
        *parsed.drugs,
        *terms,
        *(fact.normal for fact in parsed.facts.of("number") if fact.unit or "." in fact.value),
    }


def _share_a_name(sentence: Sentence, other: Sentence, glossary: Glossary) -> bool:
    own, theirs = parse(sentence, glossary).stems, parse(other, glossary).stems
    is_alike = len(own & theirs) >= max(2, min(len(own), len(theirs)) / 3)
    return is_alike or not _names_in(sentence, glossary).isdisjoint(_names_in(other, glossary))


def _later_change(sentence: Sentence, after: Sequence[Sentence], glossary: Glossary) -> Iterator[Tie]:
    """The note's last word on the drug that the sentence orders, if that stops it or changes its dose."""
    parsed = parse(sentence, glossary)
    if len(parsed.drugs) != 1 or any(fact.normal in ("stop", "hold") for fact in parsed.facts.of("change")):
        return
    for other in reversed(after):
        later = parse(other, glossary)
        if parsed.drugs[0] in later.drugs:
            is_changed = any(fact.normal in _CHANGES for fact in later.facts.of("change"))
            is_denied = any(parsed.drugs[0] in fact.about for fact in later.facts.of("negation"))
            if is_changed or is_denied or other.section in ("discontinued drugs", "held drugs", "allergies"):
                yield Tie(other, "context")
                return
