from dataclasses import replace

import pytest
from user_stages import scripted_pipeline

from chartcite.data.records import DraftSentence, Note
from chartcite.errors import ChartciteError
from chartcite.pipelines import run_cases


@pytest.fixture
def run(tmp_path, make_case):
    def run(*works, ids="abc", **options):
        return list(run_cases(scripted_pipeline(tmp_path, *works), [make_case(id=id_) for id_ in ids], **options))

    return run


def each(change):
    return lambda cases: [change(case) for case in cases]


def choke_on_b(case):
    if case.message.id == "b":
        raise ValueError(case.notes[0].text)
    return case


def test_a_pipeline_without_a_reply_stage_answers_with_its_draft(run):
    [case] = run(ids="a")
    assert (case.status, case.answer) == ("answered", "Aspirin was stopped because of bleeding.")


def test_a_pipeline_that_finds_nothing_says_no_evidence(run):
    [case] = run(each(lambda case: replace(case, evidence=(), draft=())), ids="a")
    assert (case.status, case.answer) == ("no_evidence", None)


def test_a_failing_message_is_isolated_and_its_error_holds_no_patient_text(run):
    cases = run(each(choke_on_b))
    assert [case.status for case in cases] == ["answered", "error", "answered"]
    assert "'step1' failed with ValueError" in cases[1].error
    assert "Aspirin" not in cases[1].error


def test_debug_raises_the_failure(run):
    with pytest.raises(Exception, match="Aspirin"):
        run(each(choke_on_b), debug=True)


def test_an_urgent_message_has_no_answer_and_stays_urgent_when_a_later_stage_fails(run):
    cases = run(each(lambda case: replace(case, urgent=True, answer="Text.")), each(choke_on_b), ids="ab")
    assert [(case.status, case.urgent, case.answer) for case in cases] == [
        ("answered", True, None),
        ("error", True, None),
    ]
    assert cases[0].draft


@pytest.mark.parametrize(
    ("work", "statuses"),
    [
        (lambda cases: cases[1:], ["error", "answered", "answered"]),
        (lambda cases: [*cases, cases[-1]], ["answered", "answered", "error"]),
        (lambda cases: cases[::-1], ["answered"] * 3),
        (lambda cases: None, ["error"] * 3),
        (lambda cases: ["text"], ["error"] * 3),
        (each(lambda case: replace(case, message=replace(case.message, id="z"))), ["error"] * 3),
        (each(lambda case: replace(case, evidence=("text",))), ["error"] * 3),
        (each(lambda case: replace(case, status="done")), ["error"] * 3),
        (each(lambda case: replace(case, flags=(object(),))), ["error"] * 3),
    ],
    ids=["drops", "repeats", "reorders", "none", "no cases", "renames", "bad evidence", "bad status", "bad flag"],
)
def test_every_message_has_one_result_whatever_a_stage_returns(run, work, statuses):
    assert [(case.message.id, case.status) for case in run(work)] == list(zip("abc", statuses, strict=True))


def test_repeated_ids_and_several_batches_keep_their_order_and_their_own_notes(tmp_path, make_case):
    cases = [make_case("Why?", f"Note number {at}.", id=str(at % 40)) for at in [0, 40, *range(1, 70)]]
    results = run_cases(scripted_pipeline(tmp_path), cases)
    assert [case.answer for case in results] == [case.notes[0].text for case in cases]


@pytest.mark.parametrize("change", [{"text": "Aspirin was continued."}, {"start": 1}, {"note_id": "other"}])
def test_altered_evidence_is_an_error(run, change):
    def alter(case):
        [item] = case.evidence
        return replace(case, evidence=(replace(item, sentence=replace(item.sentence, **change)),))

    [case] = run(each(alter), ids="a")
    assert (case.status, case.evidence, case.answer) == ("error", (), None)


def test_evidence_from_notes_that_a_stage_swapped_in_is_an_error(run):
    def swap(case):
        [item] = case.evidence
        sentence = replace(item.sentence, start=0, end=9, text="Not hers.")
        return replace(case, notes=(Note("n1", "Not hers."),), evidence=(replace(item, sentence=sentence),))

    assert "not in this patient's notes" in run(each(swap), ids="a")[0].error


def test_a_citation_of_no_evidence_is_an_error(run):
    [case] = run(each(lambda case: replace(case, draft=(DraftSentence("Text.", ("99",)),))), ids="a")
    assert "not among the evidence" in case.error


def test_an_unchecked_sentence_is_flagged(run):
    [case] = run(each(lambda case: replace(case, draft=(DraftSentence("Text.", ("1",)),))), ids="a")
    assert case.flags == ("unchecked",)


def test_a_stage_that_cannot_load_stops_the_run(tmp_path, make_case):
    pipeline = scripted_pipeline(tmp_path, list)
    pipeline.stages["step1"].prepare = lambda: 1 / 0
    with pytest.raises(ChartciteError, match="'step1' could not load"):
        list(run_cases(pipeline, [make_case()]))
