import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartcite.clinical.threads import new_words, quoted_spans

WARNING = "Please stop Aleve. If you have chest pain or trouble breathing call 911. Do you need a new prescription?"
HEADERS = [
    "Dr. Chen said:\n",
    "==== Earlier in this conversation ====\n",
    "Dr. Osei (Cardiology) 5 days ago\n",
    "This is an automated reply. ",
    "On Tue, Dec 15, 2026 at 4:02 PM Dana Ortiz <dana@example.org> wrote:\n",
    "On 12/15/26, Dr. Lee wrote: ",
    "On Tuesday, the nurse at Lakeside Family Medicine\n<nurse@example.org> wrote:\n\n",
    "----- Message -----\nFrom: Dana Ortiz RN\nSent: 12/16/2026\nTo: Walter Brandt\nSubject: labs\n\n",
    "-----Original Message-----\r\nFrom: Clinic\r\nSent: Monday\r\nSubject: RE: knee\r\n\r\nHi Walter,\r\n\r\n",
    "From: Dana Ortiz\nSent: Wednesday, December 16, 2026 9:14 AM\nTo: Walter\n",
    "From: Dana Ortiz Sent: 12/16/2026 To: Walter Brandt Subject: labs ",
    "Previous messages:\n",
    "Dana Ortiz, RN - 12/16/2026 9:14 AM\n",
    "[12/16/2026 9:14 AM] Nurse Dana: ",
    "Message from Dr. Lee sent at 12/16/2026 9:14 AM\n",
    "Dr. Lee wrote:\n",
    "> ",
    ">> ",
]


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize(
    ("above", "below"),
    [("Thanks, got it.", ""), ("", "Lips are blue and swollen."), ("Hello again.", "I took all my pills.")],
)
def test_new_words_stand_above_or_below_a_quotation(header, above, below):
    assert new_words(f"{above}\n\n{header}{WARNING}\n\n{below}") == f"{above}\n{below}".strip()


def test_new_words_stand_between_quotations():
    message = "On 3 May Dana wrote:\n> Any fever?\nNone.\n> Any bleeding?\nSoaking a pad an hour."
    assert new_words(message) == "None.\nSoaking a pad an hour."


def test_the_writers_voice_ends_a_quotation_whose_lines_were_run_together():
    assert new_words(f"Hi. On 12/15/26 Dana wrote: {WARNING} My chest hurts.") == "Hi.\nMy chest hurts."


def test_the_writers_own_earlier_message_is_quoted_too():
    thread = f"On 4 May Dana wrote:\n{WARNING}\n\nOn 3 May Walter wrote:\nHelp. I fainted and my chest hurts."
    assert new_words(f"All well since the stent.\n\n{thread}") == "All well since the stent."


def test_a_warning_in_quotation_marks_is_left_out():
    message = "The nurse said “call 911 if you have chest pain”, understood. Can I drive?"
    assert new_words(message) == "The nurse said\n, understood. Can I drive?"


@pytest.mark.parametrize(
    "message",
    [
        "> I took all the pills\n> goodbye",
        "From: Mom\nSent: today\n\nI fell and cannot get up.\n\nSent from my iPhone",
        "From my dad.\n---------- Forwarded message ---------\nFrom: Al\nDate: 3 May\n\nMy arm is numb.",
        "Still waiting for a call.\n\nOn 3 May Walter wrote:\n> My chest hurts.",
        f"I have both of those.\n\n> {WARNING}",
        "My meter says\n> 400 and I keep vomiting",
        "On Monday the nurse said it was nothing. From then on it got worse.",
        'He said "I want to die and I have the pills here" an hour ago.',
        'The sheet says "call if the fever is above 100.4" and hers is 103.',
        "Dr. Lee saw me on 12/16 for my cough:\nnow there is blood in it",
    ],
)
def test_what_is_no_earlier_reply_or_is_leant_on_is_read_whole(message):
    assert new_words(message) == message


@given(st.lists(st.sampled_from([*HEADERS, WARNING, "\n", "\n\n", "I fell. ", '"', " "]), max_size=12).map("".join))
def test_spans_are_in_order_and_apart_and_some_words_are_always_left(message):
    edges = [0, *(edge for span in quoted_spans(message) for edge in span), len(message)]
    assert edges == sorted(edges)
    assert bool(new_words(message).strip()) == bool(message.strip())
