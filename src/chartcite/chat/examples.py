"""Worked examples for the ranker, from a labelled ArchEHR-QA set."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from chartcite.chat.material import shown_message, shown_sentences
from chartcite.clinical.glossary import Glossary
from chartcite.clinical.keywords import keywords
from chartcite.clinical.layout.notes import split_notes
from chartcite.data.archehr import LabelledCase, read_labelled
from chartcite.data.records import Case, Record, Sentence
from chartcite.errors import ChartciteError
from chartcite.runtime.chat import as_json

_SAME_NOTE = 0.3
"""The share of the shorter note's sentences that, found in both, makes two notes one."""


@dataclass(frozen=True, repr=False)
class _Example(Record):
    labelled: LabelledCase
    message: str
    keywords: frozenset[str]
    sentences: frozenset[str]


class ExamplePool:
    def __init__(self, path: str, key: str | None, glossary: Glossary) -> None:
        self._glossary = glossary
        self._examples = [
            _Example(
                item,
                _bare(item.case.message.message),
                frozenset(keywords(item.case.message.message)),
                _bare_sentences(split_notes(item.case.notes)),
            )
            for item in read_labelled(path, key)
            if item.relevance and item.case.notes
        ]
        if not self._examples:
            raise ChartciteError(f"{path} has no case with evidence labels. Give a set whose key has them.")

    def nearest(self, case: Case, count: int, room: int) -> tuple[tuple[Any, str], ...]:
        """The examples whose messages are most like this one's, in at most `room` characters together.

        None shares the case's message or note, or is a variant of one that does: its labels would give the answer away.
        """
        message, sentences = _bare(case.message.message), _bare_sentences(case.sentences)
        own_notes = {
            item.labelled.note_id
            for item in self._examples
            if item.message == message
            or len(item.sentences & sentences) >= _SAME_NOTE * min(len(item.sentences), len(sentences))
        }
        words = frozenset(keywords(case.message.message))
        others = [item for item in self._examples if item.labelled.note_id not in own_notes]
        others.sort(key=lambda item: -len(item.keywords & words) / (len(item.keywords | words) or 1))
        chosen: list[tuple[Any, str]] = []
        for item in others:
            if len(chosen) == count:
                break
            if sum(len(note.text) for note in item.labelled.case.notes) < room:
                material, reply = self._turns(item.labelled)
                if (size := len(as_json(material)) + len(reply)) <= room:
                    chosen.append((material, reply))
                    room -= size
        return tuple(chosen)

    def _turns(self, item: LabelledCase) -> tuple[Any, str]:
        sentences = split_notes(item.case.notes)
        reply = {
            label: [sentence.id for sentence in sentences if item.relevance.get(sentence.id) == label]
            for label in ("essential", "supplementary")
        }
        material = {**shown_message(item.case.message), "sentences": shown_sentences(sentences, self._glossary)}
        return material, json.dumps(reply)


def _bare(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())


def _bare_sentences(sentences: Iterable[Sentence]) -> frozenset[str]:
    return frozenset(_bare(sentence.text) for sentence in sentences if not sentence.is_heading)
