import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chartcite.clinical.facts import changed_facts, extract_facts
from chartcite.clinical.glossary import load_glossary


@pytest.mark.parametrize(
    ("kind", "normal", "spellings"),
    [
        ("side", "right", ["R knee", "right knee", "on the right after a fall", "R"]),
        ("side", "both", ["b/l", "bilateral", "both knees"]),
        ("duration", "3 day", ["3d", "three days", "x3d", "for 3/7", "a 3-day course"]),
        ("duration", "2-3 week", ["2-3 wks", "two to three weeks", "between 2 and 3 weeks"]),
        ("duration", ">1 week", [">1 wk", "more than a week"]),
        ("duration", "1.5 hour", ["1.5h", "one and a half hours"]),
        ("frequency", "2/day", ["BID", "b.i.d.", "twice daily", "2x/day", "two times a day"]),
        ("frequency", "1/day", ["daily", "qd", "once a day", "every day"]),
        ("frequency", "every 4-6 hour", ["q4-6h", "every four to six hours"]),
        ("number", "2 mcg", ["2 µg", "2mcg", "two micrograms"]),
        ("number", ">=100.4", ["≥100.4", "at least 100.4", "100.4 or higher"]),
        ("number", "<=4000 mg", ["no more than 4,000 mg", "up to four thousand milligrams"]),
        ("number", "0.5 tablet", ["half a tablet", "1/2 tablet", ".5 tablets"]),
        ("number", "7/10", ["7/10", "7 out of 10", "seven out of ten"]),
        ("number", "2.1-1.4", ["2.1 -> 1.4", "from 2.1 to 1.4", "to 1.4 from 2.1"]),
        ("number", "25 %", ["25%", "twenty-five percent"]),
        ("number", "9 mg/dl", ["9 mg/dL", "nine milligrams per deciliter"]),
        ("number", "2", ["POD2", "the second day", "2nd"]),
        ("date", "3/7/2024", ["2024-03-07", "3/7/2024", "March 7, 2024", "7th of March 2024"]),
        ("date", "14:30", ["14:30", "2:30 pm"]),
        ("drug", "tacrolimus", ["tacro", "Prograf", "Tacrolimus"]),
        ("negation", "not", ["w/o", "without", "denies", "didn't", "neg for"]),
        ("doubt", "possible", ["?pneumonia", "c/f", "may be", "cannot be ruled out"]),
        ("condition", "as needed", ["prn", "if needed"]),
        ("change", "up", ["↑WBC", "rose", "increased"]),
        ("change", "same", ["unchanged", "no change"]),
        ("change", "stop", ["d/c abx", "stopped"]),
        ("person", "mother", ["Mom", "his mother's"]),
    ],
)
def test_spellings_share_one_normal_form(kind, normal, spellings):
    for text in spellings:
        assert extract_facts(text).normals() == {(kind, normal)}, text


@pytest.mark.parametrize(
    "text", ["Come right away.", "The wound was left open.", "Gram-negative rods", "2. Rest", "the one that hurts"]
)
def test_look_alikes_are_no_facts(text):
    assert not extract_facts(text).normals()


@pytest.mark.parametrize(
    ("text", "scope"),
    [
        ("No fever, chills or cough but has pain.", "fever, chills or cough"),
        ("No fever, tolerating diet.", "fever"),
        ("Healed w/o abx; home.", "abx"),
        ("Febrile, but cultures were negative.", "cultures were"),
        ("He is unlikely to need surgery.", "to need surgery"),
        ("If the rash spreads, call.", "the rash spreads"),
    ],
)
def test_a_cue_governs_its_clause_in_the_text_as_written(text, scope):
    [fact] = [fact for fact in extract_facts(text) if fact.scope]
    assert text[slice(*fact.scope)] == scope


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("2 µg", "2 g"),
        ("Hgb <7", "Hgb 7"),
        ("R frontal drain", "left frontal drain"),
        ("Warfarin was held.", "Warfarin was continued."),
        ("w/o infection", "because of infection"),
        ("likely viral", "viral"),
        ("Stop five days before surgery.", "Stop five days after surgery."),
        ("It rose from 9 to 18.", "It rose from 18 to 9."),
        ("L4 fracture", "L5 fracture"),
        ("No fever, has a cough.", "Has a fever and no cough."),
        ("No tear or bleeding.", "A tear but no bleeding."),
        ("right arm and left leg", "pain in the left arm and right leg"),
        ("20/20 on the right and 20/80 on the left", "20/20 on the left and 20/80 on the right"),
        ("aspirin 81 mg, atorvastatin 40 mg", "atorvastatin 81 mg, aspirin 40 mg"),
        ("Stop aspirin and continue warfarin.", "Continue aspirin. Warfarin was stopped."),
    ],
)
def test_a_changed_fact_is_noticed(before, after):
    assert changed_facts(before, after)
    assert changed_facts(after, before)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "Lasix 40mg BID x3d for R leg edema",
            "For swelling of the right leg, take furosemide 40 mg twice daily for three days.",
        ),
        ("Stop aspirin, continue warfarin.", "Warfarin is continued and aspirin was discontinued."),
        ("Cultures neg.", "The cultures were negative."),
        ("aspirin and warfarin", "warfarin and aspirin"),
    ],
)
def test_a_faithful_rewording_changes_nothing(before, after):
    assert not changed_facts(before, after)


def test_changes_name_the_words_as_written():
    changes = changed_facts("Take 5mg BID", "Take 5 mg once a day")
    assert ([fact.words for fact in changes.lost], [fact.words for fact in changes.added]) == (["BID"], ["once a day"])


WORDS = [
    "w/o",
    "no",
    "pain",
    "R knee",
    "x3d",
    "q6h",
    "Hgb <7",
    "2 µg",
    "Lasix",
    "held",
    "if",
    "c/f",
    "3/7",
    "↑WBC",
    "POD2",
]
NOISE = [*" .,:/-<~?%()\n", "1", "20", "one", "half", "to", "of", "a", "May", "hundred", "k", "ſ", "İ", "٣", "²"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=8).map(", ".join))
def test_expansion_keeps_every_fact(text):
    assert not changed_facts(text, load_glossary().expand(text))


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(WORDS + NOISE) | st.text(max_size=2), max_size=15), st.sampled_from(["", " "]))
def test_spans_point_into_the_text_as_written(pieces, joint):
    text = joint.join(pieces)
    for fact in extract_facts(text):
        assert fact.words and text[fact.start : fact.end] == fact.words
        assert fact.scope is None or 0 <= fact.scope[0] <= fact.scope[1] <= len(text)


def test_a_fact_may_be_wrapped_over_lines():
    facts = extract_facts("On March\r\n7 take twenty\n  five mg")
    assert [(fact.words, fact.normal) for fact in facts] == [("March\r\n7", "3/7"), ("twenty\n  five mg", "25 mg")]
