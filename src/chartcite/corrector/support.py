"""Cuts a long source down to the sentences that support a text (MEDAL, appendix D.4)."""

import numpy as np

from chartcite.citation.similarity import rouge_l, similarity
from chartcite.clinical.layout.notes import sentence_spans
from chartcite.clinical.parsing import parse
from chartcite.runtime.encoder import load_encoder

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_WORDS_PER_SENTENCE = 90
_MOST_WORDS = 220
_PIECE_WORDS = 60
_EMBEDDED = 24  # for each sentence of the text; the others are ruled out by ROUGE-L alone


def supporting(source: str, text: str) -> str:
    """A short source whole. Of a long one, the sentences closest to those of `text`, in their own order."""
    if len(source.split()) <= _WORDS_PER_SENTENCE:
        return source
    claims = [text[start:end] for start, end in sentence_spans(text)] or [text]
    room = min(_MOST_WORDS, _WORDS_PER_SENTENCE * len(claims))
    pieces = list(dict.fromkeys(_pieces(source)))
    overlap = rouge_l(claims, [parse(piece).plain for piece in pieces])
    near = np.unique(np.argsort(-overlap, kind="stable")[:, :_EMBEDDED])
    scores = similarity(load_encoder(ENCODER), claims, [parse(pieces[at]).plain for at in near])
    kept = []
    # Each sentence's best match comes before any sentence's second best.
    for at in dict.fromkeys(near[np.argsort(-scores, kind="stable").T.ravel()].tolist()):
        room -= len(pieces[at].split())
        if room < 0:
            break
        kept.append(at)
    return "\n".join(pieces[at] for at in sorted(kept))


def _pieces(source: str) -> list[str]:
    sentences = [source[start:end].split() for start, end in sentence_spans(source)] or [source.split()]
    return [" ".join(words[at : at + _PIECE_WORDS]) for words in sentences for at in range(0, len(words), _PIECE_WORDS)]
