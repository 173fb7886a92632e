import datetime
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chartcite.clinical.layout.notes import sentence_spans, split_notes
from chartcite.clinical.layout.sentences import MAX_SENTENCE_CHARS
from chartcite.data.records import Note, Span

PROSE = [
    "She was admitted with three days of fever and flank pain, and a urine culture grew E. coli.",
    "Dr. Okafor started ceftriaxone, which was changed to cephalexin 500 mg q.i.d. on the third day.",
    "Her creatinine rose to 2.1 on admission and had returned to 1.0 by the time of discharge.",
    "She will see Urology in two weeks.",
]


def split(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Take metoprolol 12.5 mg b.i.d.", "Recheck in a week."],
        ["Take 1 tab p.o. b.i.d. with food."],
        ["Seen by Dr. J. Smith at 9 a.m. Monday."],
        ["Cultures grew E. coli and C. Diff was negative."],
        ["She is low in vitamin D.", "Supplements were started."],
        ["Echo showed mild MR.", "No effusion."],
        ["Ms. ___ saw [**Name (NI) J. Doe**] on [**2150-3-1**].", "___ will follow."],
        ["pt doing well.", "no fever.", "home tomorrow."],
        ["Pneumonia vs. atelectasis (seen on CT. Mild) was treated."],
        ["Diagnoses:", "1. Pneumonia.", "2. Diabetes type 2.", "3. Gout."],
        ["Plan:", "1) rest", "2) ice", "3) elevate"],
        ["Plan:", "- stop aspirin", "- start apixaban"],
        ["• Lungs clear", "• No edema"],
        ["Pain score: 1.", "Walking well."],
        ["# AKI: resolved", "# Gout: quiet"],
        ["CHIEF COMPLAINT", "Headache."],
        ["Drug: warfarin; Dose: 5 mg; Comment: Held. Restart Monday."],
    ],
)
def test_one_line_splits_where_its_sentences_end(sentences):
    assert split(" ".join(sentences)) == sentences


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [45, 60, 72, 100])
def test_hard_wraps_do_not_end_sentences(width, newline):
    text = newline.join(textwrap.wrap(" ".join(PROSE), width))
    assert [" ".join(sentence.split()) for sentence in split(text)] == PROSE


@pytest.mark.parametrize(
    "lines",
    [
        ["You are having loss of appetite and feel tired all day", "There is no chest pain", "Bowels are normal"],
        ["cough for three days, worse at night and on lying flat", "no fever", "chest clear", "review if worse"],
        ["Medications:", "Lisinopril 10 mg daily for high blood pressure", "metformin 500 mg"],
        ["Test: sodium; Result: 131; Flag: low", "Test: potassium; Result: 4.1; Flag: none"],
        ["Dear Mr. ___,", "You came in with chest pain."],
    ],
)
def test_one_statement_a_line_needs_no_full_stops(lines):
    assert split("\n".join(lines)) == lines


def test_ruled_lines_and_a_byte_order_mark_are_no_sentences():
    assert split("\ufeffStable.\n=======\n\n  Home today.  ") == ["Stable.", "Home today."]


def test_an_endless_run_is_cut_between_words():
    pieces = split("fever and cough " * 500)
    assert max(map(len, pieces)) <= MAX_SENTENCE_CHARS
    assert " ".join(pieces).split() == ["fever", "and", "cough"] * 500


def test_a_chart_is_numbered_oldest_first_around_given_ids():
    new = Note("new", "Better. Home.", date=datetime.date(2024, 2, 1))
    old = Note("old", "Fever. Cough.", date=datetime.date(2024, 1, 1), spans=(Span("2", 0, 13),))
    found = [(sentence.id, sentence.text, sentence.date) for sentence in split_notes([new, old])]
    assert found == [("2", "Fever. Cough.", old.date), ("1", "Better.", new.date), ("3", "Home.", new.date)]


PIECES = [*"\n\n\r .:;,#-•()?*\t\xa0", "FHx", "PLAN", "1.", "2)", "Dr.", "b.i.d.", "fever", "The", "[**", "**]", ". "]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join))
def test_sentences_are_exact_ordered_and_lose_no_word(text):
    sentences = split_notes([Note("n", text)])
    done = 0
    for sentence in sentences:
        assert done <= sentence.start < sentence.end
        assert text[sentence.start : sentence.end] == sentence.text == sentence.text.strip()
        assert sentence.heading in " ".join(text.split())
        done = sentence.end
    assert [c for sentence in sentences for c in sentence.text if c.isalnum()] == [c for c in text if c.isalnum()]


def test_a_value_wrapped_to_the_start_of_a_line_stays_with_its_statement():
    text = "The creatinine doubled by the fifth day with a trough\n"
    text += "24. The drug was changed, and the kidneys recovered over\nthe next week."
    assert split(text)[0].endswith("trough\n24.")
