import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chartcite.clinical.layout.notes import split_notes
from chartcite.data.records import Note, Span


def read(text):
    """What each statement says, after its lead-in; or why it is withheld."""
    return [
        f"({one.withheld})" if one.withheld else f"{one.heading} > " * (one.section == "lead-in") + one.statement
        for one in split_notes([Note("n", text)])
        if not one.is_heading and one.withheld != "furniture"
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fever: ☐ Yes ☒ No    Cough: ☒ Yes ☐ No", ["Fever: no; Cough: yes"]),
        ("Diabetes  Yes [ ]  No [x]\nAsthma  Yes [x]  No [ ]", ["Diabetes: no", "Asthma: yes"]),
        ("☒ Yes ☐ No  Diabetes\n☐ Yes ☒ No  Stroke", ["Diabetes: yes", "Stroke: no"]),
        ("Diet: ( ) Regular (x) Clear liquids ( ) NPO", ["Diet: Clear liquids"]),
        ("On blood thinners?\n[ ] Yes\n[x] No", ["On blood thinners: no"]),
        ("_X_ Continue aspirin\n___ Stop aspirin", ["Continue aspirin", "(unticked)"]),
        ("___ was seen by Dr. ___ today.", ["___ was seen by Dr. ___ today."]),
        (
            "[ ] You may drive\n    after a day\n[x] No driving for\n    two weeks",
            ["(unticked)", "No driving for two weeks"],
        ),
        ("X  Knee films\n   MRI knee\nX  Brace", ["Knee films", "(unticked)", "Brace"]),
        ("[_]\nChange it daily.\n[X]\nLeave it on.", ["(unticked)", "Leave it on."]),
        ("Unchecked  Take it\nChecked  Hold it", ["(unticked)", "Hold it"]),
        ("Transitional issues:\n[ ] BMP in 5 days", ["BMP in 5 days"]),
        ("Instructions:\n[ ] Stop warfarin", ["(unticked)"]),
    ],
)
def test_only_what_is_ticked_holds(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Diabetes Y / N\nSmoker ... N\nAsthma: Y\nStroke? no",
            ["(unclear)", "Smoker: no", "Asthma: yes", "Stroke: no"],
        ),
        ("Potassium\n6.1\nSodium\n140", ["Potassium: 6.1", "Sodium: 140"]),
        ("No\nStroke\nYes\nDiabetes", ["(unclear)"] * 3),
        ("HIV Ab\nResult: Reactive\nRange: Nonreactive", ["HIV Ab; Result: Reactive; Range: Nonreactive"]),
        ("sertraline 50 mg tablet\nTake 1 tablet daily", ["sertraline 50 mg tablet; Directions: Take 1 tablet daily"]),
    ],
)
def test_an_answer_stays_with_its_question(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Problem     Yes   No\nDiabetes          X\nAsthma      X", ["Problem: Diabetes; No", "Problem: Asthma; Yes"]),
        ("| Drug | Dose | Action |\n|---|---|---|\n| Aspirin |  | STOP |", ["Drug: Aspirin; Action: STOP"]),
        (
            "        01/05   02/10\nINR     4.8     2.3\nHgb             11.2",
            ["INR; 01/05: 4.8; 02/10: 2.3", "Hgb; 02/10: 11.2"],
        ),
        ("Test\tResult\tFlag\tRange\nT4\t0.9\t\t0.8-1.8", ["Test: T4; Result: 0.9; Range: 0.8-1.8"]),
        ("DO            DON'T\nWalk daily    Drive", ["DO: Walk daily; DON'T: Drive"]),
        (
            "Drug       Dose   Instructions\nWarfarin   5 mg   Do not take until\n                  your next INR",
            ["Drug: Warfarin; Dose: 5 mg; Instructions: Do not take until your next INR"],
        ),
        ("Drug,Start,End\nTerbinafine,01/05/26,03/30/26", ["Drug: Terbinafine; Start: 01/05/26; End: 03/30/26"]),
        ("Test  Range   3/10\nA1c x 4 - 5   6.8", ["Test: A1c x; Range: 4 - 5; 3/10: 6.8"]),
        ("Seizures: N    Diabetes: Y", ["Seizures: no; Diabetes: yes"]),
        ("Potassium 6.1 4.2", ["(unclear)"]),
        ("Drug | AM | PM\nLasix 40 mg | 1", ["(unclear)"]),
        ("She is well.  No fever.\nHe is too.  No cough.", ["She is well.", "No fever.", "He is too.", "No cough."]),
    ],
)
def test_a_value_stays_under_its_column(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ROS: -fever -chills +cough", ["ROS: negative for fever, negative for chills, positive for cough"]),
        ("(-) chest pain (+) cough", ["negative for chest pain, positive for cough"]),
        ("Fever (-), rash (+).", ["Fever negative, rash positive."]),
        ("Nitrite +\nBlood -", ["Nitrite positive", "Blood negative"]),
        ("ER+ PR- HER2-.", ["ER positive PR negative HER2 negative."]),
        ("- cough\n- wheeze", ["cough", "wheeze"]),
        ("- Stop aspirin\n  + recheck Monday", ["(unclear)"] * 2),
        ("Prednisone 60 mg, + valacyclovir 1 g.", ["Prednisone 60 mg, + valacyclovir 1 g."]),
        ("Edema 2+, net -2 L.", ["Edema 2+, net -2 L."]),
    ],
)
def test_a_sign_is_a_finding_only_where_it_surely_is_one(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Avoid\n\nGrapefruit\n\nAlcohol\n\nTake simvastatin.",
            ["Avoid > Grapefruit", "Avoid > Alcohol", "Take simvastatin."],
        ),
        ("1. Do not:\n   a. drive\n   b. swim\n2. Take Tylenol.", ["Do not > drive", "Do not > swim", "Take Tylenol."]),
        ("Do not\nDrive\nSwim\nTake your pills twice a day.", ["Do not > Drive", "Do not > Swim", "(unclear)"]),
        ("Do NOT:\n- drive\n\nPage 1 of 2\n\n- swim\n\nRest.", ["Do NOT > drive", "Do NOT > swim", "Rest."]),
        (
            "He denies\nChest pain\nFever\nHe has a cough.",
            ["He denies > Chest pain", "He denies > Fever", "He has a cough."],
        ),
        (
            "Pertinent negatives\nfever\nPertinent positives\ncough",
            ["Pertinent negatives > fever", "Pertinent positives > cough"],
        ),
        ("Take it daily.\nMissed a pill?\nTake two.", ["Take it daily.", "Missed a pill > Take two."]),
        ("Fever resolved the following day.\nHome.", ["Fever resolved the following day.", "Home."]),
    ],
)
def test_a_lead_in_governs_its_items_and_nothing_else(text, expected):
    assert read(text) == expected


