"""Shorthand and brand swaps, and typing slips, through nlpaug."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from nlpaug.augmenter.char import KeyboardAug
from nlpaug.augmenter.word import ReservedAug

from chartcite.augmentation.guard import ordinary_words
from chartcite.augmentation.method import Passage, SentenceMethod
from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.phrases import Found, PhraseIndex, rewritten, without_overlap
from chartcite.clinical.rules import load_table

_CUT = "\0"  # Marks the edges of a phrase for nlpaug, whose own tokenizer would respace "2.5 mg/dL".
_TYPO_SHARE = 0.3
_SHORTEST_TYPO_WORD = 5


class GlossarySwaps(SentenceMethod):
    """Swaps shorthand with its full form, and a brand with its generic name. Unsettled shorthand stays."""

    name = "glossary"

    def __init__(self) -> None:
        self._glossary = load_glossary()
        self._short_forms = PhraseIndex(
            (row["expansion"], row["short"])
            for row in load_table("abbreviations.tsv")
            if row["kind"] == "noun" and row["short"].isupper() and " " in row["expansion"]
        )

    def reword_one(self, passage: Passage, rng: random.Random) -> str:
        matches = without_overlap(self._other_forms(passage))
        if not matches:
            return passage.text
        augmenter = ReservedAug(
            [[match.words, match.entry] for match in matches],
            aug_p=0.25,
            tokenizer=lambda text: text.split(_CUT),
            reverse_tokenizer="".join,
        )
        marked = rewritten(passage.text, [(start, end, f"{_CUT}{words}{_CUT}") for start, end, words, _ in matches])
        text = _seeded(augmenter, marked, rng).replace(_CUT, "")
        opens_lower = passage.text[0].isupper() and text[:2].islower()
        return text[0].upper() + text[1:] if opens_lower else text

    def _other_forms(self, passage: Passage) -> Iterator[Found[str]]:
        text = passage.text
        for start, end, expansion in self._glossary.expansions(text, passage.heading):
            if text[start:end] != expansion and not re.search(r"\w", text[start - 1 : start] + text[end : end + 1]):
                yield Found(start, end, text[start:end], expansion)
        if not passage.by_patient:
            yield from self._short_forms.find(text)
        drugs = self._glossary.drugs(text)
        mentions = Counter(match.entry.generic for match in drugs)
        for start, end, words, drug in drugs:
            if mentions[drug.generic] > 1:
                continue  # "Changed from Synthroid to levothyroxine" needs both names.
            if words.lower() != drug.generic.lower():
                yield Found(start, end, words, drug.generic)
            elif len(drug.brands) == 1:  # Several brands may be several formulations.
                yield Found(start, end, words, drug.brands[0])


class Typos(SentenceMethod):
    """Hits a neighbouring key in an everyday word of the patient's message."""

    name = "typos"

    def __init__(self) -> None:
        self._keyboard = KeyboardAug(
            aug_char_max=1, include_special_char=False, include_numeric=False, include_upper_case=False
        )

    def reword_one(self, passage: Passage, rng: random.Random) -> str:
        if not passage.by_patient or rng.random() >= _TYPO_SHARE:
            return passage.text
        words = [word for word in ordinary_words(passage.text, "") if len(word[0]) >= _SHORTEST_TYPO_WORD]
        slips = [(*word.span(), _seeded(self._keyboard, word[0], rng)) for word in rng.sample(words, bool(words))]
        return rewritten(passage.text, slips)


def _seeded(augmenter: Any, text: str, rng: random.Random) -> str:
    """nlpaug draws from the global generator, so seed that for one call."""
    state = random.getstate()
    random.seed(rng.random())
    try:
        return str(augmenter.augment(text)[0])
    finally:
        random.setstate(state)
