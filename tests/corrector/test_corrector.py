import pytest

from chartcite.corrector import Corrector
from chartcite.corrector.model import CorrectionModel
from chartcite.corrector.support import supporting

FILLER = " ".join(f"Vital signs on day {day} were reviewed with the nursing team." for day in range(80))


@pytest.fixture(scope="module")
def corrector():
    return Corrector.load(None)


@pytest.mark.parametrize(
    ("source", "sentence", "old", "new"),
    [
        ("Metoprolol 25 mg BID started.", "Metoprolol 50 mg twice daily was started.", "50", "25"),
        ("Fracture of the L wrist, casted.", "Her right wrist fracture was casted.", "right", "left"),
        ("F/u in 2 wks for suture removal.", "Sutures will be removed in two months.", "months", "weeks"),
        ("Cellulitis, treated with cefazolin.", "Vancomycin was given for cellulitis.", "Vancomycin", "Cefazolin"),
        ("CT showed no bleeding.", "The CT showed bleeding.", "showed", "showed no"),
        (
            "Advised rest and fluids.",
            "He was advised rest, fluids and an inhaler.",
            ", fluids and an inhaler",
            " and fluids",
        ),
        ("Hgb <7, B12 500 µg in left arm.", "Hgb was <7, and 500 µg of B12 went in the right arm.", "right", "left"),
    ],
)
def test_the_best_candidate_is_the_smallest_edit(corrector, source, sentence, old, new):
    assert corrector.candidates([(source, sentence, ())])[0][0] == sentence.replace(old, new)


def test_the_fact_is_found_in_the_middle_of_a_long_source(corrector):
    source, sentence = f"{FILLER} Warfarin was reduced to 3 mg. {FILLER}", "Warfarin was reduced to 6 mg."
    assert len(supporting(source, sentence).split()) <= 90
    assert corrector.candidates([(source, sentence, [(24, 28)])])[0][0] == "Warfarin was reduced to 3 mg."


@pytest.mark.parametrize(("source", "sentence"), [("", "Left knee."), ("Left knee.", " "), ("Left knee.", FILLER)])
def test_blank_or_overlong_text_has_no_candidates(corrector, source, sentence):
    assert corrector.candidates([(source, sentence, ())]) == [[]]


@pytest.mark.parametrize("text", ["...", "左膝", "{}", "</s> => | [YES]", "5", "\u200b"])
def test_odd_text_is_never_its_own_repair(corrector, text):
    for candidates in corrector.candidates([(text, text, ()), ("Left knee.", text, ())]):
        assert text not in candidates


def test_only_the_doubted_sentence_of_a_text_changes(corrector):
    source = "Aspirin was stopped because of bleeding. Metoprolol 25 mg was started."
    text = "Aspirin was stopped because of bleeding.\n\nMetoprolol 75 mg was started."
    assert corrector.correct(source, text) == text.replace("75", "25")


def test_no_means_that_nothing_is_decoded(corrector, monkeypatch):
    monkeypatch.setattr(CorrectionModel, "repairs", lambda *_: pytest.fail("decoded after [NO]"))
    text = "Aspirin was stopped because of bleeding."
    assert corrector.correct(text, text) == text
