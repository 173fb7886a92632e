REPORT = ("Lab Result", "Test | Result | Range\nHemoglobin A1c | 6.9 | 4.0-5.6\nSodium | 140 | 135-145")


def test_the_latest_value_stands_in_for_an_older_one_and_brings_its_comment(settled):
    notes = ["A1c up to 8.6.", REPORT, ("Result Note", "A1c at goal. Sodium is fine.")]
    text, _, _ = settled("What is my A1c?", notes, ["8.6"])
    assert text == "Hemoglobin A1c | 6.9 | 4.0-5.6 A1c at goal."


def test_tests_with_like_names_are_kept_apart(settled):
    assert settled("What is my hemoglobin?", ["Hemoglobin is 11.2.", REPORT], ["11.2"])[0] == "Hemoglobin is 11.2."


def test_a_value_that_the_message_asks_about_stays(settled):
    assert "8.6" in settled("Why is my A1c 8.6?", ["A1c up to 8.6.", REPORT], ["8.6"])[0]


def test_a_final_result_beats_a_preliminary_one(settled):
    notes = [("Lab Result", "Preliminary: cannot rule out Pseudomonas.\nFinal: no Pseudomonas isolated.")]
    assert settled("Do I have Pseudomonas?", notes, ["Pseudomonas"])[0] == "Final: no Pseudomonas isolated."


def test_a_finding_brings_its_reports_impression(settled):
    notes = [("Imaging", "FINDINGS: Small cyst in the liver.\nIMPRESSION: Gallstones. No obstruction.")]
    assert "Gallstones. No obstruction." in settled("What did my scan show?", notes, ["cyst"])[0]


def test_a_laboratorys_legend_is_not_the_patients_result(settled):
    notes = [("Lab Result", "Vitamin D is 34 ng/mL.\nDeficiency: <20 ng/mL")]
    assert settled("Is my vitamin D low?", notes, ["ng/mL"])[0] == "Vitamin D is 34 ng/mL."


def test_a_plan_that_was_replaced_is_not_told_as_still_to_come(settled):
    notes = ["A defibrillator might be needed.", "She does not need a defibrillator."]
    assert settled("Is she getting a defibrillator?", notes, ["defibrillator"])[0] == notes[1]


def test_my_last_visit_is_the_last_one(settled):
    notes = ["Plan: rest the knee.", "Plan: start physical therapy.", ("Telephone Encounter", "Form faxed.")]
    assert settled("What did we decide at my last visit?", notes, ["rest the knee"])[0] == notes[1]


def test_a_recorded_reaction_beats_a_templates_no_known_allergies(settled):
    notes = ["Hives on day 3. Stop amoxicillin, added to allergy list.", "Allergies: No Known Allergies"]
    text, _, _ = settled("Does he have any drug allergies?", notes, ["No Known"])
    assert text == "Stop amoxicillin, added to allergy list."


def test_a_question_about_any_allergies_gets_them_all(settled):
    notes = ["Allergies: aspirin", "Allergies: latex", "Knee is better."]
    assert settled("Do I have any allergies?", notes, ["aspirin"])[0] == "Allergies: aspirin Allergies: latex"


def test_a_lifted_allergy_beats_a_list_that_still_has_it(settled):
    notes = ["Allergies: amoxicillin (rash)", "He is not allergic to amoxicillin.", "Allergies: amoxicillin (rash)"]
    assert settled("Is he allergic to amoxicillin?", notes, ["(rash)"])[0] == notes[1]


def test_a_first_guess_gives_way_to_the_same_notes_conclusion(settled):
    note = "Firm area, rule out papilloma. No papilloma is identified."
    assert settled("Did I have a papilloma?", ["Well.", note], ["papilloma"])[0] == "No papilloma is identified."
    assert settled("Did I have a papilloma?", [note], ["papilloma"])[0] == note


def test_a_relatives_illness_is_left_out_beside_the_patients_own_answer(settled):
    notes = ["Her father has factor V Leiden.\n\nThe patient does not carry factor V Leiden."]
    assert "father" not in settled("Do I have the Leiden gene?", notes, ["Leiden"])[0]
    assert "father" in settled("Does Leiden run in my family?", notes, ["Leiden"])[0]
