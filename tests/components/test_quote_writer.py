from drafting import case_of

from chartcite.components.quote_writer import QuoteWriter


def quoted(note, essential):
    (case,) = QuoteWriter().process([case_of(note, essential=essential)])
    assert {sentence.check for sentence in case.draft} == {"quoted"}
    return [(sentence.text, sentence.continues) for sentence in case.draft]


def test_only_the_essential_sentences_are_copied():
    assert quoted("Cr 2.1 w/ oliguria. Lungs clear.", ["Cr"]) == [("Cr 2.1 w/ oliguria.", False)]


def test_a_quotation_keeps_a_heading_that_changes_its_meaning():
    note = "Discontinued:\n- aspirin\n- warfarin 5 mg"
    assert quoted(note, ["warfarin"]) == [("Discontinued:", False), ("- warfarin 5 mg", True)]


def test_a_quotation_keeps_its_qualifier():
    assert quoted("May drive. However, not at night.", ["drive"]) == [
        ("May drive.", False),
        ("However, not at night.", True),
    ]
