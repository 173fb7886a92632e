import pytest

from chartcite.errors import ChartciteError
from chartcite.evaluation.consistency import load_consistency
from chartcite.evaluation.question_answering import blanks, qa_consistency

SOURCE = "The diet is regular. Aspirin was stopped because of bleeding."
TRUE, FALSE = "Aspirin was stopped.", "Aspirin was continued."


@pytest.mark.parametrize("name", ["entailment", "summac"])
def test_a_true_text_outscores_a_false_one_and_an_empty_one_gets_nothing(name):
    true, false, empty = load_consistency(name)([SOURCE] * 3, [TRUE, FALSE, ""])
    assert true > 0.5 > false >= empty == 0


def test_entailment_takes_the_weakest_sentence_and_summac_the_mean():
    for name, combine in (("entailment", min), ("summac", lambda *two: sum(two) / 2)):
        true, false, both = load_consistency(name)([SOURCE] * 3, [TRUE, FALSE, f"{TRUE} {FALSE}"])
        assert both == pytest.approx(combine(true, false), abs=0.01)


def test_every_dose_and_drug_is_asked_about():
    sentence = "Furosemide 40 mg and warfarin 5 mg were given for 3 days."
    assert [sentence[start:end] for start, end, _ in blanks(sentence)][:4] == [
        "Furosemide",
        "40 mg",
        "warfarin",
        "5 mg",
    ]


def test_answers_are_compared_only_where_the_text_answers_its_own_question():
    def last_word(question, text):
        return text.split()[-1]

    assert qa_consistency(last_word, "It was for the pneumonia.", "Aspirin is for the pneumonia.") == 1
    assert qa_consistency(last_word, "It was for the rash.", "Aspirin is for the pneumonia.") == 0
    assert qa_consistency(last_word, SOURCE, "It is.") == 0


def test_a_plug_in_is_got_by_name():
    measure = load_consistency("user_measures:dae")
    assert (measure(["a b", "c"], ["a b", "a"]), measure.model) == ([2, 0], "my-dae-checkpoint")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("sumac", "Did you mean 'summac'"),
        ("no_such_module:score", "PYTHONPATH"),
        ("user_measures:sys", "not a function"),
        ("user_measures:too_few", "one finite number"),
        ("user_measures:not_finite", "one finite number"),
        ("user_measures:quoting", "failed with ValueError"),
    ],
)
def test_a_faulty_plug_in_is_refused_without_quoting_the_source(name, cause):
    with pytest.raises(ChartciteError, match=cause) as refusal:
        load_consistency(name)([SOURCE], [TRUE])
    assert "Aspirin" not in str(refusal.value)
