"""The last check on an edit: the protected facts of the evidence and of the draft must be the same."""

from chartcite.clinical.facts import changed_facts, extract_facts
from chartcite.clinical.glossary import Glossary


def keeps_facts(source: str, edited: str, glossary: Glossary, *, heading: str = "", lead_in: str = "") -> bool:
    """True if `edited` loses no fact of `source`, and adds none but those of its heading's `lead_in`.

    Mentions of the care team do not count, since "I" becomes "the clinician" and "Discussed" gains a subject.
    """
    if source.lower().rstrip(".") in (edited.lower().rstrip("."), ""):
        return True
    changes = changed_facts(extract_facts(source, heading, glossary), extract_facts(edited, heading, glossary))
    if any(fact.kind != "team" for fact in changes.lost):
        return False
    added = {(fact.kind, fact.normal) for fact in changes.added if fact.kind != "team"}
    return not added or added <= extract_facts(lead_in, heading, glossary).normals()
