"""fhirclient checks R4's elements, and fhir.resources (R4B, the same for these resources) their values."""

from fhir.resources.R4B import get_fhir_model_class
from fhirclient.models.bundle import Bundle
from fhirclient.models.communication import Communication


def validate(resource):
    kind = resource["resourceType"]
    {"Bundle": Bundle, "Communication": Communication}[kind](resource, strict=True)
    get_fhir_model_class(kind).model_validate(resource)
    assert_nothing_empty(resource)
    return resource


def assert_nothing_empty(value):
    """FHIR's JSON allows no null and no empty string, list or object. Neither library checks that."""
    assert value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            assert_nothing_empty(item)
