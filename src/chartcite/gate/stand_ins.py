"""Puts the composer's version of the evidence in the place of sentences that failed."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from chartcite.clinical.facts import changed_facts
from chartcite.clinical.glossary import Glossary
from chartcite.clinical.parsing import Parsed
from chartcite.composing.compose import compose
from chartcite.data.records import Case, DraftSentence, Edit

_TOLD_SHARE = 0.7


def told_evidence(case: Case, draft: Sequence[DraftSentence], glossary: Glossary) -> set[str]:
    """The ids of the evidence that passing sentences tell in full. A generated one may tell only part of it."""
    told = {id for sentence in draft if sentence.check in ("quoted", "edited") for id in sentence.citations}
    if any(sentence.check == "unchecked" for sentence in draft):
        for item in case.evidence:
            citing = [one.text for one in draft if one.check != "unchecked" and item.sentence.id in one.citations]
            given, said = (
                Parsed(item.sentence.text, glossary, item.sentence.heading),
                Parsed(" ".join(citing), glossary),
            )
            has_words = citing and len(given.stems & said.implied) >= _TOLD_SHARE * len(given.stems)
            if has_words and not changed_facts(given.facts, said.facts).lost:
                told.add(item.sentence.id)
    return told


def with_stand_ins(
    case: Case, draft: Sequence[DraftSentence], told: set[str], glossary: Glossary
) -> list[DraftSentence]:
    """The draft with each run of unchecked sentences replaced by what it cites, unless that is `told`.

    An uncited sentence gives way to the essential evidence that nothing cites. The sentence that stands in, or else
    the nearest one, carries an edit that shows what was replaced.
    """
    told, known = set(told), {item.sentence.id for item in case.evidence}
    uncited = {item.sentence.id for item in case.essential} - {id for item in draft for id in item.citations}
    settled: list[DraftSentence] = []
    edits: list[Edit] = []
    for has_failed, run in groupby(draft, lambda sentence: sentence.check == "unchecked"):
        sentences = failed = list(run)
        if has_failed:
            wanted = {id for sentence in failed for id in known.intersection(sentence.citations) or uncited} - told
            composed = compose(case, [item for item in case.evidence if item.sentence.id in wanted], glossary)
            sentences = [sentence for sentence in composed if not told.issuperset(sentence.citations)]
            told.update(id for sentence in sentences for id in sentence.citations)
            before, after = (" ".join(sentence.text for sentence in group) for group in (failed, sentences))
            edits.append(Edit("replacement", before, after))
        if sentences and edits:
            sentences[0], edits = replace(sentences[0], edits=(*edits, *sentences[0].edits)), []
        settled += sentences
    if settled and edits:
        settled[-1] = replace(settled[-1], edits=(*settled[-1].edits, *edits))
    return settled
