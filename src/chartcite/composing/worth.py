"""How much each piece of evidence is worth to the reply, for when not all of it fits."""

from collections import Counter

from chartcite.data.records import Case

_LATER = 0.75  # Chosen on the training cases.


def evidence_worth(case: Case) -> dict[str, float]:
    """The ranker's verdict on each cited sentence, weighted by its place among those of its note.

    A note tells its story first and draws its conclusion last, so a later sentence answers more directly.
    """
    cited = {citation for sentence in case.draft for citation in sentence.citations}
    items = [item for item in case.evidence if item.sentence.id in cited]
    totals, seen = Counter(item.sentence.note_id for item in items), Counter[str]()
    worth = {}
    for item in items:
        note = item.sentence.note_id
        seen[note] += 1
        verdict = item.score + (item.relevance == "essential")
        worth[item.sentence.id] = verdict * (1 + _LATER * seen[note] / totals[note])
    return worth
