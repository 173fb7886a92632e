import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.parsing import Parsed
from chartcite.gate.exact import exact_findings
from chartcite.gate.support import Source


def findings(evidence, claim):
    glossary = load_glossary()
    return exact_findings(Parsed(claim, glossary), Source.of(evidence, glossary).sentences)


def named(evidence, claim, decisive=True):
    return [
        (item.kind, claim[item.start : item.end]) for item in findings(evidence, claim) if item.decisive == decisive
    ]


@pytest.mark.parametrize(
    ("evidence", "claim", "kind", "words"),
    [
        ("Metoprolol 25 mg BID.", "She takes metoprolol 50 mg twice daily.", "number", "50 mg"),
        ("Levothyroxine 50 mcg daily.", "She takes levothyroxine 50 mg daily.", "number", "50 mg"),
        ("Metoprolol 25 mg BID.", "She takes metoprolol 25 mg once daily.", "frequency", "once daily"),
        ("Call if Hgb <7.", "Call if the hemoglobin is above 7.", "number", "above 7"),
        ("Cr 2.1 -> 1.3.", "Creatinine went from 1.3 to 2.1.", "number", "1.3 to 2.1"),
        ("Murmur 2/6, gone by 6 mo.", "The murmur goes by six years.", "duration", "six years"),
        ("Seen on March 3.", "She was seen on March 8.", "date", "March 8"),
        ("It takes months to work.", "It takes days to work.", "time", "days"),
        ("Triple the dose for fever.", "Double the dose for a fever.", "number", "Double"),
        ("R knee is swollen.", "Her left knee is swollen.", "side", "left"),
        ("Knee is swollen.", "Her left knee is swollen.", "side", "left"),
        ("Stone in the proximal ureter.", "The stone is in the distal ureter.", "side", "distal"),
        ("Started Eliquis.", "She started warfarin.", "drug", "warfarin"),
        ("Aspirin held.", "Aspirin was continued.", "direction", "continued"),
        ("Husband saw the seizure.", "Her mother saw the seizure.", "person", "mother"),
        ("Fracture of T7.", "T9 is fractured.", "code", "T9"),
    ],
)
def test_a_changed_fact_is_named(evidence, claim, kind, words):
    assert named(evidence, claim) == [(kind, words)]


@pytest.mark.parametrize(
    ("evidence", "claim"),
    [
        ("Lasix 40 q12h x 14d.", "She takes furosemide 40 mg twice daily for two weeks."),
        ("Cefazolin 1 g.", "He had 1000 mg of cefazolin."),
        ("Cr 2.4 on arrival. Cr 1.3 at discharge.", "Creatinine fell from 2.4 to 1.3."),
        ("She had a seizure.", "She had one seizure."),
        ("Rest for the next month.", "He should rest for a month."),
        ("Metoprolol succinate was started.", "Metoprolol was started."),
        ("The stone was not treated.", "The stone was left because it was not to be treated."),
    ],
)
def test_the_same_fact_in_other_words_passes(evidence, claim):
    assert named(evidence, claim) == []


@pytest.mark.parametrize(
    ("evidence", "claim", "kind"),
    [
        ("CT shows no bleeding.", "CT shows bleeding.", "negation"),
        ("Possible pneumonia.", "He has pneumonia.", "doubt"),
        ("Numbness may last.", "The numbness will definitely last.", "certainty"),
        ("He has a cough.", "He has a cough and pancreatitis.", "term"),
    ],
)
def test_a_doubtful_change_counts_against_the_score(evidence, claim, kind):
    assert kind in dict(named(evidence, claim, decisive=False))


def test_a_value_of_something_else_gets_the_right_one_as_its_rival():
    [finding] = findings("Sodium 128, glucose 190.", "Her sodium was 190.")
    assert (finding.rival, finding.lead > 0) == ("Her sodium was 128.", True)


@pytest.mark.parametrize(
    ("number", "kind"), [("21", "calculated"), ("more than 10", "calculated"), ("57", "number"), ("over 50", "number")]
)
def test_a_number_that_follows_by_arithmetic_is_told_from_an_invented_one(number, kind):
    evidence = "Rash occurred in 12 women. Rash occurred in 9 men."
    assert named(evidence, f"Rash occurred in {number} people.") == [(kind, number)]


@given(st.integers(1, 999), st.integers(1, 999), st.sampled_from(["mg", "units", "days", "%"]))
def test_a_number_passes_only_if_it_is_the_same(given_value, claimed, unit):
    assert bool(named(f"It was {given_value} {unit}.", f"It was {claimed} {unit}.")) == (given_value != claimed)


WORDS = ["R", "left", "no", "5", "0", "mg", "to", "1/0", "BID", "q0h", "<", "half", "of", "-", ".", "may", "a", "day"]


@given(*[st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join)] * 2)
def test_every_finding_is_a_span_of_the_claim(evidence, claim):
    assert all(0 <= item.start < item.end <= len(claim) for item in findings(evidence, claim))
