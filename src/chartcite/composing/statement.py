"""Editing one note sentence: the edits in their order, each recorded."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from chartcite.clinical.glossary import Glossary
from chartcite.composing import address
from chartcite.composing.asker import Asker
from chartcite.composing.author import without_author, without_doer
from chartcite.composing.casing import as_sentence, lowered, lowered_heading, unshouted, without_full_stop
from chartcite.composing.frames import as_said
from chartcite.composing.headings import Wording
from chartcite.composing.labels import opens_with_person, under_heading
from chartcite.composing.lexicon import listed
from chartcite.composing.predicates import finite_verb
from chartcite.composing.prose import is_prose
from chartcite.composing.run_ons import split_run_on
from chartcite.composing.spelling_out import spell_out, with_day_prepositions
from chartcite.composing.subjects import Setting
from chartcite.composing.words import GLUE, Word, inserted, read_words, word_at, write_words
from chartcite.data.records import Audience, Edit

_MOST_QUOTED_CHARS = 600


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
    after_person: bool = False
    """The sentence before it opens with anyone else, a clinician included."""
    is_run_in: bool = False
    """The heading is the sentence's own label."""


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
    after_frame: bool = False
    _edits: list[Edit] = field(default_factory=list, repr=False)

    def edit(self, statement: Statement) -> list[Edited]:
        """The statement as one or more whole sentences."""
        words = self._spelled(statement.text, statement.heading)
        label = statement.heading if statement.wording.clause or statement.wording.phrase else ""
        heading = lowered_heading(
            self._spelled(label and f"{label}:", "", record=statement.needs_heading)[:-1], self.glossary
        )
        pieces = [words] if statement.wording.binding else split_run_on(words)
        if len(pieces) > 1:
            self._edits.append(Edit("split", ";", "."))
        # Once "the mother was told" is a sentence of its own, a later "she" must still be known to be unclear.
        is_unclear = address.has_unclear_pronoun(words, self.asker, after_other=statement.after_other)
        sentences = []
        for piece in pieces:
            wholes, uses_heading = self._as_sentences(lowered(piece, self.glossary), heading, statement)
            for whole in wholes:
                text = as_sentence(self._addressed(self._varied(whole), statement))
                sentences.append(Edited(text, tuple(self._edits), uses_heading and whole is wholes[0]))
                self._edits.clear()
                statement = statement._replace(after_other=statement.after_other or is_unclear)
            statement = statement._replace(after_person=statement.after_person or opens_with_person(piece))
            statement = statement._replace(needs_heading=False, wording=statement.wording._replace(phrase=""))
        return sentences

    def spell_only(self, statement: Statement) -> list[Edited]:
        """The lightest edit: shorthand spelled out, after the heading as a label."""
        words, edits, labelled = self._labelled(statement)
        is_whole = is_prose(words) or finite_verb(words) is not None or len(statement.text) > _MOST_QUOTED_CHARS
        is_whole &= self.audience == "clinician" or "-year-old" not in word_at(words, 0).text
        by_author = write_words(without_author(words)) != write_words(words)
        return [Edited(as_sentence(words if is_whole and not by_author else as_said(words)), edits, labelled)]

    def as_first_said(self, statement: Statement) -> list[Edited]:
        """What the note goes on to correct is only quoted, so that it never reads as our own word."""
        words, edits, labelled = self._labelled(statement)
        return [Edited(as_sentence(inserted(as_said(words), 2, "first")), edits, labelled)]

    def as_row(self, statement: Statement) -> list[Edited]:
        words, edits, labelled = self._labelled(statement)
        return [Edited(as_sentence(words), edits, labelled)]

    def as_title(self, statement: Statement) -> list[Edited]:
        """A heading that stands over another one."""
        words, edits, _ = self._labelled(statement)
        return [Edited(as_sentence(words).removesuffix(".") + ":", edits, False)]

    def _labelled(self, statement: Statement) -> tuple[list[Word], tuple[Edit, ...], bool]:
        labelled = bool(statement.wording.clause) and statement.needs_heading
        label = f"{statement.heading}: " if labelled else ""
        text, edits = spell_out(label + statement.text, statement.heading, self.glossary, self._kept)
        return read_words(unshouted(text, self.glossary)), tuple(edits), labelled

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
        if (quiet := unshouted(spelled, self.glossary)) != spelled:
            spelled, edits = quiet, [*edits, Edit("layout", spelled.replace(GLUE, " "), quiet.replace(GLUE, " "))]
        self._edits += edits if record else []
        return with_day_prepositions(read_words(without_full_stop(spelled), self.glossary))

    def _as_sentences(
        self, words: list[Word], heading: list[Word], statement: Statement
    ) -> tuple[list[list[Word]], bool]:
        """The words as sentences, and whether the first carries the heading."""
        wording = statement.wording
        setting = Setting(wording.plan, self._reader_is_patient, self.audience == "clinician", statement.after_other)
        wholes, uses_heading = under_heading(
            heading,
            wording,
            words,
            setting._replace(after_person=statement.after_person),
            needed=statement.needs_heading,
            names_problem=statement.names_problem,
            is_run_in=statement.is_run_in,
        )
        self._step("heading" if uses_heading else "sentence", words, read_words(". ".join(map(write_words, wholes))))
        return wholes, uses_heading

    def _varied(self, words: list[Word]) -> list[Word]:
        """A neutral frame that follows another gains an "also"."""
        is_framed = [word.key for word in words[:2]] == ["the", "note"] and word_at(words, 2).key.endswith("s")
        repeats, self.after_frame = is_framed and self.after_frame, is_framed and not self.after_frame
        return inserted(words, 2, "also") if repeats else words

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
