import datetime
from dataclasses import replace

from chartcite.components.chart_timeline import ChartTimeline
from chartcite.components.sentence_splitter import SentenceSplitter
from chartcite.data.records import Case, Evidence, Message, Note

START = "Start lisinopril 10 mg daily."


def revised(message, *texts, essential, supplementary=()):
    """The timeline's verdict on monthly notes, given a ranker's by sentence id."""
    notes = tuple(Note(f"n{at}", text, date=datetime.date(2026, at, 1)) for at, text in enumerate(texts, 1))
    [case] = SentenceSplitter().process([Case(Message("m", message), notes)])
    labels = dict.fromkeys(essential, "essential") | dict.fromkeys(supplementary, "supplementary")
    evidence = tuple(Evidence(item, labels[item.id], 0.9) for item in case.sentences if item.id in labels)
    [case] = ChartTimeline().process([replace(case, evidence=evidence)])
    return [item.sentence.id for item in case.essential], case.flags


def test_a_later_change_overrides_the_dose_for_a_question_about_now():
    ids, flags = revised("How much lisinopril do I take?", START, "Zestril was stopped for cough.", essential="1")
    assert ids == ["2"]
    assert flags == ("later_mention: lisinopril is changed in the note of 2026-02-01",)


def test_a_question_about_the_past_keeps_the_earlier_note_and_is_flagged():
    ids, flags = revised("What dose was I started on?", START, "Increase lisinopril to 20 mg.", essential="1")
    assert ids == ["1"]
    assert flags[0].startswith("later_mention")


def test_a_later_mention_with_no_change_leaves_the_order():
    assert revised("How much lisinopril do I take?", START, "Tolerating lisinopril well.", essential="1") == (["1"], ())


def test_a_stale_line_copied_past_a_change_does_not_hide_it():
    ids, _ = revised("Do I still take lisinopril?", START, "Lisinopril discontinued.", START, essential="3")
    assert "2" in ids


def test_a_copied_forward_sentence_is_cited_once():
    assert revised("Do I have asthma?", "1. Mild asthma.", "2. Mild  asthma", "Mild asthma.", essential="123") == (
        ["3"],
        (),
    )


def test_a_relatives_history_is_not_the_patients():
    note = "Father had a thickened heart muscle. ECG is normal."
    assert revised("Is my heart thick?", note, essential="1", supplementary="2") == (["1", "2"], ("family_history",))
    assert revised("What runs in my family?", note, essential="1", supplementary="2") == (["1"], ())


def test_a_first_guess_gives_way_to_its_notes_conclusion():
    note = "Concern for appendicitis. CT done. Final diagnosis is a kidney stone."
    assert revised("Did I have appendicitis?", note, "Gout confirmed.", essential="1") == (["3"], ())


def test_a_lifted_allergy_is_flagged_but_not_drafted():
    ids, flags = revised("Can she eat eggs?", "Allergic to egg.", "Has outgrown it.", essential="1")
    assert (ids, flags) == (["1"], ("later_mention: Has outgrown it.",))


def test_an_old_order_to_continue_does_not_answer_why_a_drug_was_stopped():
    assert revised("Why was warfarin stopped?", "Continue warfarin 5 mg.", "Stop warfarin.", essential="12")[0] == ["2"]
    reason = "Warfarin causes nosebleeds."
    assert revised("Why was warfarin stopped?", reason, "Stop warfarin.", essential="12")[0] == ["1", "2"]
