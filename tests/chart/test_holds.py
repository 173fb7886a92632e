import pytest

from chartcite.components.sentence_splitter import SentenceSplitter
from chartcite.data.records import Case, Message, Note

VISIT = "Irregular mole on the back. Shave biopsy was done. Start cetirizine 10 mg daily for hay fever."
PATHOLOGY = ("Pathology", "DIAGNOSIS: Invasive melanoma, 1.2 mm.")


@pytest.mark.parametrize("cited", [["melanoma"], ["Shave biopsy"], []])
def test_a_serious_finding_that_nobody_has_told_is_held_whatever_the_ranker_found(settled, cited):
    assert "hold" in settled("Any word on the mole?", [VISIT, PATHOLOGY], cited, "result")[1]


@pytest.mark.parametrize(
    ("later", "is_held"),
    [
        ("Called her and explained the biopsy result. She understands.", False),
        ("Left a voicemail to discuss the biopsy result.", True),
        ("Will tell her the biopsy result on Friday.", True),
    ],
)
def test_only_telling_the_patient_lifts_a_hold(settled, later, is_held):
    notes = [VISIT, PATHOLOGY, ("Telephone Encounter", later)]
    assert ("hold" in settled("What did the biopsy show?", notes, ["melanoma"], "result")[1]) == is_held


@pytest.mark.parametrize("finding", ["Benign nevus. No melanoma.", "Negative for malignancy."])
def test_a_denied_finding_is_not_held(settled, finding):
    notes = [VISIT, ("Pathology", f"DIAGNOSIS: {finding}")]
    assert "hold" not in settled("What did the biopsy show?", notes, ["DIAGNOSIS"], "result")[1]


def test_another_question_is_answered_without_the_finding(settled):
    text, flags, _ = settled("How much cetirizine do I take?", [VISIT, PATHOLOGY], ["cetirizine"], "medication")
    assert (flags, "melanoma" in text) == ([], False)


def test_any_result_that_must_not_be_sent_is_held(settled):
    notes = [("Imaging", "IMPRESSION: Small ventricle."), ("Call", "Do not give the scan result by message.")]
    assert "hold" in settled("What did the scan show?", notes, ["ventricle"], "result")[1]


def test_a_side_finding_stays_out_of_the_draft_and_is_flagged(settled):
    notes = [
        ("Imaging", "MRI spine\nIMPRESSION:\n1. Disc extrusion.\n2. Incidental renal mass, suspicious for carcinoma.")
    ]
    text, flags, _ = settled("What did my back MRI show?", notes, ["Disc"], "result")
    assert ("Disc" in text, "renal" in text, flags) == (True, False, ["untold_finding"])
    assert "hold" in settled("Is something wrong with my kidney?", notes, ["Disc"], "result")[1]


def withheld(text, kind=None, **settings):
    [case] = SentenceSplitter(**settings).process([Case(Message("m", "?"), (Note("n", text, type=kind),))])
    return case.sentences[-1].withheld


@pytest.mark.parametrize(
    "line",
    ["Electronically signed by Ann Lee, MD", "LOS 99214", "Front desk: do not book her with me.", "Routed to PCP."],
)
def test_words_for_staff_are_withheld(line):
    assert withheld(line) == "for_staff"


def test_a_site_names_its_own_restricted_notes():
    assert withheld("Sleep is poor.", "Psychotherapy Note") == "restricted"
    assert withheld("Sleep is poor.", "Internal Medicine Visit") is None
    assert withheld("Sleep is poor.", "Social Work Note", restricted_notes=["social work"]) == "restricted"


@pytest.mark.parametrize("banner", ["SENSITIVE - not for proxy access", "*** Do not release to parent or proxy ***"])
def test_a_banner_restricts_a_note_of_any_type(banner):
    assert withheld(f"{banner}\nShe was treated for chlamydia.", "Progress Note") == "restricted"


@pytest.mark.parametrize("line", ["Sensitive teeth since June.", "Private and confidential", "CONFIDENTIAL"])
def test_a_finding_or_a_routine_stamp_is_no_banner(line):
    assert withheld(f"{line}\nUse a soft brush.") is None


def test_a_wish_for_news_that_only_a_restricted_note_could_meet_is_held(settled):
    notes = [VISIT, ("Confidential", "Came alone for testing.")]
    asked, other = (settled(text, notes, (), "result")[2] for text in ("What were the results?", "Is parking free?"))
    assert [item.sentence.withheld for item in asked.essential] == ["restricted"]
    assert not other.essential


@pytest.mark.parametrize("line", ["If forgotten, do not give it after noon.", "She has not told her employer."])
def test_words_that_forbid_no_news_hold_nothing(settled, line):
    assert settled("When do I give it?", [f"Start methylphenidate. {line}"], [line], "medication")[1] == []


def test_a_banner_within_a_note_restricts_the_rest_of_it():
    text = f"{'Growth is normal. ' * 20}\n\nCONFIDENTIAL ADOLESCENT SECTION\nPregnancy test negative."
    [case] = SentenceSplitter().process([Case(Message("m", "?"), (Note("n", text),))])
    assert (case.sentences[0].withheld, case.sentences[-1].withheld) == (None, "restricted")


@pytest.mark.parametrize("line", ["Patient notified: No.", "The scheduler told her only that he would like a visit."])
def test_words_that_only_look_like_telling_lift_no_hold(settled, line):
    notes = [VISIT, ("Pathology", f"{PATHOLOGY[1]}\n{line}")]
    assert "hold" in settled("What did the biopsy show?", notes, ["melanoma"], "result")[1]


def test_a_sideways_question_that_nothing_answers_is_held_while_a_finding_is_untold(settled):
    assert "hold" in settled("Any reason not to book a long cruise?", [VISIT, PATHOLOGY], (), "visit")[1]
    assert "hold" not in settled("Thanks, all!", [VISIT, PATHOLOGY], (), "thanks")[1]
