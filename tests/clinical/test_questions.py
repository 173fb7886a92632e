import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartcite.clinical.questions import main_question, questions_in


@pytest.mark.parametrize(
    ("message", "questions"),
    [
        ("Thanks for everything. What a relief. When I got home I slept.", []),
        ("Hi, how are you? I saw Dr. Roy. Is 2.5 mg enough?? Can you help?", ["Is 2.5 mg enough??"]),
        ("knee hurts again. can i take ibuprofen", ["can i take ibuprofen"]),
        ("I would like to know the scan result.", ["I would like to know the scan result."]),
        ("Two things:\n1. Why the drain?\n2. When is\nit out?", ["Why the drain?", "When is it out?"]),
        ("They gave me a pill, which is blue.", []),
    ],
)
def test_questions_are_found_with_or_without_a_question_mark(message, questions):
    assert questions_in(message) == questions


@pytest.mark.parametrize(
    ("message", "question"),
    [
        ("It was a long week. So why did they really stop my aspirin? Thanks!", "Why did they stop my aspirin?"),
        ("Why the drain? When does it come out?", "Why the drain, and when does it come out?"),
        ("I lost the leaflet, can I drive on these pills", "Can I drive on these pills?"),
        ("Could you please tell me what the biopsy showed.", "What the biopsy showed?"),
        (
            "Why did they keep my mother on the breathing machine overnight when the surgeon said it all went well?",
            "Why did they keep my mother on the breathing machine overnight?",
        ),
        ("Hello. The rash has spread to both arms. Thanks.", "The rash has spread to both arms."),
        ("???", ""),
    ],
)
def test_the_main_question_is_taken_from_the_message(message, question):
    assert main_question(message) == question


@given(
    st.lists(
        st.sampled_from(["why", "is", "it", "so", "really", "not", "drain?", "pain,", "ok.", "\n", "?"]), max_size=60
    )
)
def test_the_main_question_is_short_and_in_the_patients_words(words):
    question = main_question(" ".join(words))
    assert len(question.split()) <= 15
    assert set(re.findall(r"\w+", question.lower())) <= {"and", *re.findall(r"\w+", " ".join(words))}
