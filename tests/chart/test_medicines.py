import random

import pytest

LIST = "Current medications:\n- lisinopril 20 mg daily\n- levothyroxine 75 mcg daily\n- metformin 1000 mg twice daily"


@pytest.mark.parametrize(
    ("words", "drug", "status"),
    [
        ("D/c lisinopril, start losartan 50 mg daily.", "lisinopril", "stopped"),
        ("D/c lisinopril, start losartan 50 mg daily.", "losartan", "taking"),
        ("Zestril was stopped for cough.", "lisinopril", "stopped"),
        ("Stop the ACE inhibitor.", "lisinopril", "stopped"),
        ("Cough is from lisinopril. Stop it.", "lisinopril", "stopped"),
        ("TSH high, increase levo to 88 mcg.", "levothyroxine", "changed"),
        ("Hold metformin until the scan is done.", "metformin", "held"),
        ("Angioedema from lisinopril.", "lisinopril", "reaction"),
        ("Do not stop lisinopril.", "lisinopril", "taking"),
        ("If the cough goes on, stop lisinopril.", "lisinopril", "taking"),
        ("Her mother had to stop lisinopril.", "lisinopril", "taking"),
        ("[ ] Stop lisinopril\n[x] No change", "lisinopril", "taking"),
    ],
)
def test_what_a_later_note_does_to_a_listed_drug(state, words, drug, status):
    assert state(LIST, words).medicines[drug].status == status


def test_an_explicit_change_beats_any_number_of_lists_copied_around_it(state):
    rng = random.Random(0)
    for _ in range(10):
        notes = [LIST] * rng.randint(2, 5)
        notes.insert(rng.randint(1, len(notes) - 1), "Cut metformin to 500 mg twice daily.")
        medicine = state(*notes).medicines["metformin"]
        assert (medicine.settled_by.amounts, len(medicine.outdated)) == ({"500"}, len(notes) - 1)


def test_a_copied_dose_gives_way_to_the_change(settled):
    notes = [LIST, ("Telephone Encounter", "Cut metformin to 500 mg twice daily."), LIST]
    text, flags, _ = settled("How much metformin do I take?", notes, ["metformin 1000"])
    assert (text, set(flags)) == ("Cut metformin to 500 mg twice daily.", {"later_mention"})


def test_a_list_on_one_line_is_not_cited_if_one_of_its_drugs_is_stale(settled):
    notes = [
        "Start sertraline 50 mg daily.",
        "Increase sertraline to 100 mg.",
        "Med list: sertraline 50 mg; aspirin 81 mg",
    ]
    assert settled("What is my sertraline dose?", notes, ["Med list"])[0] == "Increase sertraline to 100 mg."


def test_a_dose_that_cannot_be_settled_is_not_drafted(settled):
    notes = [LIST, "Increase lisinopril to 40 mg daily.", "Current medications:\n- lisinopril 5 mg daily"]
    text, flags, case = settled("What is my lisinopril dose?", notes, ["40 mg"])
    assert (text, flags.count("conflict"), case.status) == ("", 2, "no_evidence")
    assert len(case.evidence) == 2


def test_old_advice_on_a_stopped_drug_leaves_the_draft(settled):
    notes = [
        "Bactrim DS 1 tab BID x 3 days. Do not stop taking them because you feel better.",
        ("Result", "Resistant to current abx. Stop it and switch to Macrobid 100 mg BID."),
    ]
    text, _, _ = settled("Should I keep taking the Bactrim?", notes, ["Bactrim", "Do not stop"])
    assert "Stop it and switch" in text
    assert "Do not stop" not in text
    assert "1 tab" not in text


def test_what_am_i_taking_gets_each_current_drug_once(settled):
    text, _, _ = settled("What medications am I taking?", [LIST, LIST, "Stop lisinopril."], ["lisinopril 20"])
    assert (text.count("levothyroxine"), text.count("metformin"), text.count("lisinopril")) == (1, 1, 0)


def test_a_plain_refill_gets_the_drugs_state_and_no_draft(settled):
    _, flags, case = settled("Please refill my metformin.", [LIST], ["metformin"], "refill")
    assert (case.status, flags) == ("no_question", ["drug_state"])


def test_a_refill_of_a_stopped_drug_gets_a_draft_with_its_successor(settled):
    notes = [LIST, "Stop lisinopril for cough. Start losartan 50 mg daily."]
    text, _, case = settled("Please refill my lisinopril.", notes, topic="refill")
    assert (case.status, text) == (None, notes[1])


def test_a_hold_for_a_few_doses_is_over_weeks_later(state):
    notes = ["Start warfarin 5 mg daily.", "Hold warfarin tonight and tomorrow."]
    assert state(*notes).medicines["warfarin"].status == "held"
    assert state(*notes, "Well.", "Well.", "INR 2.5.").medicines["warfarin"].status == "taking"
