from dataclasses import replace

import pytest

from chartcite.clinical.layout.notes import split_notes
from chartcite.components.gate import Gate
from chartcite.data.records import DraftSentence, Evidence
from chartcite.pipelines import load_pipeline

NOTE = "Lisinopril was increased to 20 mg daily. The patient has a rash on the left arm."
TRUE = DraftSentence("Lisinopril was raised to 20 mg daily.", ("1",))
WRONG_DOSE = DraftSentence("Lisinopril was increased to 40 mg daily.", ("1",))
INVENTED = "Surgery on the spine went well."


@pytest.fixture(scope="module")
def gates():
    made = {"repairing": Gate(), "plain": Gate(corrector=None)}
    for gate in made.values():
        gate.warm_up()
    return made


@pytest.fixture
def run(gates, make_case):
    def gated(*draft, gate="plain", audience="clinician", note=NOTE):
        case = make_case("What changed?", note, audience=audience, draft=draft)
        sentences = split_notes(case.notes)
        evidence = tuple(Evidence(sentence, "essential", 0.9) for sentence in sentences)
        return gates[gate].run([replace(case, sentences=sentences, evidence=evidence)])["cases"][0]

    return gated


def test_a_supported_sentence_stays(run):
    assert run(TRUE).draft == (replace(TRUE, check="supported"),)


def test_a_sentence_is_judged_only_by_what_it_cites(run):
    [sentence] = run(replace(TRUE, citations=("2",))).draft
    assert "rash" in sentence.text and sentence.check in ("quoted", "edited")


def test_the_heading_of_the_evidence_counts(run):
    [sentence] = run(DraftSentence("The left knee is swollen.", ("2",)), note="Left knee:\nIt is swollen.").draft
    assert sentence.check == "supported"


def test_a_wrong_number_is_corrected_and_the_edit_kept(run):
    case = run(WRONG_DOSE, gate="repairing")
    [sentence] = case.draft
    assert (sentence.text, sentence.check) == ("Lisinopril was increased to 20 mg daily.", "corrected")
    assert [(edit.kind, edit.before) for edit in sentence.edits] == [("correction", WRONG_DOSE.text)]
    assert case.flags == ("corrected: 1 of 1 sentences",)


def test_with_no_corrector_the_evidence_takes_its_place(run):
    [sentence] = run(WRONG_DOSE).draft
    assert "20 mg" in sentence.text and sentence.check in ("quoted", "edited")
    assert (sentence.edits[0].kind, sentence.edits[0].before) == ("replacement", WRONG_DOSE.text)


def test_an_uncited_sentence_gives_way_to_the_evidence_not_yet_told(run):
    assert [sentence.citations for sentence in run(TRUE, DraftSentence(INVENTED)).draft] == [("1",), ("2",)]


def test_evidence_is_not_told_twice(run):
    [sentence] = run(replace(WRONG_DOSE, text="Lisinopril was increased to 20 mg daily."), WRONG_DOSE).draft
    assert [(edit.kind, edit.before) for edit in sentence.edits] == [("replacement", WRONG_DOSE.text)]


def test_evidence_that_was_told_in_part_still_stands_in(run):
    draft = run(DraftSentence("Lisinopril was increased.", ("1",)), WRONG_DOSE).draft
    assert "20 mg" in draft[1].text


def test_a_passing_sentence_is_reworded_for_the_patient(run):
    [sentence] = run(DraftSentence("The patient has a rash on the left arm.", ("2",)), audience="patient").draft
    assert sentence.text.startswith("You have a rash") and sentence.check == "supported"


def test_the_composers_sentences_are_not_judged(run):
    quoted = DraftSentence(INVENTED, ("1",), "quoted")
    assert run(quoted).draft == (quoted,)


@pytest.mark.parametrize("preset", ["wispermed", "longt5"])
def test_the_generating_presets_have_the_gate(preset):
    assert isinstance(load_pipeline(preset).stages["gate"], Gate)
