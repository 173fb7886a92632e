"""The exact checks: words of a claim that its evidence lacks, or says otherwise."""

from collections.abc import Iterator, Sequence
from functools import cache

from chartcite.clinical.facts import Fact
from chartcite.clinical.keywords import keywords
from chartcite.clinical.parsing import Parsed
from chartcite.clinical.phrases import PhraseIndex
from chartcite.clinical.rules import listed, load_yaml
from chartcite.gate.opposites import opposite_findings
from chartcite.gate.quantity_checks import quantity_findings
from chartcite.gate.verdicts import Finding

_SHORTEST_CLIPPING = 3


def exact_findings(claim: Parsed, evidence: Sequence[Parsed]) -> list[Finding]:
    """What each check finds, in the order of the claim."""
    checks = (quantity_findings, opposite_findings, _names, _negations, _doubts, _terms)
    return sorted(
        {finding for check in checks for finding in check(claim, evidence)}, key=lambda item: (item.start, item)
    )


def _names(claim: Parsed, evidence: Sequence[Parsed]) -> Iterator[Finding]:
    """Drugs, people, and codes such as "T7"."""
    given = [fact for sentence in evidence for fact in sentence.facts]
    known = {(fact.kind, fact.normal) for fact in given}
    text = " ".join(sentence.plain for sentence in evidence).lower()
    for fact in claim.facts.of("drug", "person", "team", "code"):
        if (fact.kind, fact.normal) in known or (fact.kind == "drug" and _is_named(fact, given, evidence)):
            continue
        if fact.kind == "code" and fact.normal in text:
            continue
        replaces = any(
            other.kind == fact.kind and (other.kind, other.normal) not in claim.facts.normals() for other in given
        )
        kind = "person" if fact.kind == "team" else fact.kind
        yield Finding(kind, fact.start, fact.end, decisive=fact.kind != "team" and (kind != "person" or replaces))


def _is_named(drug: Fact, given: Sequence[Fact], evidence: Sequence[Parsed]) -> bool:
    """True if the evidence has the drug with its salt ("metoprolol succinate"), clipped ("dex"), or as a class."""
    if any(other.kind == "drug" and f"{other.normal} ".startswith(f"{drug.normal} ") for other in given):
        return True
    if " " in drug.normal:
        return False
    [stem] = keywords(drug.normal)[:1] or [drug.normal]
    return any(
        any(word.stem == stem for word in sentence.meanings)
        or any(
            len(written := sentence.text[word.start : word.end].lower()) >= _SHORTEST_CLIPPING
            and (drug.normal.startswith(written) or written.startswith(drug.normal))
            for word in sentence.words
        )
        for sentence in evidence
    )


def _negations(claim: Parsed, evidence: Sequence[Parsed]) -> Iterator[Finding]:
    """What one side denies and the other only affirms."""
    denials = [fact for sentence in evidence for fact in sentence.facts.of("negation")]
    denied = {stem for fact in denials for stem in fact.about}
    affirmed = {stem for sentence in evidence for stem in sentence.facts.affirmed}
    own = claim.facts.of("negation")
    for fact in own:
        if fact.scope and fact.about & affirmed and not fact.about & denied and len(own) > len(denials):
            yield Finding("negation", min(fact.start, fact.scope[0]), max(fact.end, fact.scope[1]), decisive=False)
    denied_here = {stem for fact in own for stem in fact.about}
    for fact in denials:
        turned = (fact.about - affirmed) & claim.facts.affirmed
        if turned and not fact.about & denied_here and len(own) < len(denials):
            yield from _words(claim, turned, "negation")


def _doubts(claim: Parsed, evidence: Sequence[Parsed]) -> Iterator[Finding]:
    """A claim that is surer than its evidence."""
    doubts = [fact for sentence in evidence for fact in sentence.facts.of("doubt")]
    if not any(_phrases("certainties").find(sentence.plain) for sentence in evidence):
        for found in _phrases("certainties").find(claim.text):
            yield Finding("certainty", found.start, found.end, decisive=False)
    if not claim.facts.of("doubt") and not _phrases("hedges").find(claim.text):
        for fact in doubts:
            if 2 * len(fact.about & claim.stems) >= len(fact.about):
                yield from _words(claim, fact.about, "doubt")


def _terms(claim: Parsed, evidence: Sequence[Parsed]) -> Iterator[Finding]:
    """Clinical terms that the evidence has neither by name nor in plain words."""
    known = frozenset().union(*(sentence.implied for sentence in evidence))
    for term in claim.glossary.terms(claim.expanded.text):
        meaning = set(keywords(term.entry.meaning))
        if term.entry.kind != "descriptor" and not known & set(keywords(term.words)) and not meaning <= known:
            yield Finding("term", *claim.expanded.source_span(term.start, term.end), decisive=False)


def _words(claim: Parsed, stems: frozenset[str], kind: str) -> Iterator[Finding]:
    if words := [word for word in claim.words if word.stem in stems]:
        yield Finding(kind, words[0].start, words[-1].end, decisive=False)


@cache
def _phrases(name: str) -> PhraseIndex[bool]:
    return PhraseIndex((phrase, True) for phrase in listed(load_yaml("gate.yaml")[name]))
