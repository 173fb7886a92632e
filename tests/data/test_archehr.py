import json
import stat
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chartcite.data.archehr import read_answer_sentences, read_cases, read_key, read_labelled, write_labelled
from chartcite.errors import ChartciteError

FIXTURE = Path(__file__).parents[1] / "fixtures" / "archehr"


def write_case(folder, body):
    path = folder / "archehr-qa.xml"
    path.write_text(f'<annotations><case id="1">{body}</case></annotations>', encoding="utf-8")
    return path


def write_key(folder, **fields):
    path = folder / "archehr-qa_key.json"
    path.write_text(json.dumps([{"case_id": "1", **fields}]))
    return path


def note(excerpt, *sentences):
    listed = "".join(f'<sentence id="{id_}">\n  {escape(text)}\n </sentence>' for id_, text in enumerate(sentences))
    return f"<note_excerpt>{escape(excerpt)}</note_excerpt><note_excerpt_sentences>{listed}</note_excerpt_sentences>"


def spans_of(path):
    (read,) = read_cases(path)[0].notes
    return {span.id: read.text[span.start : span.end] for span in read.spans}


def test_sentences_are_found_although_their_whitespace_differs(tmp_path):
    path = write_case(tmp_path, note("\n He was\ngiven  ASA.\n\nNo pain. ", "He was given ASA.", "No\n    pain."))
    assert spans_of(path) == {"0": "He was\ngiven  ASA.", "1": "No pain."}
    assert read_cases(path)[0].notes[0].text == "He was\ngiven  ASA.\n\nNo pain."


@pytest.mark.parametrize(("offset", "start"), [("0", 11), ("999", 3), ("junk", 3)])
def test_an_offset_is_followed_only_where_the_sentence_stands(tmp_path, offset, start):
    path = write_case(
        tmp_path,
        "<note_excerpt>No fever.\n\nfever.</note_excerpt><note_excerpt_sentences>"
        f'<sentence id="a" paragraph_id="1" start_char_index="{offset}">fever.</sentence></note_excerpt_sentences>',
    )
    assert read_cases(path)[0].notes[0].spans[0].start == start


@pytest.mark.parametrize("excerpt", ["", "One. Something else."])
def test_the_sentences_are_the_note_where_the_excerpt_lacks_them(tmp_path, excerpt):
    path = write_case(tmp_path, note(excerpt, "One.", "Two."))
    assert spans_of(path) == {"0": "One.", "1": "Two."}
    assert read_cases(path)[0].notes[0].text == "One.\nTwo."


def test_a_case_may_have_only_a_message(tmp_path):
    (case,) = read_cases(write_case(tmp_path, "<patient_narrative>\n Why? \n</patient_narrative>"))
    assert (case.message.message, case.message.clinician_question, case.notes) == ("Why?", None, ())


def test_answer_sentences_come_from_the_xml_first_and_stay_out_of_the_note(tmp_path):
    key = write_key(tmp_path, answers="unread", clinician_answer_sentences=[{"id": 9, "text": "Key.", "citations": {}}])
    path = write_case(
        tmp_path, note("A.", "A.") + '<answer_sentences><sentence id="0">B.</sentence></answer_sentences>'
    )
    assert spans_of(path) == {"0": "A."}
    assert read_answer_sentences(path, key) == {"1": {"0": "B."}}
    assert read_answer_sentences(write_case(tmp_path, note("A.", "A.")), key) == {"1": {"9": "Key."}}


@pytest.mark.parametrize("citations", [["2", "4", "5", "6"], "2, 4,5,6", "2,4-6", [2, "4-6"]])
def test_citations_are_read_in_every_spelling(tmp_path, citations):
    key = write_key(tmp_path, clinician_answer_sentences=[{"id": "1", "text": "A.", "citations": citations}])
    assert read_key(key)["1"].answer_sentences[0].citations == ("2", "4", "5", "6")


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY e "secret">]><a><case id="1">&e;</case></a>', "entities"),
        ('<a><case id="1">secret</a>', "line 1"),
        ("<a>secret</a>", "no <case>"),
        ("<a><case>secret</case></a>", "no id"),
        ('<a><case id="1"/><case id="1"/></a>', "twice"),
    ],
)
def test_bad_xml_is_refused_without_quoting_it(tmp_path, xml, cause):
    (tmp_path / "bad.xml").write_text(xml)
    with pytest.raises(ChartciteError, match=cause) as refusal:
        read_cases(tmp_path / "bad.xml")
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("answers", "cause"),
    [([{"sentence_id": "1", "relevance": "vital"}], "unknown"), ([{"sentence_id": "1"}], "relevance"), (3, "type")],
)
def test_a_bad_key_is_refused_with_its_case(tmp_path, answers, cause):
    with pytest.raises(ChartciteError, match=f"case 1: .*{cause}"):
        read_key(write_key(tmp_path, answers=answers))


def test_cases_on_one_note_share_a_note_id_where_the_key_gives_none(tmp_path):
    write_key(tmp_path)
    ids = [read_labelled(write_case(tmp_path, note(text)))[0].note_id for text in ("A b.", "A\nb.", "C d.")]
    assert ids[0] == ids[1] != ids[2]


def test_labelled_cases_survive_being_written_owner_only(tmp_path):
    cases = read_labelled(FIXTURE)
    assert cases[0].answer_sentences[0].citations == ("4", "6", "7")
    assert (cases[0].relevance["6"], cases[0].planted_errors[0].kind) == ("essential", "number")
    write_labelled(tmp_path / "out", cases)
    assert read_labelled(tmp_path / "out") == cases
    assert {stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "out").iterdir()} == {0o600}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.lists(st.text("ab.<µ", min_size=1, max_size=3), min_size=1, max_size=3), min_size=1, max_size=6),
    st.sampled_from([" ", "\n", "\n\n", " \t", "\xa0"]),
)
def test_spans_cover_the_excerpt_in_order_whatever_its_whitespace(tmp_path_factory, sentences, gap):
    wrapped = [gap.join(words) for words in sentences]
    path = write_case(tmp_path_factory.mktemp("case"), note(gap.join(wrapped), *map(" ".join, sentences)))
    assert list(spans_of(path).values()) == wrapped
