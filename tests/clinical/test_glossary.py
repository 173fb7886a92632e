import re

import pytest

from chartcite.clinical.entries import ABBREVIATION_KINDS
from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.rules import load_table
from chartcite.errors import ChartciteError


@pytest.fixture
def site(tmp_path):
    def load(content):
        path = tmp_path / "site.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_glossary(str(path))

    return load


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("w/ food, w/o pain, w/food", "with food, without pain, with food"),
        ("two CCBs", "two calcium channel blockers"),
        ("36h, 3L, 6mm, 3wks, 1 wk", "36 hours, 3 liters, 6mm, 3 weeks, 1 week"),
        ("a 2 wk course", "a 2-week course"),
        ("67M, well", "67-year-old man, well"),
        ("16F foley placed", "16F foley placed"),
        ("20g needle", "20g needle"),
        ("q6h or q4-6h x3d", "every 6 hours or every 4 to 6 hours for 3 days"),
        ("MRI 2x/wk", "MRI twice a week"),
        ("atropine x2", "atropine twice"),
        ("bypass x3", "bypass times 3"),
        ("2 x 3 cm", "2 x 3 cm"),
        ("home POD2", "home day 2 after surgery"),
        ("cough for 3/7, review in 2/52", "cough for 3 days, review in 2 weeks"),
        ("seen on 3/7, scheduled for 6/12, pain 3/10", "seen on 3/7, scheduled for 6/12, pain 3/10"),
        ("Take it b.i.d.", "Take it twice a day."),
        ("CALL OR RETURN IF ALL IS NOT WELL", "CALL OR RETURN IF ALL IS NOT WELL"),
        ("vaso-occlusive crisis", "vaso-occlusive crisis"),
        ("write to abx@example.org", "write to abx@example.org"),
    ],
)
def test_expand(text, expected):
    assert load_glossary().expand(text) == expected


def test_a_fraction_that_may_be_a_date_is_unsettled():
    [match] = load_glossary().abbreviations("cough 3/7")
    assert (match.words, match.entry) == ("3/7", None)


SENSES = """
abbreviations:
  ZQ:
    - {expansion: first, before: big, nearby: heart}
    - {expansion: second, after: 'of\\b', nearby: lung}
    - {expansion: usual, nearby: '*'}
"""


@pytest.mark.parametrize(
    ("text", "heading", "sense"),
    [
        ("big ZQ in the lung", "", "first"),
        ("ZQ of the heart", "", "second"),
        ("ZQ seen", "Lungs", "second"),
        ("ambig ZQ, sweetheart", "", "usual"),
        ("ZQ in heart and lung", "", None),
        ("big ZQ of note", "", None),
    ],
)
def test_adjacent_words_settle_a_sense_before_nearby_ones_and_the_default(site, text, heading, sense):
    [match] = [match for match in site(SENSES).abbreviations(text, heading) if match.words == "ZQ"]
    assert (match.entry and match.entry.expansion) == sense


def test_only_a_lower_case_form_matches_any_capitalisation(site):
    glossary = site("abbreviations: {zzq: lower, ZZX: upper}")
    assert glossary.expand("zzq Zzq ZZQ zzx ZZX") == "lower lower lower zzx upper"


def test_terms_and_drugs_are_found_in_the_plural_by_brand_and_across_lines():
    text = "Effusions; Coumadin; supportive\n care"
    assert [found.entry.term for found in load_glossary().terms(text)] == ["effusion", "supportive care"]
    assert [(found.words, found.entry.generic) for found in load_glossary().drugs(text)] == [("Coumadin", "warfarin")]


def test_a_site_overrides_entries_without_changing_the_shipped_glossary(site):
    glossary = site(
        "\ufeffabbreviations:\r\n  PE: pre-eclampsia\r\n  NO: nitric oxide\r\nterms:\r\n  effusion: fluid\r\n"
        "drugs:\r\n  warfarin: {meaning: a tablet, brands: [Marevan]}\r\n"
    )
    assert glossary.expand("PE on heparin, given NO") == "pre-eclampsia on heparin, given nitric oxide"
    assert glossary.terms("effusion")[0].entry.meaning == "fluid"
    assert [found.entry.meaning for found in glossary.drugs("Marevan, Coumadin")] == ["a tablet"] * 2
    assert "pre-eclampsia" not in load_glossary().expand("PE on heparin")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("abreviations: {}", "Did you mean 'abbreviations'"),
        ("- a", "expected `key: value`"),
        ("terms: [a]", "with no dash"),
        ("terms: {ileus: }", "meaning is empty"),
        ("terms: {ileus: {meaning: [a]}}", "must be text"),
        ("abbreviations: {X: {expansion: a, kind: nuon}}", "Did you mean 'noun'"),
        ("abbreviations: {X: {expansion: a, after: '('}}", "no regular expression"),
        ("terms:\n  a: b\n c: d", "line 3: not valid YAML"),
        (b"terms: {a: \xe9}", "UTF-8"),
    ],
)
def test_a_faulty_site_file_is_refused_with_its_cause(site, content, message):
    with pytest.raises(ChartciteError, match=message):
        site(content)


def test_a_missing_site_file_is_named(tmp_path):
    with pytest.raises(ChartciteError, match=r"Cannot read the glossary .*none\.yaml"):
        load_glossary(str(tmp_path / "none.yaml"))


def test_every_shipped_form_has_a_known_kind_and_cues_that_compile():
    for row in (*load_table("abbreviations.tsv"), *load_table("senses.tsv")):
        assert row["expansion"] and row["kind"] in ABBREVIATION_KINDS, row
        for cue in ("before", "after", "nearby"):
            re.compile(f"(?:{row.get(cue, '').removeprefix('*')})")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ferritin 0.7 L", "Ferritin 0.7 L"),
        ("EBL 2.3 L", "estimated blood loss 2.3 liters"),
        ("20-min walks", "20-minute walks"),
        ("a 22 cc bleed", "a 22 milliliter bleed"),
        ("Seen by Dr. Tab", "Seen by Dr. Tab"),
        ("Neutra-Phos", "Neutra-Phos"),
        ("~$30", "about $30"),
    ],
)
def test_flags_names_and_measures_before_a_noun_keep_their_sense(text, expected):
    assert load_glossary().expand(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Heparin 5000 U sub q 2 hours before", "Heparin 5000 units under the skin 2 hours before"),
        ("Timolol 1 drop OD BID", "Timolol 1 drop right eye twice a day"),
        ("Latanoprost 1 drop OD", "Latanoprost 1 drop OD"),
        ("Ofloxacin ear drops OD", "Ofloxacin ear drops OD"),
        ("Ramipril 5 mg OD", "Ramipril 5 mg once a day"),
        ("Bevacizumab 1.25 mg OD, intravitreal", "Bevacizumab 1.25 mg OD, intravitreal"),
        ("Warfarin q6 PM", "Warfarin q6 PM"),
        ("SSRI for sugars over 200", "SSRI for sugars over 200"),
        ("HCT 25 mg", "HCT 25 mg"),
    ],
)
def test_error_prone_shorthand_is_expanded_only_when_certain(text, expected):
    assert load_glossary().expand(text) == expected
