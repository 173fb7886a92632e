"""Editing one note sentence: the edits in their order, each recorded."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from chartcite.clinical.glossary import Glossary
from chartcite.composing import address
from chartcite.composing.articles import with_articles
from chartcite.composing.asker import Asker
from chartcite.composing.author import without_author, without_doer
from chartcite.composing.casing import as_sentence, lowered, lowered_heading, without_full_stop
from chartcite.composing.fragments import complete, framed
from chartcite.composing.headings import Wording, after_heading, as_object, wording_for
from chartcite.composing.lexicon import listed
from chartcite.composing.linking_verbs import with_present_conditions
from chartcite.composing.prose import is_prose
from chartcite.composing.run_ons import split_run_on
from chartcite.composing.spelling_out import spell_out, with_day_prepositions
from chartcite.composing.subjects import Setting
from chartcite.composing.words import GLUE, Word, read_words, write_words
from chartcite.data.records import Audience, Edit

_MAX_LABEL_WORDS = 6


class Statement(NamedTuple):
    """A note sentence without its layout, and what its place in the note says of it."""

    text: str
    heading: str = ""
    wording: Wording = Wording()
    needs_heading: bool = False
    """The reader has not been told the heading yet."""
    names_problem: bool = False
    after_other: bool = False
    """The sentence before it was about someone other than the patient."""


class Edited(NamedTuple):
    text: str
    edits: tuple[Edit, ...]
    uses_heading: bool


@dataclass
class Editor:
    """Edits the statements of one draft, remembering what the reader has been told."""

    glossary: Glossary
    audience: Audience
    asker: Asker
    named: bool = False
    frames: int = 0
    _edits: list[Edit] = field(default_factory=list, repr=False)

    def edit(self, statement: Statement) -> list[Edited]:
        """The statement as one or more whole sentences."""
        words = self._spelled(statement.text, statement.heading)
        label = statement.heading if statement.wording.clause or statement.wording.phrase else ""
        heading = lowered_heading(self._spelled(label, "", record=statement.needs_heading), self.glossary)
        pieces = [words] if statement.wording.binding else split_run_on(words)
        if len(pieces) > 1:
            self._edits.append(Edit("split", ";", "."))
        sentences = []
        for piece in pieces:
            whole, uses_heading = self._as_clause(lowered(piece, self.glossary), heading, statement)
            text = as_sentence(self._addressed(whole, statement))
            sentences.append(Edited(text, tuple(self._edits), uses_heading))
            self._edits.clear()
            statement = statement._replace(needs_heading=False, wording=statement.wording._replace(phrase=""))
        return sentences

    def spell_only(self, statement: Statement) -> list[Edited]:
        """The lightest edit: shorthand spelled out, after the heading as a label."""
        labelled = bool(statement.wording.clause) and statement.needs_heading
        label = f"{statement.heading}: " if labelled else ""
        text, edits = spell_out(label + statement.text, statement.heading, self.glossary, self._kept)
        words = read_words(text)
        text = as_sentence(words)
        if write_words(without_author(words)) != write_words(words):
            text = f"The note says: “{text}”"
        return [Edited(text, tuple(edits), labelled)]

    def reword(self, statement: Statement) -> Edited:
        """A sentence that is fluent already, with its shorthand spelled out and addressed to the reader."""
        self._edits.clear()
        text = as_sentence(self._addressed(self._spelled(statement.text, ""), statement))
        return Edited(text, tuple(self._edits), False)

    @property
    def _reader_is_patient(self) -> bool:
        return self.audience == "patient" and self.asker.role == "patient"

    @property
    def _kept(self) -> frozenset[str]:
        return listed("clinicians_shorthand") if self.audience == "clinician" else frozenset()

    def _spelled(self, text: str, heading: str, *, record: bool = True) -> list[Word]:
        if not text:
            return []
        spelled, edits = spell_out(text, heading, self.glossary, self._kept)
        self._edits += edits if record else []
        return with_day_prepositions(read_words(without_full_stop(spelled), self.glossary))

    def _as_clause(self, words: list[Word], heading: list[Word], statement: Statement) -> tuple[list[Word], bool]:
        """The words as a sentence, and whether it carries the heading."""
        wording = statement.wording
        if (statement.needs_heading or wording.phrase) and (joined := as_object(heading, wording, words)):
            return self._step("heading", words, with_articles(joined)), True
        # A bare list may hang from a heading that the rules do not know, such as "Risks", and stays a list under it.
        hangs = bool(wording.clause) and not statement.names_problem and complete(words, Setting()) is None
        if not wording.binding and not hangs:
            words = self._step("sentence", words, self._completed(words, wording.plan))
        if not wording.clause or not (statement.needs_heading or hangs):
            return words, False
        return self._step(
            "heading", words, after_heading(heading, wording, words, names_problem=statement.names_problem)
        ), True

    def _completed(self, words: list[Word], plan: bool) -> list[Word]:
        setting = Setting(plan, self._reader_is_patient, self.audience == "clinician")
        colon = next((at for at, word in enumerate(words[: _MAX_LABEL_WORDS + 1]) if word.text == ":"), 0)
        if colon and words[colon + 1 :] and complete(words[:colon], setting) is None:
            return self._under_label(words[:colon], lowered(words[colon + 1 :], self.glossary), setting)
        if (done := complete(words, setting)) is None:
            done = framed(words, setting, again=self.frames % 2 == 1)
            self.frames += any(word.key == "note" for word in done[:2])
        if len(done) == len(words) and is_prose(words):
            return with_articles(done, only_subject=True)
        return with_articles(with_present_conditions(done))

    def _under_label(self, label: list[Word], words: list[Word], setting: Setting) -> list[Word]:
        """A statement with a label of its own, inside a longer section."""
        wording = wording_for(write_words(label))
        if joined := as_object(label, wording, words):
            return with_articles(joined)
        if not wording.clause:
            return self._completed(words, wording.plan or setting.plan)
        done = None if wording.binding else complete(words, setting)
        return after_heading(
            label, wording, with_articles(done) if done and not is_prose(words) else done or words, names_problem=False
        )

    def _addressed(self, words: list[Word], statement: Statement) -> list[Word]:
        words = read_words(write_words(words))
        words = self._step("author", words, without_doer(words, "was" if self.audience == "clinician" else "is"))
        if not self._reader_is_patient and address.speaks_to_patient(words):
            words = self._step("person", words, address.about_patient(words, self.asker.sex))
        words = self._step("author", words, without_author(words))
        sex = self.asker.sex
        clear = not statement.wording.about_others
        clear = clear and not address.has_unclear_pronoun(words, self.asker, after_other=statement.after_other)
        if self._reader_is_patient:
            return self._step("person", words, address.as_you(words, self.asker)) if clear else words
        name = f"your {self.asker.relation}" if self.audience == "patient" and self.asker.relation else "the patient"
        named = self.named and not statement.after_other
        result = address.by_name(words, name, self.asker, named=named, clear=clear)
        self.named = (named or name in write_words(result).lower()) and not address.other_people(words, sex)
        return self._step("person", words, result)

    def _step(self, kind: str, before: Sequence[Word], after: list[Word]) -> list[Word]:
        if after == before:
            return after
        old, new = (write_words(words).replace(GLUE, " ") for words in (before, after))
        if old.lower() != new.lower():
            self._edits.append(Edit(kind, old, new))
        return after
