"""Whether a tuned pipeline drafts more like the reviewers than the one in use, on decisions that it never saw."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from chartcite.data.results import Result, left_out
from chartcite.evaluation.evidence import count_matches, micro_f1
from chartcite.evaluation.statistics import Scores, comparison
from chartcite.review.page import draft_of
from chartcite.review.sentence_uses import changed_share
from chartcite.training.decided_charts import Lesson

FEWEST_PATIENTS = 20


def compared(held_out: Sequence[Lesson], tuned: Iterable[Result], shipped: Iterable[Result]) -> dict[str, Any]:
    """For each measure, the `comparison` of the two. A patient's replies count once, since they share notes."""
    ours, theirs = _scores(held_out, tuned), _scores(held_out, shipped)
    return {name: comparison(ours[name], theirs[name]) for name in ours}


def advice(measures: dict[str, Any], patients: int) -> str:
    if patients < FEWEST_PATIENTS:
        return f"Not recommended yet: it takes {FEWEST_PATIENTS} held-out patients to tell, and there are {patients}."
    if worse := [name for name, found in measures.items() if found["difference"] < 0]:
        return f"Not recommended: it is worse in {' and '.join(worse)}."
    if better := [name for name, found in measures.items() if found["interval"][0] > 0]:
        return f"Recommended: it is better in {' and '.join(better)}, and worse in nothing."
    return "Not recommended: any gain may be chance."


def _scores(held_out: Sequence[Lesson], results: Iterable[Result]) -> dict[str, Scores]:
    values: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for lesson, result in zip(held_out, results, strict=True):
        cited = [found for found in result["evidence"] if found not in left_out(result)]
        drafted = {*lesson.places(cited), *(found["id"] for found in cited if not lesson.places([found]))}
        values["evidence"][lesson.patient].append(micro_f1([count_matches(drafted, lesson.essential)]))
        values["wording"][lesson.patient].append(100 * (1 - changed_share(draft_of(result), lesson.reply)))
    return {name: Scores.of(list(map(fmean, by_patient.values()))) for name, by_patient in values.items()}
