from drafting import case_of, text_of

from chartcite.components.composer import Composer


def test_a_sentence_that_is_brought_in_becomes_supplementary_evidence():
    (case,) = Composer().process([case_of("A rash appeared. This was due to a drug.", essential=["due to"])])
    assert [(item.sentence.id, item.relevance) for item in case.evidence] == [
        ("1", "supplementary"),
        ("2", "essential"),
    ]


def test_unsettled_shorthand_stays_and_is_flagged():
    (case,) = Composer().process([case_of("We talked about MS.")])
    assert "about MS" in text_of(case.draft)
    assert case.flags[0].startswith("unclear_shorthand: MS (")


def test_a_site_glossary_adds_its_own_shorthand(tmp_path):
    path = tmp_path / "site.yaml"
    path.write_text("abbreviations:\n  ZQC: north wound clinic\n")
    (case,) = Composer(glossary=str(path)).process([case_of("She was seen in the ZQC.")])
    assert text_of(case.draft) == "You were seen in the north wound clinic."
