from drafting import case_of

from chartcite.components.quote_writer import QuoteWriter
from chartcite.data.records import Note, Span


def quoted(note, essential):
    (case,) = QuoteWriter().process([case_of(note, essential=essential)])
    assert {sentence.check for sentence in case.draft} == {"quoted"}
    return [(sentence.text, sentence.continues) for sentence in case.draft]


def test_only_the_essential_sentences_are_copied():
    assert quoted("Cr 2.1 w/ oliguria. Lungs clear.", ["Cr"]) == [("Cr 2.1 w/ oliguria.", False)]


def test_a_quotation_keeps_a_heading_that_changes_its_meaning():
    note = "Discontinued:\n- aspirin\n- warfarin 5 mg"
    assert quoted(note, ["warfarin"]) == [("Discontinued:", False), ("warfarin 5 mg", True)]


def test_list_numbers_are_not_quoted():
    note = Note("n1", "PLAN: 1. Rest at home.\n2. Take 2.5 mg.", spans=(Span("1", 0, 22), Span("2", 23, 38)))
    assert quoted([note], ["Rest", "Take"]) == [
        ("PLAN:", False),
        ("Rest at home.", True),
        ("Take 2.5 mg.", False),
    ]


def test_a_quotation_keeps_its_qualifier():
    assert quoted("May drive. However, not at night.", ["drive"]) == [
        ("May drive.", False),
        ("However, not at night.", True),
    ]
