"""The composer's two entry points: a draft from evidence, and a clinician's sentences reworded for a patient."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from chartcite.clinical.glossary import Glossary, load_glossary
from chartcite.clinical.layout.blocks import opens_with
from chartcite.clinical.layout.markers import LIST_MARKER, PROBLEM_MARKER
from chartcite.clinical.people import people_in
from chartcite.clinical.tokens import one_line
from chartcite.composing.address import other_people
from chartcite.composing.asker import find_asker
from chartcite.composing.context import Passage, gather
from chartcite.composing.explanations import explain
from chartcite.composing.guard import keeps_facts
from chartcite.composing.headings import Wording, leans_on_problem, wording_of
from chartcite.composing.labels import opens_with_person
from chartcite.composing.layout import opens_with_heading, says_something, statement_of
from chartcite.composing.lists import with_joined_items
from chartcite.composing.ordering import in_reply_order
from chartcite.composing.plain_words import in_plain_words
from chartcite.composing.repeats import without_repeats
from chartcite.composing.rows import row_in_words
from chartcite.composing.statement import Edited, Editor, Statement
from chartcite.composing.words import read_words
from chartcite.data.records import Case, DraftSentence, Edit, Evidence

MAX_EDITED_CHARS = 2_000
"""A longer "sentence" is a table or unpunctuated text. It only has its shorthand spelled out."""
_SHORT_WORDS = 10
_BARE_CONDITION_WORDS = 5  # "Ferritin above 50" must not become "was above 50".


def compose(case: Case, evidence: Sequence[Evidence], glossary: Glossary | None = None) -> tuple[DraftSentence, ...]:
    """A draft of this evidence for the case's audience. It may cite more sentences: store it with `with_draft`."""
    glossary = glossary or load_glossary()
    editor = Editor(glossary, case.audience, find_asker(case), named=case.audience == "clinician")
    passages = _with_statements(in_reply_order(gather(case, evidence, glossary)))
    several_topics = (
        len({passage.sentence.heading_id for passage in passages if wording_of(passage.sentence).clause}) > 1
    )
    draft: list[DraftSentence] = []
    told = False
    for position, passage in enumerate(passages):
        same_topic = bool(position) and passages[position - 1].sentence.heading_id == passage.sentence.heading_id
        told = told and same_topic
        statement = _statement(
            passage, editor, told or (same_topic and len(passage.sentence.text.split()) > _SHORT_WORDS)
        )
        # A short statement takes its topic from the one before, and would be misread after another topic's.
        untitled = same_topic and bool(statement.wording.clause) and not statement.needs_heading
        leans = untitled and several_topics and len(statement.text.split()) <= _SHORT_WORDS
        # Without the sentence about someone else, a "he" or "she" would be read as the patient.
        leans |= statement.after_other and statement.text.lower().startswith(("he ", "she "))
        tied = bool(draft) and (passage.continues or leans)
        for piece, edited in enumerate(_guarded(statement, editor, passage)):
            draft.append(_cited(edited, passage, continues=tied or piece > 0))
            told |= edited.uses_heading or statement.heading.lower() in edited.text.lower()
    sources = {passage.sentence.id: passage.sentence for passage in passages}
    return _explained(with_joined_items(without_repeats(draft, sources), sources), case, glossary)


def reword_for_patient(
    case: Case, sentences: Sequence[DraftSentence], glossary: Glossary | None = None
) -> tuple[DraftSentence, ...]:
    """Fluent third-person sentences addressed to whoever wrote, with terms explained. Citations and checks stay."""
    glossary = glossary or load_glossary()
    editor = Editor(glossary, "patient", find_asker(case))
    reworded = []
    for position, sentence in enumerate(sentences):
        after_other = _is_about_another(
            [earlier.text for earlier in sentences[max(0, position - 3) : position]], editor
        )
        edited = editor.reword(Statement(one_line(sentence.text), after_other=after_other))
        if len(sentence.text) <= MAX_EDITED_CHARS and keeps_facts(
            sentence.text, edited.text, glossary, lead_in=f"your {editor.asker.relation}"
        ):
            check = "edited" if sentence.check == "quoted" and edited.text != sentence.text else sentence.check
            sentence = replace(sentence, text=edited.text, check=check, edits=sentence.edits + edited.edits)
        reworded.append(sentence)
    return _explained(reworded, replace(case, audience="patient"), glossary)


def _with_statements(passages: Sequence[Passage]) -> list[Passage]:
    """Without the bare headings that say nothing, or that the statements under them will carry."""
    carried = {passage.sentence.heading_id for passage in passages if not passage.sentence.is_heading}
    kept = [
        passage
        for passage in passages
        if says_something(passage.sentence)
        and (
            not passage.sentence.is_heading
            or (passage.sentence.id not in carried and wording_of(passage.sentence).clause)
        )
    ]
    ids = {passage.sentence.id for passage in kept}
    dropped_before = {
        later.sentence.id
        for earlier, later in pairwise(passages)
        if earlier.sentence.id not in ids and not earlier.continues
    }
    return [passage._replace(continues=False) if passage.sentence.id in dropped_before else passage for passage in kept]


