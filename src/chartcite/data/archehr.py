"""Reads ArchEHR-QA cases, in the shape of any release, alone or together with their key."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from chartcite.data.archehr_key import AnswerSentence, KeyEntry, PlantedError, format_key, read_bytes, read_key
from chartcite.data.private_files import write_private
from chartcite.data.records import Case, Message, Note, Record, Relevance, Span
from chartcite.errors import ChartciteError

__all__ = [
    "AnswerSentence",
    "KeyEntry",
    "LabelledCase",
    "PlantedError",
    "read_answer_sentences",
    "read_cases",
    "read_key",
    "read_labelled",
    "write_labelled",
]

CASES_FILE = "archehr-qa.xml"
KEY_FILE = "archehr-qa_key.json"
VARIANT_MARK = "~variant"
"""In the id of a case that `augment` made. It keeps its original's `note_id`, and so its side of any split."""
PARAGRAPH_BREAK = re.compile(r"\n[ \t]*\n\s*")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, repr=False)
class LabelledCase(Record):
    """A case with its labels. Cases that share a `note_id` belong on the same side of a split."""

    case: Case
    note_id: str
    relevance: dict[str, Relevance] = field(default_factory=dict)
    answer: str = ""
    answer_sentences: tuple[AnswerSentence, ...] = ()
    planted_errors: tuple[PlantedError, ...] = ()
    is_drill: bool = False
    """A lay question that was written for one sentence. It teaches words, and is never scored."""


def read_cases(path: str | Path) -> list[Case]:
    """Each case, with one note whose spans are the given sentences, or with no note where the release has none."""
    return [_case(case_id, element, path) for case_id, element in _case_elements(path)]


def read_answer_sentences(path: str | Path, key: str | Path | None = None) -> dict[str, dict[str, str]]:
    """Subtask 4's input, as case id -> answer id -> text: from the XML or, failing that, the key. No labels."""
    from_key = read_key(key, labels=False) if key else {}
    answers = {}
    for case_id, element in _case_elements(path):
        given = _by_id(element.findall("answer_sentences/sentence"), f"{path}, case {case_id}: answer sentence")
        answers[case_id] = {answer_id: _text(sentence) for answer_id, sentence in given.items()}
        if not given and case_id in from_key:
            answers[case_id] = {sentence.id: sentence.text for sentence in from_key[case_id].answer_sentences}
    return answers


def read_labelled(folder_or_xml: str | Path, key: str | Path | None = None) -> list[LabelledCase]:
    """The cases of a folder or an XML file, with the labels of `key`, by default the key beside them."""
    path = Path(folder_or_xml)
    path = path / CASES_FILE if path.is_dir() else path
    key = key or path.with_name(f"{path.stem}_key.json")
    cases, entries = read_cases(path), read_key(key)
    labelled = []
    for case in cases:
        entry = entries.get(case.message.id)
        if entry is None:
            raise ChartciteError(f"{key} has no case {case.message.id}. Give the key that came with {path}.")
        note_id = entry.note_id or _digest(case)
        labelled.append(
            LabelledCase(case, note_id, entry.relevance, entry.answer, entry.answer_sentences, entry.planted_errors)
        )
    return labelled


def write_labelled(folder: str | Path, cases: Iterable[LabelledCase]) -> None:
    """Write the cases and their key, owner-only, as `read_labelled` reads them."""
    root, entries = Element("annotations"), {}
    for item in cases:
        root.append(_element(item.case))
        entries[item.case.message.id] = KeyEntry(
            item.note_id, item.relevance, item.answer, item.answer_sentences, item.planted_errors
        )
    ElementTree.indent(root)
    Path(folder).mkdir(mode=0o700, parents=True, exist_ok=True)
    xml = ElementTree.tostring(root, encoding="unicode")
    write_private(Path(folder, CASES_FILE), NOT_IN_XML.sub(" ", xml) + "\n")
    write_private(Path(folder, KEY_FILE), format_key(entries))


def _case_elements(path: str | Path) -> Iterable[tuple[str, Element]]:
    try:
        root = fromstring(read_bytes(path))
    except DefusedXmlException:
        raise ChartciteError(f"{path} declares XML entities, which are unsafe. Remove its <!DOCTYPE> part.") from None
    except ElementTree.ParseError as error:
        raise ChartciteError(f"{path} is not well-formed XML ({error}). Repair it, or copy it again.") from None
    except (LookupError, ValueError):
        raise ChartciteError(f"{path} declares an encoding that cannot be read. Save it as UTF-8.") from None
    cases = _by_id(root.findall("case"), f"{path}: case")
    if not cases:
        raise ChartciteError(f"{path} has no <case> under its root. Give an ArchEHR-QA file, such as {CASES_FILE}.")
    return cases.items()


