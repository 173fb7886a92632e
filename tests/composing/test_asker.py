import pytest
from drafting import case_of

from chartcite.composing.asker import find_asker


@pytest.mark.parametrize(
    ("message", "role", "relation"),
    [
        ("Why was my dose changed?", "patient", ""),
        ("Dad came home on Friday. Why is he on oxygen?", "relative", "father"),
        ("I am writing for my husband about the scan.", "relative", "husband"),
        ("I'm his daughter. What did the scan show?", "relative", ""),
        ("My wife says I snore. What did my scan show?", "patient", ""),
        ("My brother had the same thing. Do I have it too? What did my scan show?", "patient", ""),
        ("Is he allowed to drive?", "unsure", ""),
    ],
)
def test_who_writes_about_a_male_patient(message, role, relation):
    assert find_asker(case_of("72M admitted with pneumonia.", message))[:2] == (role, relation)


def test_a_small_child_never_writes():
    assert find_asker(case_of("This 4-year-old girl has a rash.", "What is the rash?")).role == "relative"
