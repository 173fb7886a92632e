import datetime
import json

import pytest
from exports import attachment, bundle, communication, document, patient
from hypothesis import given
from hypothesis import strategies as st

from chartcite.data.inbox import read_inbox


def texts(case):
    return [note.text for note in case.notes]


def test_communications_are_read_alone_in_a_bundle_and_as_ndjson(save, write_jsonl):
    one = communication("m1", sent="2026-03-04T23:00:00-05:00")
    files = [save("a.json", one), save("b.json", bundle(one)), write_jsonl("c.ndjson", one)]
    [message] = {case.message for file in files for case in read_inbox(file)}
    assert (message.id, message.message, message.patient_id, message.date.day) == ("m1", "Why?", "a", 4)


def test_one_bundle_may_hold_messages_patients_and_notes(save):
    ann = patient("a", name=[{"given": ["Ann"], "family": "Reed"}], birthDate="1950-01-02")
    asked = communication("m1", subject={"reference": "urn:uuid:1"})
    asked["payload"].append({"contentAttachment": {"contentType": "image/png", "url": "photo.png"}})
    reply = communication("m2", sender={"reference": "Practitioner/1"})
    path = save("all.json", bundle(asked, reply, document("d"), {"fullUrl": "urn:uuid:1", "resource": ann}))
    case, staff = read_inbox(path)
    assert (texts(case), case.message.patient_id, case.message.patient_name) == (["Text."], "a", "Ann Reed")
    assert case.message.birth_date == datetime.date(1950, 1, 2)
    assert case.flags[0].startswith("attachment_unread")
    assert (staff.status, staff.flags) == ("no_question", ("sent_by_staff",))


def test_errors_and_replaced_documents_are_left_out_but_not_all_that_is_superseded(save, cases_of):
    def replacing(id_):
        return [{"code": "replaces", "target": {"reference": f"DocumentReference/{id_}"}}]

    notes = bundle(
        document("1", "Replaced.", status="superseded"),
        document("2", "Kept.", status="superseded"),
        document("3", "New.", relatesTo=replacing(1)),
        document("4", "Wrong.", docStatus="entered-in-error", relatesTo=replacing(2)),
        document("5", "Other.", "b", relatesTo=replacing(2)),
    )
    assert texts(cases_of("a", save("notes.json", notes))[0]) == ["Kept.", "New."]


def test_a_bulk_folder_joins_binaries_and_results_and_reports_links(write_jsonl, cases_of, tmp_path):
    (tmp_path / "bulk").mkdir()
    report = {"resourceType": "DiagnosticReport", "subject": {"reference": "Patient/a"}}
    result = {"code": {"text": "TSH"}, "valueQuantity": {"comparator": "<", "value": 0.1, "unit": "mIU/L"}}
    write_jsonl("bulk/Binary.ndjson", {"resourceType": "Binary", "id": "b", **attachment("<p>Bin.", "text/html")})
    write_jsonl("bulk/Observation.ndjson", {"resourceType": "Observation", "id": "o", **result})
    write_jsonl("bulk/DocumentReference.ndjson", document("1", {"url": "Binary/b"}), document("2", {"url": "a.pdf"}))
    write_jsonl(
        "bulk/DiagnosticReport.ndjson",
        report | {"id": "r1", "presentedForm": [attachment("Bin.")]},
        report | {"id": "r2", "result": [{"reference": "Observation/o"}], "conclusion": "Low."},
    )
    write_jsonl("bulk/Patient.ndjson", patient("a", "007"))
    case, near = cases_of(["007", "7"], tmp_path / "bulk")
    assert texts(case) == ["Bin.", "Test: TSH; Result: < 0.1 mIU/L\nLow."]
    assert ["never fetched" in flag for flag in case.flags] == [True]
    assert near.status == "error"


@pytest.mark.parametrize("people", [[patient("a", "1"), patient("b", "1")], [patient("1"), patient("b", "1")]])
def test_an_id_that_two_patients_share_matches_neither(save, cases_of, people):
    notes = save("notes.json", bundle(*people, *(document(item["id"], item["id"], item["id"]) for item in people)))
    shared, own = cases_of(["1", "b"], notes)
    assert (shared.notes, "several patients" in shared.error) == ((), True)
    assert texts(own) == ["b"]


def test_a_communication_finds_table_notes_by_record_number_but_never_two_ids_of_one_table(save):
    inbox = save("inbox.json", bundle(patient("1", "2"), communication("m", patient="1")))
    assert texts(read_inbox(inbox, [save("a.csv", "mrn,text\n2,Mine.\n3,Other.\n")])[0]) == ["Mine."]
    assert read_inbox(inbox, [save("b.csv", "mrn,text\n2,Mine.\n1,Other.\n")])[0].status == "error"


def test_a_different_birth_date_stops_the_match(save):
    notes = save("notes.json", bundle(patient("a", birthDate="1950-01-02"), document("d")))
    [case] = read_inbox(save("inbox.csv", "id,patient_id,dob,message\nm,a,1980-05-06,Why?\n"), [notes])
    assert (case.notes, "birth dates" in case.error) == ((), True)


@given(people=st.lists(st.sets(st.sampled_from("abc123"), max_size=2), min_size=3, max_size=3))
def test_no_message_ever_holds_two_patients_notes(tmp_path_factory, people):
    folder = tmp_path_factory.getbasetemp()
    patients = [patient(id_, *ids) for id_, ids in zip("abc", people, strict=True)]
    (folder / "p.json").write_text(json.dumps(bundle(*patients, *(document(id_, id_, id_) for id_ in "abc"))))
    (folder / "m.json").write_text(json.dumps([{"id": id_, "patient_id": id_, "message": "?"} for id_ in "abc123"]))
    for case in read_inbox(folder / "m.json", [folder / "p.json"]):
        holders = [id_ for id_, ids in zip("abc", people, strict=True) if case.message.id in {id_, *ids}]
        assert texts(case) == (holders if len(holders) == 1 else [])


KEYS = st.sampled_from("id subject reference identifier value content attachment data payload name given entry".split())  # noqa: SIM905
SHAPES = st.recursive(
    st.none() | st.booleans() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(damage=st.dictionaries(KEYS, SHAPES, max_size=3))
def test_a_misshapen_resource_costs_no_other_message_its_notes(tmp_path_factory, damage):
    path = tmp_path_factory.getbasetemp() / "odd.json"
    odd = [item | damage for item in (patient("z"), document("z", patient="z"), communication("z", patient="z"))]
    path.write_text(json.dumps(bundle(communication("m"), document("d"), *odd)))
    assert texts(read_inbox(path)[0]) == ["Text."]
