"""Exact checks on numbers, durations, frequencies and dates."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from chartcite.clinical.facts import Fact
from chartcite.clinical.layout.markers import LIST_MARKER
from chartcite.clinical.parsing import Parsed
from chartcite.gate.amounts import QUANTITIES, ends_of, measure, numbers, says_same
from chartcite.gate.arithmetic import follows
from chartcite.gate.attachment import Mention, mentions, rivals, swap_finding
from chartcite.gate.verdicts import Finding

_ARTICLE_LIKE = re.compile(r"(?:\w+ ){0,2}(?:an?|one|second)(?: [a-z]+)?|daily|weekly|hourly", re.IGNORECASE)
_DIGITS = re.compile(r"\d+(?:[.,/]\d+)*")
_DAY_CODE = re.compile(r"[a-z]{0,3}d(\d{1,3})")
_SAME_UNIT = 0.4
_WORTH_ASKING = -1.5
_SAME_THING = 0.7


def quantity_findings(claim: Parsed, evidence: Sequence[Parsed]) -> Iterator[Finding]:
    claimed = _quantities(claim)
    given = [mention for sentence in evidence for mention in _quantities(sentence)]
    for mention in claimed:
        fact = mention.value
        if not _is_given(fact, [other.value for other in given]):
            if _is_article(mention, given, evidence):
                yield Finding("count", fact.start, fact.end, decisive=False)
            else:
                yield Finding("calculated" if follows(mention, given) else fact.kind, fact.start, fact.end)
    yield from _unread_digits(claim, evidence)
    for rival in rivals(_ends_apart(claim, claimed, given), given, says_same, _competes):
        if rival.gain > _WORTH_ASKING:
            ours, theirs = rival.claimed.value, rival.given.value
            unit = f" {ours.unit}" if ours.unit and not theirs.unit else ""
            is_bare = _DIGITS.fullmatch(claim.text, rival.claimed.start, rival.claimed.end)
            words = theirs.value if is_bare else theirs.value + unit if unit else theirs.words
            yield swap_finding("misplaced", claim, rival, words or theirs.words)


def _unread_digits(claim: Parsed, evidence: Sequence[Parsed]) -> Iterator[Finding]:
    """Digits that are part of no fact must still be somewhere in the evidence."""
    marker = LIST_MARKER.match(claim.text)
    known = {digits for sentence in evidence for digits in _DIGITS.findall(f"{sentence.text} {sentence.plain}")}
    for digits in _DIGITS.finditer(claim.text, marker.end() if marker else 0):
        is_read = any(fact.start < digits.end() and digits.start() < fact.end for fact in claim.facts)
        if not is_read and digits[0] not in known and not claim.text[: digits.start()][-1:].isalpha():
            yield Finding("number", *digits.span())


def _quantities(sentence: Parsed) -> list[Mention[Fact]]:
    facts = [fact for fact in sentence.facts.of(*QUANTITIES) if fact.normal not in ("before", "after")]
    facts += [
        replace(code, kind="number", normal=day[1], value=day[1])
        for code in sentence.facts.of("code")
        if (day := _DAY_CODE.fullmatch(code.normal))
    ]
    found = mentions(sentence, [(fact, fact.start, fact.end) for fact in sorted(facts, key=lambda fact: fact.start)])
    for mention in found:
        if mention.value.unit:
            mention.around[f"<{measure(mention.value)}>"] = _SAME_UNIT
    return found


def _is_given(fact: Fact, given: Sequence[Fact]) -> bool:
    if any(says_same(fact, other) for other in given):
        # "6 years" does not borrow a bare 6 when the evidence says "6 months".
        alike = [other for other in given if other.value == fact.value and measure(other) == measure(fact) != ""]
        return not alike or any(says_same(fact, other) for other in given if other.unit or not other.value)
    ends = ends_of(fact)
    is_reversed = any(numbers(other) == numbers(fact)[::-1] for other in given)
    return len(ends) > 1 and not is_reversed and all(_is_given(end, given) for end in ends)


def _is_article(mention: Mention[Fact], given: Sequence[Mention[Fact]], evidence: Sequence[Parsed]) -> bool:
    """True for "one seizure" or "a month" where the evidence has "a seizure" or "the next month", and no rival."""
    fact = mention.value
    if not _ARTICLE_LIKE.fullmatch(fact.words):
        return False
    if fact.kind == "number":
        return not fact.unit and not any(
            other.value.kind == "number" and not other.value.unit and mention.affinity(other) > _SAME_THING
            for other in given
        )
    period = fact.unit or fact.normal.partition("/")[2]
    if fact.words.lower().startswith("a") and any(other.value.normal == f"1/{period}" for other in given):
        return True
    uncounted = re.compile(rf"(?<!\d )\b{period}\b", re.IGNORECASE)
    return any(uncounted.search(sentence.plain) for sentence in evidence) and not any(
        other.value.kind == fact.kind and mention.affinity(other) > _SAME_THING for other in given
    )


def _ends_apart(claim: Parsed, claimed: Sequence[Mention[Fact]], given: Sequence[Mention[Fact]]) -> list[Mention[Fact]]:
    """With "from 5 to 10" as two values, unless the evidence has them together."""
    found = []
    for mention in claimed:
        ends, digits = ends_of(mention.value), list(_DIGITS.finditer(claim.text, mention.start, mention.end))
        if len(ends) == len(digits) == 2 and not any(says_same(mention.value, other.value) for other in given):
            found += [Mention(end, *at.span(), mention.around) for end, at in zip(ends, digits, strict=True)]
        else:
            found.append(mention)
    return found


def _competes(claimed: Fact, match: Fact, other: Fact) -> bool:
    """True if `other` measures what the claimed value does, there or in the evidence."""
    return measure(other) in (measure(match), measure(claimed))