def _statement(passage: Passage, editor: Editor, told: bool) -> Statement:
    sentence, holder = passage.sentence, passage.heading
    text, heading = statement_of(sentence), one_line(sentence.heading)
    text = row_in_words(text) if sentence.block == "row" else text
    after_other = (
        passage.is_tied_by("person")
        or _opens_with_another(text)
        or _is_about_another([one.statement for one in passage.before], editor)
    )
    own_heading_stays = opens_with_heading(sentence) and text == sentence.statement
    if sentence.is_heading and wording_of(sentence).binding:
        return Statement(heading, heading)
    if sentence.is_heading or not text or own_heading_stays:
        return Statement(sentence.statement.strip("*: "), after_other=after_other)
    wording = wording_of(sentence)
    follows_heading = opens_with_heading(sentence) or (
        holder is not None and holder.is_heading and passage.before[-1:] == [holder]
    )
    if wording.opening_only and not follows_heading:
        wording = Wording()
    is_listed = holder is not None and bool(PROBLEM_MARKER.match(holder.text) or LIST_MARKER.match(holder.text))
    said = heading.lower() in text.lower() and not opens_with_heading(sentence)
    needed = wording.binding or not (told or said)
    name = read_words(editor.glossary.expand(heading), editor.glossary) if wording.clause and not is_listed else []
    names_problem = is_listed or any(word.is_finding for word in name)
    if needed and names_problem and not wording.binding and not opens_with_heading(sentence):
        needed = leans_on_problem(text, heading, editor.glossary)
    after_person = any(opens_with_person(read_words(one_line(last.text[:80]))) for last in passage.before[-1:])
    return Statement(
        text, heading, wording, needed, names_problem, after_other, after_person, opens_with_heading(sentence)
    )


def _is_about_another(earlier: Sequence[str], editor: Editor) -> bool:
    """True if the last of these sentences to name its subject names someone other than the patient."""
    for text in reversed(earlier):
        words = read_words(one_line(text[:MAX_EDITED_CHARS]))
        others = other_people(words, editor.asker.sex)
        colon = next((at + 1 for at, word in enumerate(words[:6]) if word.text == ":"), 0)
        opening = [word.key for word in words[colon : colon + 2]]
        if opening[:1] not in (["he"], ["she"]):
            return (
                any(at < colon + 4 and (not words[at].among("roles") or words[at].key == "dr") for at in others)
                and "patient" not in opening
            )
    return False


def _opens_with_another(text: str) -> bool:
    """ "Jonah is well and his lungs are clear": the name stays, so the pronoun must."""
    return bool(people_in(" ".join(text.split()[:2])))


def _is_bare_term(passage: Passage, text: str) -> bool:
    """A short condition, or the order under one, which would read as a fact or a settled plan if it were filled out."""
    is_order = passage.is_tied_by("condition") and opens_with("instructions", text)
    is_bare = is_order or (passage.is_condition and len(text.split()) <= _BARE_CONDITION_WORDS)
    return is_bare and not re.search(r"\b(?:your?|s?he|his|her|him)\b", text, re.IGNORECASE)


def _guarded(statement: Statement, editor: Editor, passage: Passage) -> list[Edited]:
    """The full edit if it keeps every protected fact, else the lightest edit if that does, else the quotation."""
    source, attempts = passage.sentence, [editor.edit, editor.spell_only]
    if passage.is_tied_by("correction"):
        attempts = [editor.as_first_said]
    elif source.is_heading and statement.heading:
        attempts = [editor.as_title]
    elif source.block == "row" or _is_bare_term(passage, statement.text):
        attempts = [editor.as_row]
    elif len(statement.text) > MAX_EDITED_CHARS:
        attempts = [editor.spell_only]
    for attempt in attempts:
        pieces = attempt(statement)
        text = " ".join(piece.text for piece in pieces)
        wording = statement.wording
        lead_in = f"{statement.heading}: {wording.phrase}. {wording.clause}. Your {editor.asker.relation}."
        if keeps_facts(statement.text, text, editor.glossary, heading=statement.heading, lead_in=lead_in):
            return pieces
    labelled = statement.needs_heading and bool(statement.wording.clause) and not opens_with_heading(source)
    return [Edited(f"{statement.heading}: " * labelled + source.statement, (), labelled)]


def _cited(edited: Edited, passage: Passage, *, continues: bool) -> DraftSentence:
    source, holder = passage.sentence, passage.heading
    headed = [holder.id] if edited.uses_heading and holder and holder.id != source.id else []
    cited = (*headed, *passage.names, source.id)
    if edited.text == one_line(source.text):
        return DraftSentence(edited.text, cited, "quoted", continues=continues)
    edits = edited.edits or (Edit("layout", one_line(source.text), edited.text),)
    return DraftSentence(edited.text, cited, "edited", edits, continues)


def _explained(draft: Sequence[DraftSentence], case: Case, glossary: Glossary) -> tuple[DraftSentence, ...]:
    if case.audience != "patient":
        return tuple(draft)
    result = []
    known: set[str] = set()
    for sentence in draft:
        text, spelled = in_plain_words(sentence.text)
        text, explained = explain(text, glossary, known)
        edits = spelled + explained
        check = "edited" if edits and sentence.check == "quoted" else sentence.check
        result.append(replace(sentence, text=text, check=check, edits=(*sentence.edits, *edits)))
    return tuple(result)
