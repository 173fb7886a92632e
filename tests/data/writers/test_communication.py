import json

import pytest
from fhir_validation import validate
from fhirclient.models.fhirabstractbase import FHIRValidationError
from finished import ANSWER, answered, quoting, save, unanswered, urgent

CASES = [
    answered(flags=("sensitive: cancer",)),
    answered(),
    urgent(),
    unanswered("m 4/../x", "error", patient_id=None, error="No note."),
    quoting("a\x00\x0c\u2003 ![x](https://example.invalid) <img src=x>"),
]


@pytest.fixture
def resources(tmp_path, read_jsonl):
    save(CASES, tmp_path / "out.ndjson", tmp_path / "out.fhir.json")
    return read_jsonl(tmp_path / "out.ndjson")


def test_every_message_gets_one_valid_resource_in_both_formats(resources, tmp_path):
    bundle = validate(json.loads((tmp_path / "out.fhir.json").read_text()))
    assert [entry["resource"] for entry in bundle["entry"]] == list(map(validate, resources))
    assert len({resource["id"] for resource in resources}) == len(CASES)
    assert {resource["status"] for resource in resources} == {"preparation"}


def test_the_validator_refuses_a_wrong_resource(resources):
    with pytest.raises(FHIRValidationError):
        validate(resources[0] | {"inResponseTo": {"reference": "Communication/m1"}})
    with pytest.raises(ValueError, match="pattern"):
        validate(resources[0] | {"id": "no spaces"})


def test_a_draft_names_its_message_and_patient_and_carries_flags_and_checks(resources):
    draft = resources[0]
    assert draft["inResponseTo"][0]["reference"] == "Communication/m1"
    assert draft["subject"] == {"type": "Patient", "identifier": {"value": "p1"}}
    assert draft["payload"] == [{"contentString": ANSWER}]
    assert {"text": "Flag: sensitive: cancer"} in draft["note"]
    assert {"text": "Sentence: Avoid ibuprofen. [3] (quoted)"} in draft["note"]


def test_urgent_and_failed_messages_have_nothing_to_send(resources):
    assert [(item["priority"], "payload" in item) for item in resources[2:4]] == [("urgent", False), ("routine", False)]


def test_an_id_that_fhir_forbids_is_given_as_an_identifier_only(resources):
    assert resources[3]["inResponseTo"] == [{"type": "Communication", "identifier": {"value": "m 4/../x"}}]


def test_note_text_is_not_markdown(resources):
    assert resources[4]["note"][-1]["text"].endswith(r"![x\](https://example.invalid) \<img src=x>")
