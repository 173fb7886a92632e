"""The infilling model, whose lower-ranked guesses at a masked term make non-factual samples (MEDAL, section 3.3)."""

from collections.abc import Sequence
from typing import Self

from chartcite.clinical.facts import changed_facts
from chartcite.clinical.parsing import parse
from chartcite.corrector.cloze import Cloze
from chartcite.corrector.prompts import readable
from chartcite.corrector.support import ENCODER
from chartcite.corrector.words import words_of
from chartcite.runtime.encoder import load_encoder
from chartcite.runtime.generator import Decoding, Generator, load_generator
from chartcite.runtime.tuned import open_tuned

BEAMS = 15
FIRST_RANK = 5
_TERM_TOKENS = 8
_SENTINEL = "<extra_id_0>"
_SYNONYM_COSINE = 0.75


def cloze_prompt(cloze: Cloze, reader: Generator) -> str:
    """The masked text, then its context. T5 gets the mask that it was pretrained with."""
    mask = "[MASK]" if reader.tokenizer.token_to_id(_SENTINEL) is None else _SENTINEL
    masked = readable(cloze.masked("[MASK]"), reader).text.replace("[MASK]", mask)
    return f"{masked} Context: {readable(parse(cloze.context).plain, reader).text}"


class Infiller:
    def __init__(self, generator: Generator) -> None:
        self._generator = generator

    @classmethod
    def load(cls, folder: str) -> Self:
        tuned = open_tuned(folder, "infiller")
        return cls(load_generator(tuned.settings["base"], tuned.folder / "weights.safetensors"))

    def guesses(self, cloze: Cloze) -> list[str]:
        """The guesses at ranks 5 to 15, or none if the question is past the model's window."""
        prompt = cloze_prompt(cloze, self._generator)
        if not self._generator.fits(prompt):
            return []
        decoding = Decoding(BEAMS, max_tokens=_TERM_TOKENS, candidates=BEAMS, length_penalty=0)
        ranked = self._generator.generate([prompt], decoding)[0]
        return [guess.text for guess in ranked[FIRST_RANK - 1 :] if guess.finished and guess.text]


def false_fillings(cloze: Cloze, guesses: Sequence[str]) -> list[str]:
    """The guesses that make the text false. The others would teach the corrector to change what is true."""
    guesses = [guess for guess in guesses if not _may_be_true(cloze, guess)]
    if not guesses:
        return []
    vectors = load_encoder(ENCODER).embed([cloze.term.words, *guesses])
    return [
        guess
        for guess, cosine in zip(guesses, vectors[1:] @ vectors[0], strict=True)
        # "Left" and "right" embed as closely as synonyms do, so a changed fact overrules the cosine.
        if cosine < _SYNONYM_COSINE or changed_facts(cloze.term.words, guess).added
    ]


def _may_be_true(cloze: Cloze, guess: str) -> bool:
    """True for the term in other words, a part of it, its plain meaning, or something else that the source says."""
    term, new = _normals(cloze.term.words), _normals(parse(guess).plain)
    if cloze.term.entry == "negation":
        return not new or "not" in new
    if new <= _normals(parse(cloze.term.words).explained) or new <= _normals(parse(cloze.context).explained) | term:
        return True
    return cloze.term.entry != "entity" and not changed_facts(cloze.text, cloze.filled(guess)).added


def _normals(text: str) -> set[str]:
    return {word.normal for word in words_of(text) if word.counts}
