import pytest

from chartcite.evaluation.bootstrap import confidence_interval
from chartcite.evaluation.evidence import evidence_scores, micro_f1


@pytest.mark.parametrize(("task", "score"), [("2025", 0), ("2026-2", 100)])
def test_citing_nothing_where_nothing_is_essential_scores_by_the_year(task, score):
    assert set(evidence_scores([[]], [{"1": "not-relevant"}], task=task).values()) == {score}


@pytest.mark.parametrize(("task", "recall"), [("2025", 50), ("2026-2", 100)])
def test_only_2025_wants_supplementary_sentences_when_lenient(task, recall):
    scores = evidence_scores([["1"]], [{"1": "essential", "2": "supplementary"}], task=task)
    assert scores["lenient_micro_recall"] == recall


def test_the_interval_matches_the_binomial_one_and_repeats():
    counts = [(1, 1, 1), (0, 1, 1)] * 50
    assert confidence_interval(counts, micro_f1) == pytest.approx((40.2, 59.8), abs=1.5)
    assert confidence_interval(counts, micro_f1) == confidence_interval(counts, micro_f1)
