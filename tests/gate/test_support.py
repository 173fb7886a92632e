from hypothesis import given
from hypothesis import strategies as st

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.parsing import Parsed
from chartcite.gate.support import Source, pieces

FILLER = " ".join(f"Visitor number {number} brought flowers." for number in range(200))


def chosen(source, claim):
    glossary = load_glossary()
    return [sentence.text for sentence in Source.of(source, glossary).evidence_for(Parsed(claim, glossary))]


def test_a_claim_gets_each_sentence_that_it_draws_on_and_no_other():
    source = f"{FILLER} Warfarin was stopped. {FILLER} The ulcer has healed. {FILLER}"
    assert chosen(source, "Coumadin was stopped and the ulcer healed.") == [
        "Warfarin was stopped.",
        "The ulcer has healed.",
    ]


def test_a_sentence_brings_the_one_that_qualifies_it():
    source = f"{FILLER} He may drive. However, not at night. {FILLER}"
    assert chosen(source, "He may drive.") == ["He may drive.", "However, not at night."]


def test_a_row_brings_its_heading_and_the_rows_beside_it():
    source = [FILLER, "Group 2:", "Survival", "Median: 14 months", FILLER]
    assert chosen(source, "Survival in that group was long.") == ["Group 2:", "Survival", "Median: 14 months"]


@given(st.text("ab1 .", max_size=200), st.integers(1, 20))
def test_pieces_hold_the_whole_text(text, longest):
    assert "".join(text[start:end] for start, end in pieces(text, longest)) == text


def test_a_stray_word_in_another_document_is_not_evidence():
    source = [FILLER, "Her hip was replaced because of arthritis.", "The infection cleared. He went home.", FILLER]
    assert chosen(source, "Her hip was replaced because of infection.") == [
        "Her hip was replaced because of arthritis."
    ]


def test_a_wrong_number_does_not_fetch_a_sentence_that_has_it():
    source = f"Ribs hurt for six weeks. {FILLER} The cast stays on for four weeks. {FILLER}"
    assert chosen(source, "The cast stays on for six weeks.") == ["The cast stays on for four weeks."]


def test_prose_does_not_bring_a_nearby_row_or_the_heading_of_an_earlier_section():
    source = f"{FILLER}\nLeft knee:\nIt is sore. It clicks. It locks.\nPlan: The wrist is splinted. {FILLER}"
    assert chosen(source, "The wrist is splinted.") == ["Plan: The wrist is splinted."]


def test_a_short_passage_is_read_whole_as_it_would_be_alone():
    passage = ["He fell.", "It was icy.", "Help came late.", "The wrist is broken."]
    assert chosen([FILLER, " ".join(passage), FILLER], "The wrist is broken.") == passage