def test_a_list_of_stopped_drugs_ends_where_instructions_begin():
    note = "STOP taking:\nlisinopril 20 MG tablet\nInstructions from Dr. Lee\nInject Ozempic once a week."
    sections = {one.text.split()[0]: one.section for one in split_notes([Note("n", note)])}
    assert (sections["lisinopril"], sections["Inject"]) == ("discontinued drugs", "plan")


@pytest.mark.parametrize(
    "between",
    [
        "\n",
        "\n\n",
        "\r\n\r\n",
        "\n\nMercy Hospital\nSMITH, JO   MRN 12\nPage 2 of 3\n\n",
        "\n\f\nLAKESIDE ORTHOPAEDICS\n\n",
    ],
)
def test_a_sentence_is_read_across_any_break(between):
    assert read(f"The biopsy showed no{between}evidence of cancer. Return in May.") == [
        "The biopsy showed no evidence of cancer.",
        "Return in May.",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1.Aspirin 81 mg\n2.5 mg warfarin\n3.Metformin", ["Aspirin 81 mg", "5 mg warfarin", "Metformin"]),
        ("1.25 mg week one\n2.5 mg week two\n3.75 mg week three", ["(unclear)"] * 3),
        ("1. Aspirin\n2.5 mg warfarin\n3. Metformin", ["Aspirin", "(unclear)", "Metformin"]),
        ("1-Diverticulosis\n2-3 polyps\n3-Hemorrhoids", ["Diverticulosis", "3 polyps", "Hemorrhoids"]),
        ("1.Walk daily 2.10 lb limit", ["(unclear)"]),
        ("2.5 mg warfarin daily", ["2.5 mg warfarin daily"]),
        ("Take .5 mg daily.", ["Take 0.5 mg daily."]),
    ],
)
def test_a_list_number_is_parted_from_a_value_only_when_sure(text, expected):
    assert read(text) == expected


def test_struck_words_are_not_read():
    assert read("Glargine 2\u03360\u0336 10 units. <del>Start aspirin.</del>") == ["Glargine 10 units.", "(struck)"]


def test_given_spans_are_read_as_they_are_laid_out():
    note = Note("n", "[ ] Stop warfarin\n[x] Rest", spans=(Span("a", 0, 17), Span("b", 18, 26)))
    first, second = split_notes([note])
    assert (first.withheld, first.needs, second.statement) == ("unticked", ("b",), "Rest")


PIECES = [*"\n\n\n \t|:-+.?", "\n\n", "   ", "[ ]", "[x]", "☐", "Yes", "No", "Do not", "Test", "Result", "4.2", "03/01"]
PIECES += ["1.", "2.5 mg", "~~", "Page 1 of 2", "take", "the", "Aspirin", "X", "---", "\f", "the following", "#"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_layout_gives_exact_ordered_sentences_and_loses_no_word(text):
    sentences = split_notes([Note("n", text)])
    ids, done = {one.id for one in sentences}, 0
    for one in sentences:
        assert done <= one.start < one.end
        assert text[one.start : one.end] == one.text
        assert {*one.needs, one.heading_id or one.id} <= ids
        done = one.end
    assert [c for one in sentences for c in one.text if c.isalnum()] == [c for c in text if c.isalnum()]


@given(
    st.lists(
        st.tuples(st.booleans(), st.sampled_from(["aspirin", "warfarin", "insulin"])),
        min_size=1,
        unique_by=lambda box: box[1],
    ),
    st.sampled_from([("[x]", "[ ]"), ("☒", "☐"), ("(X)", "( )")]),
    st.sampled_from(["\n", "  ", "\n\n"]),
)
def test_no_unticked_label_is_ever_stated(boxes, marks, gap):
    said = " ".join(read(gap.join(f"{marks[not ticked]} Stop {drug}" for ticked, drug in boxes)))
    assert [drug in said for _, drug in boxes] == [ticked for ticked, _ in boxes]
