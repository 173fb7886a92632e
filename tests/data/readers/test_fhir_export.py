"""Who is who across servers, merges and pages, and what a message or a note says of itself."""

import datetime
import json

import pytest
from exports import attachment, bundle, communication, document, patient
from fhir_validation import validate

from chartcite.data.inbox import read_inbox

A, B = "https://a.example/fhir/", "https://b.example/fhir/"


def texts(case):
    return [note.text for note in case.notes]


def codes(case):
    return [flag.partition(":")[0] for flag in case.flags]


def at(server, resource):
    return {"fullUrl": f"{server}{resource['resourceType']}/{resource['id']}", "resource": resource}


def binary(text, id="1", **others):
    return {"resourceType": "Binary", "id": id, **attachment(text), **others}


def test_a_reply_goes_to_the_patient_whose_record_number_was_given(cli, samples, tmp_path, read_jsonl):
    assert cli("answer", samples / "mrn_out.json", "--pipeline", "quote", "-o", tmp_path / "r.ndjson").exit_code == 0
    [reply] = map(validate, read_jsonl(tmp_path / "r.ndjson"))
    identifier = {"system": "urn:mrn", "value": "77"}
    assert reply["subject"] == {"reference": "Patient/abc", "type": "Patient", "identifier": identifier}


def test_a_patient_reference_is_never_guessed(save, cases_of):
    notes = save("n.json", bundle(patient("abc", "77"), document("d", patient="abc")))
    references = [case.message.patient_reference for case in cases_of(["77", "78", "Patient/x", "abc"], notes)]
    assert references == ["Patient/abc", None, "Patient/x", "Patient/abc"]
    [case] = read_inbox(save("m.json", communication("m", subject={"reference": "urn:uuid:5"})))
    assert case.message.patient_reference is None


@pytest.mark.parametrize("name", ["two_servers.json", "binary_cross.json"])
def test_another_servers_resource_of_the_same_id_is_not_read(samples, name):
    [case] = read_inbox(samples / name)
    assert (case.status, case.notes) == ("error", ())


def test_a_relative_reference_holds_on_the_server_of_its_entry(save, cases_of):
    linked = document("d", {"url": "Binary/1"})
    entries = [at(A, communication("m")), *(at(server, item) for server in (A, B) for item in (linked, binary(server)))]
    path = save("all.json", bundle(*entries))
    [case] = read_inbox(path)
    assert (texts(case), case.message.patient_reference) == ([A], f"{A}Patient/a")
    unplaced, placed = cases_of(["Patient/a", f"{B}Patient/a"], path)
    assert ("several patients" in unplaced.error, texts(placed)) == (True, [B])


def test_with_one_server_every_spelling_of_a_reference_agrees(save):
    notes = bundle(
        at(A, document("1", "One.")), document("2", "Two.", subject={"reference": f"{A}Patient/a/_history/2"})
    )
    [case] = read_inbox(save("m.json", communication("m")), [save("n.json", notes)])
    assert (texts(case), case.message.patient_reference) == (["One.", "Two."], "Patient/a")


@pytest.mark.parametrize(
    "others",
    [
        [binary("Other."), document("e", {"url": "Binary/1"}, "b")],
        [binary("Other.", securityContext={"reference": "Patient/b"})],
        [binary("One."), binary("Another.")],
    ],
)
def test_a_binary_that_may_be_another_patients_is_not_read(save, cases_of, others):
    [case] = cases_of("a", save("a.json", bundle(document("d", {"url": "Binary/1"}))), save("b.json", bundle(*others)))
    assert (case.notes, codes(case)) == ((), ["note_unread"])


def test_a_merged_patient_has_the_notes_of_both_records(samples, save, cases_of):
    assert "Stop warfarin because of bleeding." in texts(read_inbox(samples / "merged.json")[0])
    old = [
        patient(id_, link=[{"type": "replaced-by", "other": {"reference": f"Patient/{to}"}}])
        for id_, to in ["ab", "bc"]
    ]
    notes = save("n.json", bundle(*old, patient("c"), *(document(id_, id_, id_) for id_ in "abcd")))
    assert [(texts(case), case.message.patient_reference) for case in cases_of("ac", notes)] == [
        (["a", "b", "c"], "Patient/c")
    ] * 2


def page(number, *links, **others):
    listed = [{"relation": name, "url": f"{A}DocumentReference?page={to}"} for name, to in links]
    return bundle(document(str(number), str(number))) | {"type": "searchset", "link": listed, **others}


@pytest.mark.parametrize(
    ("pages", "is_whole"),
    [
        ([page(1, ("next", 2))], False),
        ([page(2, ("previous", 1))], False),
        ([page(1, total=2)], False),
        ([page(1, ("next", 2)), page(2, ("self", 2), ("next", 3))], False),
        ([page(1, total=1)], True),
        ([page(1, ("next", 2), total=40), page(2, ("self", 2), total=40)], True),
        ([page(1, ("next", "opaque"), total=2), page(2, total=2)], True),
    ],
)
def test_missing_pages_are_flagged(save, cases_of, pages, is_whole):
    [case] = cases_of("a", *(save(f"{number}.json", item) for number, item in enumerate(pages)))
    assert ("pages_missing" not in codes(case), len(case.notes)) == (is_whole, len(pages))


def test_the_cli_heeds_priority_topic_and_pages(cli, samples, save):
    def result(path):
        return json.loads(cli("answer", path, "--pipeline", "quote").stdout)

    assert result(samples / "topic.json")["urgent"]
    assert result(save("a.json", bundle(communication("m", priority="asap"), document("d"))))["urgent"]
    assert any(flag.startswith("pages_missing") for flag in result(samples / "paged.json")["flags"])
    assert read_inbox(samples / "topic.json")[0].message.subject == "Crushing chest pain and cannot breathe"


@pytest.mark.parametrize(
    ("name", "status", "code"),
    [
        ("proxy", None, "not_the_patient"),
        ("to_patient", "no_question", "sent_by_staff"),
        ("unsent", "no_question", "not_sent"),
    ],
)
def test_who_sent_a_message_and_whether_it_was_sent(samples, name, status, code):
    assert {(case.status, *codes(case)) for case in read_inbox(samples / f"{name}.json")} == {(status, code)}


def test_a_table_says_the_same_of_its_messages(save):
    rows = "1,Why?,N,Proxy,,\n2,Why?,N,,STAT,\n3,Why?,N,,Routine,Unsent\n"
    cases = read_inbox(save("a.csv", f"id,message,note,sender,priority,status\n{rows}"))
    assert [(codes(case), case.message.priority) for case in cases] == [
        (["not_the_patient"], None),
        ([], "stat"),
        (["not_sent"], None),
    ]


@pytest.mark.parametrize(
    ("period", "day"),
    [({"start": "2026-03-01", "end": "2026-03-09"}, 5), ({"start": "2026-03-01", "end": "2026-03-03"}, 3), ({}, 5)],
)
def test_a_note_is_dated_within_the_care_that_it_describes(save, cases_of, period, day):
    [case] = cases_of("a", save("n.json", document("d", date="2026-03-05T10:00:00Z", context={"period": period})))
    assert case.notes[0].date == datetime.date(2026, 3, day)


def test_a_reindexed_note_keeps_its_year_and_a_binary_its_attachments_charset(samples):
    assert [note.date.year for note in read_inbox(samples / "reindex.json")[0].notes] == [2019, 2025]
    assert texts(read_inbox(samples / "charset.json")[0]) == ["Take 50 µg."]
