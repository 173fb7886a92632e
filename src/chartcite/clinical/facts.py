"""The facts that no rewording may change, and the comparison of two texts by them.

Facts are read from the text with its shorthand spelled out, so that "3d" and "three days" cannot drift apart, and
their spans are then carried back to the text as it was written.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from chartcite.clinical.cues import find_cues
from chartcite.clinical.fact_types import Fact, FactChanges, FactKind, Facts
from chartcite.clinical.glossary import Glossary, load_glossary
from chartcite.clinical.keywords import keywords
from chartcite.clinical.phrases import Found, Rewrite, without_overlap
from chartcite.clinical.quantities import find_quantities
from chartcite.clinical.symbols import find_symbols
from chartcite.clinical.tokens import tokens

__all__ = ["Fact", "FactChanges", "FactKind", "Facts", "changed_facts", "extract_facts"]

_BARE_SIDE = re.compile(
    r"(?<![\w/&.-])(?:R|(?<!\d )L)(?![\w&.]|/[a-z]|-?\s?(?:waves?|spine)\b|-[a-z]{3,}(?<!sided))|(?<=\b[RL]/)[RL]\b"
)
_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]")
_DOSE_GAP = re.compile(r"\s*(?:(?:was|is|at|to|of|dose|increased|decreased|reduced|from)\s+){0,4}")
_VERB_GAP = re.compile(r"\s*(?:(?:was|is|were|be|been|has|will|should|then|on|taking|the|his|her|your|home)\s+){0,3}")
_SURE_SCOPE_WORDS = 4  # A longer scope may well run past what the cue governs.
_ORDERS = ("start", "stop", "hold", "continue", "resume", "up", "down")


def extract_facts(text: str, heading: str = "", glossary: Glossary | None = None) -> Facts:
    """The facts of a sentence or a short text. `heading` only helps to settle shorthand: it adds no facts."""
    glossary = glossary or load_glossary()
    unwrapped = Rewrite(text, ((*gap.span(), " ") for gap in _ODD_SPACE.finditer(text)))
    expanded = Rewrite(unwrapped.text, glossary.expansions(unwrapped.text, heading))
    spelled = Rewrite(expanded.text, find_symbols(expanded.text))
    plain = spelled.text

    drugs = [Fact("drug", *drug[:3], drug.entry.generic.lower()) for drug in glossary.drugs(plain)]
    sides = [
        Fact("side", *side.span(), side[0], "right" if side[0] == "R" else "left")
        for side in _BARE_SIDE.finditer(plain)
    ]
    found = [*find_quantities(plain), *drugs, *find_cues(plain), *sides]
    facts = [match.entry for match in without_overlap(Found(fact.start, fact.end, "", fact) for fact in found)]
    words = _Keywords(plain, facts)
    facts = [replace(fact, about=_about(facts, position, plain, words)) for position, fact in enumerate(facts)]

    def source_span(start: int, end: int) -> tuple[int, int]:
        return unwrapped.source_span(*expanded.source_span(*spelled.source_span(start, end)))

    def as_written(fact: Fact) -> Fact:
        start, end = source_span(fact.start, fact.end)
        scope = fact.scope and source_span(*fact.scope)
        return replace(fact, start=start, end=end, words=text[start:end], scope=scope)

    negated = {index for fact in facts if fact.kind == "negation" and fact.scope for index in words.within(*fact.scope)}
    affirmed = frozenset(word for index, word in enumerate(words.words) if index not in negated)
    return Facts(tuple(map(as_written, facts)), affirmed, words.outline)


def changed_facts(before: str | Facts, after: str | Facts, heading: str = "") -> FactChanges:
    """The facts that `after` loses or adds. A fact may be repeated or moved, but not attached to something else."""
    old, new = (extract_facts(text, heading) if isinstance(text, str) else text for text in (before, after))
    if old.outline == new.outline:  # The same sentence, so each fact must stand where it stood.
        swapped = [(one, other) for one, other in zip(old, new, strict=False) if one.normal != other.normal]
        if swapped:
            return FactChanges(*zip(*swapped, strict=True))
    return FactChanges(tuple(_missing(old, new)), tuple(_missing(new, old)))


def _missing(facts: Facts, other: Facts) -> Iterator[Fact]:
    normals = other.normals()
    own = {(fact.kind, word, fact.normal) for fact in facts for word in fact.about}
    theirs = {(fact.kind, word, fact.normal) for fact in other for word in fact.about}
    reattached = {(kind, word) for kind, word, _ in theirs - own}
    negated_there = {word for kind, word, _ in theirs if kind == "negation"}
    for fact in facts:
        if (fact.kind, fact.normal) not in normals:
            yield fact
        elif fact.kind == "negation":
            turned = fact.about & (other.affirmed - facts.affirmed - negated_there)
            if turned and (len(fact.about) <= _SURE_SCOPE_WORDS or not fact.about & negated_there):
                yield fact
        elif not fact.scope and any(
            (fact.kind, word) in reattached and (fact.kind, word, fact.normal) not in theirs for word in fact.about
        ):
            yield fact


class _Keywords:
    """The content words of a text, stemmed, with each drug under its generic name."""

    def __init__(self, text: str, facts: Sequence[Fact]) -> None:
        named = [Found(fact.start, fact.end, fact.normal, fact.kind in ("drug", "change")) for fact in facts]
        plain = [
            Found(start, end, "".join(keywords(word)), True)
            for start, end, word in tokens(text)
            if len(word) > 2 and word.isalpha()
        ]
        everything = [word for word in without_overlap([*named, *plain]) if word.words]
        kinds = {fact.start: f"<{fact.kind}>" + fact.normal * (fact.kind == "drug") for fact in facts}
        self.outline = tuple(kinds.get(word.start, word.words) for word in everything)
        kept = [word for word in everything if word.entry]
        self.starts = [word.start for word in kept]
        self.words = [word.words for word in kept]

    def within(self, start: int, end: int) -> range:
        return range(bisect_left(self.starts, start), bisect_right(self.starts, end - 1))


def _about(facts: Sequence[Fact], position: int, text: str, words: _Keywords) -> frozenset[str]:
    """What a fact is attached to: its scope, the body part after a side, the drug beside a dose or an order."""
    fact = facts[position]
    if fact.scope:
        return frozenset(words.words[index] for index in words.within(*fact.scope))
    if fact.kind == "side" and fact.normal in ("left", "right"):
        return frozenset(words.words[index] for index in words.within(fact.end, fact.end + 2))
    is_order = fact.kind == "change" and fact.normal in _ORDERS
    if fact.kind == "number" or is_order:
        gap = _VERB_GAP if is_order else _DOSE_GAP
        for drug in facts[max(0, position - 2) : position + 1 + is_order][::-1]:
            between = (drug.end, fact.start) if drug.start < fact.start else (fact.end, drug.start)
            if drug.kind == "drug" and gap.fullmatch(text, *between):
                return frozenset({drug.normal})
    return frozenset()
