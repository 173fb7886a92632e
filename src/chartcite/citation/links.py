"""Applying an aligner's links to a case."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from chartcite.data.records import Case, Evidence, Sentence

Linker = Callable[[Sequence[str], Sequence[Sentence]], list[list[int]]]
"""For each answer sentence, the positions of the sources that support it."""


def with_citations(case: Case, link: Linker) -> Case:
    """Cite the draft's uncited sentences from the evidence, or from the whole note where no ranker ran.

    In that case the cited sentences become the evidence.
    """
    sources = [item.sentence for item in case.evidence] or case.candidates
    uncited = [position for position, sentence in enumerate(case.draft) if not sentence.citations]
    if not (uncited and sources):
        return case
    draft = list(case.draft)
    for position, links in zip(uncited, link([draft[at].text for at in uncited], sources), strict=True):
        draft[position] = replace(draft[position], citations=tuple(sources[at].id for at in sorted(links)))
    cited = {citation for sentence in draft for citation in sentence.citations}
    evidence = case.evidence or tuple(Evidence(source, "essential", 1.0) for source in sources if source.id in cited)
    return replace(case, draft=tuple(draft), evidence=evidence)
