"""The check on a generated question."""

from chartcite.clinical.facts import extract_facts
from chartcite.clinical.glossary import Glossary
from chartcite.clinical.keywords import keywords
from chartcite.clinical.parsing import parse


def stays_within(question: str, message: str, glossary: Glossary) -> bool:
    """True if every drug, number, side and clinical term of the question comes from the message."""
    asked, given = (extract_facts(text, glossary=glossary) for text in (question, message))
    known = {*keywords(message), *keywords(parse(message).plain)}
    terms = [term.words for term in glossary.terms(question) if term.entry.kind != "descriptor"]
    digits = [word for word in keywords(question) if word[0].isdigit()]
    return (
        asked.normals("drug", "side", "number", "duration") <= given.normals()
        and known.issuperset(digits)
        and all(known.issuperset(keywords(term)) for term in terms)
    )
