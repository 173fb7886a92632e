import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartcite.augmentation.method import Passage
from chartcite.augmentation.passages import CasePassages
from chartcite.augmentation.swaps import GlossarySwaps, Typos
from chartcite.augmentation.umls import UmlsSynonyms
from chartcite.augmentation.wordnet import WordNetSynonyms
from chartcite.clinical.layout.notes import split_notes
from chartcite.data.records import Case, Message, Note
from chartcite.errors import ChartciteError


def wordings(method, text, **fields):
    return {method.reword_one(Passage(text, **fields), random.Random(seed)) for seed in range(30)}


def test_wordnet_swaps_everyday_words():
    assert "It is a big bruise." in wordings(WordNetSynonyms(), "It is a large bruise.")


def test_wordnet_leaves_clinical_senses_alone():
    text = "The stool culture, pupil examination and oral intake were stable at discharge, so prescribe it."
    assert wordings(WordNetSynonyms(), text) == {text}


def test_missing_wordnet_names_the_fix(tmp_path):
    with pytest.raises(ChartciteError, match="apt-get install wordnet-base"):
        WordNetSynonyms(tmp_path)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Give Lasix (2.5, then 5/day).", "Give furosemide (2.5, then 5/day)."),
        ("Bx was benign.", "Biopsy was benign."),
        ("Had nonsustained ventricular tachycardia.", "Had NSVT."),
    ],
)
def test_glossary_swaps_keep_the_rest_as_written(text, expected):
    assert expected in wordings(GlossarySwaps(), text)


def test_a_change_from_brand_to_generic_keeps_both_names():
    text = "Changed from Synthroid to levothyroxine."
    assert wordings(GlossarySwaps(), text) == {text}


def test_typos_touch_only_a_patients_everyday_words():
    text = "My friendly neighbor never took warfarin for seven days."
    typed = wordings(Typos(), text, by_patient=True)
    assert len(typed) > 1
    assert all(wording.endswith(" never took warfarin for seven days.") for wording in typed)
    assert wordings(Typos(), text) == {text}


def test_umls_uses_only_current_english_prose_names_of_unambiguous_terms(tmp_path):
    rows = [
        ("C1", "ENG", "Dyspnea", "N"),
        ("C1", "ENG", "Breathlessness", "N"),
        ("C1", "ENG", "Dyspnea NOS", "N"),
        ("C1", "ENG", "Breath, short", "N"),
        ("C1", "ENG", "Pursiness", "O"),
        ("C1", "GER", "Atemnot", "N"),
        ("C2", "ENG", "cold hands", "N"),
        ("C2", "ENG", "chilly hands", "N"),
        ("C3", "ENG", "Cold hands", "N"),
        ("C4", "ENG", "lead", "N"),
        ("C4", "ENG", "plumbum", "N"),
    ]
    lines = [f"{cui}|{language}|P|L1|PF|S1|Y|A1||||MADEUP|PT|1|{name}|0|{off}||\n" for cui, language, name, off in rows]
    (tmp_path / "MRCONSO.RRF").write_text("".join(lines))
    text = "Dyspnea and cold hands lead to rest."
    assert wordings(UmlsSynonyms(tmp_path, [text]), text) == {text, "Breathlessness and cold hands lead to rest."}


@pytest.mark.parametrize(("content", "message"), [("C1|T047|B2|Disease|AT1||\n", "line 1"), ("", "no English names")])
def test_another_file_than_mrconso_is_refused(content, message, tmp_path):
    (tmp_path / "MRSTY.RRF").write_text(content)
    with pytest.raises(ChartciteError, match=message):
        UmlsSynonyms(tmp_path / "MRSTY.RRF", [])


LINES = ["Plan:", "# Anemia: Hgb 7.1, transfused.", "- Stop aspirin. No fever.", "", "1. Walk daily", "Échographie ok."]


@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=8), st.text("abc", min_size=1))
def test_a_rebuilt_case_keeps_each_text_under_its_id(lines, added):
    case = Case(Message("m", "Hello.  Why?", clinician_question="Why so?"), (Note("n", "\n".join(lines)),))
    parts, before = CasePassages(case), split_notes(case.notes)
    same = parts.rebuilt("m", [passage.text for passage in parts.passages])
    assert (same.message, same.notes[0].text) == (case.message, case.notes[0].text)
    note = parts.rebuilt("v", [passage.text + added for passage in parts.passages]).notes[0]
    assert [(span.id, note.text[span.start : span.end]) for span in note.spans] == [
        (sentence.id, sentence.text + added * (not sentence.is_heading)) for sentence in before
    ]
