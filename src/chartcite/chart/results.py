"""A chart's results, test by test. The latest stands, unless it is preliminary or spoiled and another came after."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from chartcite.chart.notes import ChartNote, has, is_patients_fact
from chartcite.clinical.glossary import Glossary
from chartcite.clinical.keywords import keywords
from chartcite.clinical.parsing import parse
from chartcite.data.records import Record, Sentence

_VALUE = re.compile(
    r"\W*(?:(?:level|result|value|today|now|is|was|of|at|up|down|to|came back)\W+){0,4}"
    r"(?:[<>]?\d|positive|negative|detected|reactive|normal)",
    re.I,
)
_NAME_WORDS = 4
_QUALIFIERS = frozenset(keywords("level test total serum blood calculated"))


@dataclass(frozen=True, repr=False)
class Result(Record):
    """A test's value. Its unit, range and date are those of its sentence."""

    test: str
    sentence: Sentence
    is_settled: bool
    is_from_report: bool


def results_by_test(notes: Iterable[ChartNote], glossary: Glossary) -> dict[str, list[Result]]:
    """Oldest first."""
    results = defaultdict(list)
    for note in notes:
        for sentence in note.sentences:
            if is_patients_fact(sentence):
                is_settled = not has("unsettled_result", sentence.statement)
                for test in dict.fromkeys(_tests_with_values(sentence, note, glossary)):
                    results[test].append(Result(test, sentence, is_settled, note.is_report))
    return dict(results)


def test_key(name: str) -> str:
    """The same for "Hemoglobin A1c" and "hemoglobin A1C level"."""
    return " ".join(word for word in keywords(name) if word not in _QUALIFIERS)


def names_test(text: str, test: str) -> bool:
    return bool(test) and set(keywords(parse(text).plain)).issuperset(test.split())


def _tests_with_values(sentence: Sentence, note: ChartNote, glossary: Glossary) -> Iterator[str]:
    text = parse(sentence, glossary).plain
    if sentence.block == "row" and note.is_report and re.search(r"\d", text):
        name = text.partition(";")[0].rpartition(": ")[2]
        terms = [term.entry.term for term in glossary.terms(name) if term.entry.kind == "test"]
        yield from map(test_key, terms[:1] or [name][: len(name.split()) <= _NAME_WORDS])
    elif not has("planned", text[: len("Recommend ")]):
        for term in glossary.terms(text):
            if (
                term.entry.kind == "test"
                and _VALUE.match(text, term.end)
                and "goal" not in text[max(0, term.start - 8) : term.start].lower()
            ):
                yield test_key(term.entry.term)