def _by_id(elements: list[Element], what: str) -> dict[str, Element]:
    found: dict[str, Element] = {}
    for number, element in enumerate(elements, 1):
        element_id = element.get("id", "").strip()
        if not element_id:
            raise ChartciteError(f'{what} number {number} has no id. Give it an id="..." attribute.')
        if element_id in found:
            raise ChartciteError(f"{what} id {element_id!r} occurs twice. Give each its own id.")
        found[element_id] = element
    return found


def _text(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext()).strip()


def _case(case_id: str, element: Element, path: str | Path) -> Case:
    phrases = " ".join(_text(phrase) for phrase in element.findall("patient_question/phrase"))
    question = _text(element.find("clinician_question"))
    narrative = _text(element.find("patient_narrative")) or phrases or _text(element.find("patient_question"))
    given = _by_id(element.findall("note_excerpt_sentences/sentence"), f"{path}, case {case_id}: sentence")
    sentences = {sentence_id: sentence for sentence_id, sentence in given.items() if _text(sentence)}
    text = _text(element.find("note_excerpt"))
    spans = tuple(_locate(sentences, text))
    if len(spans) < len(sentences):
        # The excerpt is absent or lacks some sentence; the sentences are what the labels refer to.
        text, spans = _join(sentences)
    notes = (Note(case_id, text, spans=spans),) if text else ()
    return Case(Message(case_id, narrative, clinician_question=question or None), notes)


def _locate(sentences: dict[str, Element], text: str) -> Iterator[Span]:
    """Find the sentences in order, whitespace aside, up to the first that is missing. Offsets are only a hint."""
    positions = [position for position, character in enumerate(text) if not character.isspace()]
    squeezed = "".join(text.split())
    paragraphs = {str(number): start for number, start in enumerate(_paragraph_starts(text))}
    cursor = 0
    for sentence_id, sentence in sentences.items():
        wanted = "".join(_text(sentence).split())
        start = squeezed.find(wanted, cursor)
        if start < 0:
            return
        paragraph, index = paragraphs.get(sentence.get("paragraph_id", "")), sentence.get("start_char_index", "")
        if start > cursor and paragraph is not None and re.fullmatch(r"[0-9]{1,9}", index):
            # Text was skipped, so the match may lie within a sentence that is not listed.
            hinted = bisect_left(positions, paragraph + int(index))
            if hinted > start and squeezed.startswith(wanted, hinted):
                start = hinted
        cursor = start + len(wanted)
        yield Span(sentence_id, positions[start], positions[cursor - 1] + 1)


def _paragraph_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in PARAGRAPH_BREAK.finditer(text))]


def _join(sentences: dict[str, Element]) -> tuple[str, tuple[Span, ...]]:
    parts: list[str] = []
    spans, end, paragraph = [], 0, None
    for sentence_id, sentence in sentences.items():
        gap = "" if not parts else "\n" if sentence.get("paragraph_id") == paragraph else "\n\n"
        text, paragraph = _text(sentence), sentence.get("paragraph_id")
        spans.append(Span(sentence_id, end + len(gap), end + len(gap) + len(text)))
        parts.append(gap + text)
        end = spans[-1].end
    return "".join(parts), tuple(spans)


def _digest(case: Case) -> str:
    words = [word for note in case.notes for word in note.text.split()] or [case.message.id]
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:16]


def _element(case: Case) -> Element:
    if len(case.notes) > 1:
        raise ChartciteError(f"Case {case.message.id} has several notes, but ArchEHR-QA holds one. Join them first.")
    element = Element("case", id=case.message.id)
    ElementTree.SubElement(element, "patient_narrative").text = case.message.message
    if case.message.clinician_question:
        ElementTree.SubElement(element, "clinician_question").text = case.message.clinician_question
    for note in case.notes:
        ElementTree.SubElement(element, "note_excerpt").text = note.text
        sentences = ElementTree.SubElement(element, "note_excerpt_sentences")
        starts = _paragraph_starts(note.text)
        for span in note.spans:
            paragraph = bisect_left(starts, span.start + 1) - 1
            place = {
                "paragraph_id": str(paragraph),
                "start_char_index": str(span.start - starts[paragraph]),
                "length": str(span.end - span.start),
            }
            sentence = ElementTree.SubElement(sentences, "sentence", {"id": span.id, **place})
            sentence.text = note.text[span.start : span.end]
    return element
