from dataclasses import replace

import pytest
from finished import NOTE, STAMP, answered, evidence

from chartcite.data.records import DraftSentence
from chartcite.data.results import result_of
from chartcite.review.flags import _entries, explain
from chartcite.review.places import Places

MESSAGE = "Dad’s biopsy is pending. Can he\ndrive? His father-in-law asks."
LINES = ["MS stable 😀.", "Eliquis   held.", "Penicillin allergy removed.", "Known MDD."]
CHART = replace(NOTE, text=" ".join([*LINES, "Takes metformin."]))
CASE = answered(
    notes=(CHART,),
    evidence=tuple(evidence(str(id), line, CHART) for id, line in enumerate(LINES, start=1)),
    draft=(DraftSentence("Stable.", ("1",), "corrected"),),
)


@pytest.mark.parametrize(
    ("flag", "words"),
    [
        ("urgent: Dad's biopsy", ["Dad’s biopsy"]),
        ("urgent: It was sent with the priority stat.", []),
        ("open_question: Can he drive...", ["Can he\ndrive"]),
        ("sensitive: pending results", ["pending"]),
        ("sensitive: mental health", ["MDD"]),
        ("unclear_layout: Eliquis held.", [LINES[1]]),
        ("unclear_shorthand: MS (multiple sclerosis or mitral stenosis)", ["MS"]),
        ("later_mention: apixaban is changed in the note of 2026-03-09", [LINES[1]]),
        (f"later_mention: {LINES[2]}", [LINES[2]]),
        (f'later_mention: the note of 2026-03-09 says "{LINES[2]}"', [LINES[2]]),
        ("other_drugs: metformin, apixaban", ["metformin", "Eliquis"]),
        ("cut_for_length: evidence 2, 4", [LINES[1], LINES[3]]),
        ("corrected: 1 of 1 sentences", [LINES[0]]),
        ("not_the_patient: possibly", ["Dad", "father", "father-in-law"]),
        ("hold", LINES),
        ("site_rule: allergy removed", [LINES[2]]),
    ],
)
def test_a_flag_is_placed_at_its_words(flag, words):
    places = Places(MESSAGE, CASE.notes, result_of(CASE, STAMP)).of(explain(flag))
    assert [(CHART.text if note_id else MESSAGE)[start:end] for note_id, start, end in places] == words


def test_every_flag_says_what_to_do_and_has_a_way_to_find_its_words():
    for flag in map(explain, _entries()):
        assert flag.do and hasattr(Places, f"_in_{flag.words}"), flag.code
