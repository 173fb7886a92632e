import copy

import pytest

from chartcite.errors import ChartciteError
from chartcite.gate import Judge, entailment
from chartcite.gate.repair import check
from chartcite.gate.support import Source

DOSE = "Lisinopril was increased to 20 mg daily."
FILLER = " ".join(f"Visitor {number} brought {number + 3} flowers." for number in range(300))


@pytest.fixture(scope="module")
def judge():
    return Judge.load()


def test_a_changed_number_fails_and_is_named(judge):
    true, false = judge([("Her lisinopril went up to 20 mg a day.", DOSE), ("Her lisinopril went up to 40 mg.", DOSE)])
    assert true.supported and not true.problems
    assert not false.supported and [problem.words for problem in false.problems] == ["40 mg"]
    assert 0 < false.score < true.score <= 1


@pytest.mark.parametrize(
    ("evidence", "true", "false"),
    [
        ("Sodium 128, glucose 190.", "Her sodium was 128.", "Her sodium was 190."),
        ("6 wks IV, then 2 wks off.", "He needs six weeks of IV treatment.", "He needs two weeks of IV treatment."),
        ("Creatinine 1.9 (baseline 0.9).", "Creatinine was 1.9, up from 0.9.", "Creatinine was 1.9, up from 1.9."),
        ("R ear is infected. L ear is normal.", "The right ear is infected.", "The left ear is infected."),
    ],
)
def test_a_value_swapped_for_another_of_the_evidence_fails(judge, evidence, true, false):
    assert [verdict.supported for verdict in judge([(true, evidence), (false, evidence)])] == [True, False]


def test_an_error_that_only_the_model_sees_names_the_new_words(judge):
    [verdict] = judge([("A blood test should confirm the cure.", "A breath test should confirm the cure.")])
    assert [problem.words for problem in verdict.problems] == ["blood"]


def test_the_end_of_a_sentence_longer_than_the_window_is_read(judge):
    claim = "Lisinopril was increased and " * 140 + "the kidney was removed"
    [verdict] = judge([(claim, DOSE)])
    assert any("kidney" in problem.words for problem in verdict.problems)
    assert all(claim[problem.start : problem.end] == problem.words for problem in verdict.problems)


def test_a_source_that_was_cut_before_the_fact_supports_nothing(judge):
    source = f"{FILLER} {DOSE}"
    assert [item.supported for item in judge([(DOSE, source), (DOSE, source[:-16]), (DOSE, "")])] == [
        True,
        False,
        False,
    ]


def test_the_verdicts_stay_as_irrelevant_context_grows(judge):
    claims = [DOSE, DOSE.replace("20", "40"), DOSE.replace("increased", "reduced")]
    alone = judge([(claim, DOSE) for claim in claims])
    for source in (f"{FILLER} {DOSE}", f"{DOSE} {FILLER}", f"{FILLER} {DOSE} {FILLER * 5}"):
        assert judge([(claim, source) for claim in claims]) == alone
    assert [verdict.supported for verdict in alone] == [True, False, False]


def test_a_sum_scores_above_an_invented_number(judge):
    source = "Rash occurred in 12 patients in group A and 9 patients in group B."
    total, invented = judge([(f"In all, {number} patients had a rash.", source) for number in (21, 57)])
    assert total.score > invented.score


def test_labels_are_read_by_name():
    assert entailment.label_positions(["CONTRADICTION", "neutral", "Entailment"], "m") == (2, 0)
    assert entailment.label_positions(["entailment", "not_entailment"], "m") == (0, None)
    with pytest.raises(ChartciteError, match="no label named 'entailment'"):
        entailment.label_positions(["LABEL_0", "LABEL_1"], "m")


def test_a_model_with_its_labels_in_the_wrong_order_is_refused(judge, monkeypatch):
    mislabelled = copy.copy(judge.entailment._encoder)
    mislabelled.labels = mislabelled.labels[::-1]
    monkeypatch.setattr(entailment, "load_encoder", lambda *_, **__: mislabelled)
    with pytest.raises(ChartciteError, match="cannot tell"):
        Judge.load(entailment="mislabelled", threshold=0.5)


def test_a_foreign_model_needs_a_threshold():
    with pytest.raises(ChartciteError, match="threshold of its own"):
        Judge.load(entailment="cross-encoder/nli-deberta-v3-xsmall")


class Proposing:
    def __init__(self, *repairs):
        self.repairs, self.asked = list(repairs), []

    def candidates(self, items):
        self.asked += [sentence for _, sentence, _ in items]
        return [self.repairs for _ in items]


def test_only_a_failing_sentence_is_repaired_and_by_the_first_candidate_that_passes(judge):
    wrong, source = DOSE.replace("20", "40"), Source.of(DOSE, judge.glossary)
    corrector = Proposing(DOSE.replace("20", "30"), DOSE)
    assert [repair for _, repair in check(judge, corrector, [(DOSE, source), (wrong, source)])] == [None, DOSE]
    assert corrector.asked == [wrong]


@pytest.mark.parametrize("candidate", ["Her diet is regular and she walks daily.", "Take 2 tablets."])
def test_a_repair_may_not_change_the_subject_or_drop_a_condition(judge, candidate):
    source = Source.of("Take 2 tablets if dizzy. Her diet is regular and she walks daily.", judge.glossary)
    [(_, repair)] = check(judge, Proposing(candidate), [("Take 5 tablets if dizzy.", source)])
    assert repair is None
