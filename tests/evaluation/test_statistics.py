import pytest
from scipy import stats

from chartcite.evaluation.statistics import Scores, comparison, correlation, summary


def test_plain_means_get_the_textbook_paired_t_test():
    ours, theirs = [5, 7, 9, 4, 8], [4, 7, 6, 5, 5]
    result, expected = comparison(Scores.of(ours), Scores.of(theirs)), stats.ttest_rel(ours, theirs)
    assert [result["difference"], result["p"]] == pytest.approx([1.2, expected.pvalue])
    assert result["interval"] == pytest.approx(list(expected.confidence_interval()))


def test_shares_are_micro_averaged_and_the_interval_is_centred_there():
    result = summary(Scores.of_shares([(1, 1), (1, 9), (0, 0)]))
    assert [result["score"], sum(result["interval"]) / 2, result["cases"]] == pytest.approx([20, 20, 2])


def test_what_cannot_be_computed_is_none():
    assert summary(Scores.of([None])) == {"score": None, "interval": None, "cases": 0}
    assert comparison(Scores.of([1]), Scores.of([2]))["p"] is None
    assert comparison(Scores.of([1, 2]), Scores.of([1, 2]))["p"] == 1
    assert correlation(Scores.of([1] * 5), range(5))["pearson"] is None


def test_correlations_leave_out_cases_without_a_value_or_a_rating():
    result = correlation(Scores.of([1, 2, 3, 40, None, 0]), [1, 2, 3, 4, 0, None])
    assert (result["cases"], result["spearman"]) == (4, pytest.approx(1))
    assert result["pearson"] == pytest.approx(0.8, abs=0.01)
