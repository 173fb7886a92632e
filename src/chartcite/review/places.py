"""Where a flag's words stand in the message or the notes, so that the page can name them and link to them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.people import relatives
from chartcite.composing.flags import sensitive_words
from chartcite.data.records import Note, Record
from chartcite.data.results import EvidenceResult, Result
from chartcite.review.flags import Flag

_MOST_PLACES = 12


class Place(NamedTuple):
    note_id: str | None
    """None for the message."""
    start: int
    end: int


@dataclass(frozen=True, repr=False)
class Places(Record):
    """Each `words` value of `flags.yaml` names one of the methods that start with `_in_`."""

    message: str
    notes: Sequence[Note]
    result: Result

    def of(self, flag: Flag) -> list[Place]:
        find: Callable[[Flag], Iterable[Place]] = getattr(self, f"_in_{flag.words}")
        return list(dict.fromkeys(islice(find(flag), _MOST_PLACES)))

    def _in_message(self, flag: Flag) -> list[Place]:
        return [Place(None, *span) for span in _spans(flag.detail.removesuffix("..."), self.message)]

    def _in_quoted(self, flag: Flag) -> list[Place]:
        """The evidence that the detail quotes, whole or else in part."""
        detail, evidence = " ".join(flag.detail.removesuffix("...").split()), self.result["evidence"]
        texts = [(" ".join(item["text"].split()), _place(item)) for item in evidence if detail]
        return (
            [place for text, place in texts if text == detail]
            or [place for text, place in texts if any(_spans(detail, text)) or (" " in text and text in detail)]
            or self._in_message(flag)
        )

    def _in_quoted_or_essential(self, flag: Flag) -> list[Place]:
        essential = [_place(item) for item in self.result["evidence"] if item["relevance"] == "essential"]
        return self._in_quoted(flag) or essential

    def _in_topic(self, flag: Flag) -> Iterator[Place]:
        yield from (Place(None, *span) for topic, *span in sensitive_words(self.message) if topic == flag.detail)
        for item in self.result["evidence"]:
            spans = (span for topic, *span in sensitive_words(item["text"], "") if topic == flag.detail)
            yield from (_place(item, *span) for span in spans)

    def _in_check(self, flag: Flag) -> list[Place]:
        return list(map(_place, self._cited(flag.code)))

    def _in_evidence_ids(self, flag: Flag) -> list[Place]:
        return [_place(item) for item in self.result["evidence"] if item["id"] in re.split("[ ,]+", flag.detail)]

    def _in_undated(self, _: Flag) -> list[Place]:
        return [_place(item) for item in self._cited() if item["date"] is None]

    def _in_relative(self, flag: Flag) -> list[Place]:
        names = [word for word, relative in relatives().items() if flag.detail.endswith(f" {relative.relation}")]
        return sorted(Place(None, *span) for name in names or relatives() for span in _spans(name, self.message))

    def _in_shorthand(self, flag: Flag) -> list[Place]:
        words = flag.detail.partition(" (")[0]
        return [_place(item, *span) for item in self._cited() for span in _spans(words, item["text"])]

    def _in_later(self, flag: Flag) -> list[Place]:
        """The detail quotes the later sentence, or gives a drug and the later note's date."""
        dated = [item for item in self.result["evidence"] if item["date"] and item["date"] in flag.detail]
        naming = [item for item in dated if any(flag.detail.startswith(name) for name, *_ in _drugs(item["text"]))]
        return self._in_quoted(flag) or list(map(_place, naming or dated))

    def _in_drugs(self, flag: Flag) -> list[Place]:
        """The first mention of each, in the newest note that has one."""
        wanted, found = flag.detail.split(", "), dict[str, Place]()
        for note in self.notes:
            for name, start, end in _drugs(note.text):
                found.setdefault(name, Place(note.note_id, start, end))
        return [found[name] for name in wanted if name in found]

    def _cited(self, check: str | None = None) -> list[EvidenceResult]:
        ids = {id for line in self.result["sentences"] if check in (None, line["check"]) for id in line["citations"]}
        return [item for item in self.result["evidence"] if item["id"] in ids]


def _place(item: EvidenceResult, start: int = 0, end: int | None = None) -> Place:
    return Place(item["note_id"], item["start"] + start, item["end"] if end is None else item["start"] + end)


def _spans(words: str, text: str) -> Iterator[tuple[int, int]]:
    if pattern := r"\s+".join(map(re.escape, words.replace("’", "'").split())):
        yield from (found.span() for found in re.finditer(rf"(?i)(?<!\w){pattern}(?!\w)", text.replace("’", "'")))


def _drugs(text: str) -> list[tuple[str, int, int]]:
    return [(drug.entry.generic.lower(), drug.start, drug.end) for drug in load_glossary().drugs(text)]
