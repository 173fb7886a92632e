"""Finding the few sentences of a long chart that are worth the ranker's time."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from chartcite.clinical.keywords import explained, keywords, spelled_out
from chartcite.data.records import Sentence
from chartcite.ranking.timeline import copy_key
from chartcite.runtime.encoder import Encoder
from chartcite.runtime.sessions import Floats, in_parallel

_ENCODED_TOGETHER = 256
_DEPTH = 200  # of each ranking that goes into the fusion
_FUSION_OFFSET = 20


class ChartIndex:
    """One patient's distinct sentences, indexed by meaning in FAISS and by keyword for BM25."""

    def __init__(self, encoder: Encoder, sentences: Sequence[Sentence]) -> None:
        import faiss

        self._encoder = encoder
        self._sentences = sentences
        self._by_id = {item.id: position for position, item in enumerate(sentences)}
        # A copied-forward sentence is indexed once, where it stands last.
        self._positions = sorted({copy_key(item): position for position, item in enumerate(sentences)}.values())
        texts = []
        postings = defaultdict(list)
        lengths = []
        for row, position in enumerate(self._positions):
            item = sentences[position]
            texts.append(spelled_out(item.text, item.heading))
            words = {*keywords(explained(item.text, item.heading)), *keywords(explained(item.heading))}
            lengths.append(len(words))
            for word in words:
                postings[word].append(row)
        self._postings = dict(postings)
        self._brevity = 2.2 / (1.3 + 0.9 * np.array(lengths) / max(1, np.mean(lengths)))  # BM25 with each word once

        order = sorted(range(len(texts)), key=lambda row: len(texts[row]))
        chunks = [
            [texts[row] for row in order[at : at + _ENCODED_TOGETHER]] for at in range(0, len(order), _ENCODED_TOGETHER)
        ]
        vectors = np.concatenate(in_parallel(encoder.embed, chunks))[np.argsort(order)]
        self._vectors = faiss.IndexFlatIP(vectors.shape[1])
        self._vectors.add(vectors)

    def search(self, queries: Sequence[str], limit: int) -> tuple[Sentence, ...]:
        """At most `limit` sentences in reading order: the best matches, each with its heading and neighbours."""
        chosen: set[int] = set()
        for row in self._ranked(queries):
            wanted = chosen.union(self._with_context(self._positions[row]))
            if len(wanted) > limit:
                break
            chosen = wanted
        return tuple(self._sentences[position] for position in sorted(chosen))

    def _ranked(self, queries: Sequence[str]) -> list[int]:
        """Reciprocal rank fusion of both scores for each query, with a slight lead for later sentences."""
        depth = min(_DEPTH, len(self._positions))
        _, by_meaning = self._vectors.search(self._encoder.embed([spelled_out(query) for query in queries]), depth)
        fused = np.zeros(len(self._positions))
        for query, rows in zip(queries, by_meaning, strict=True):
            lexical = self._bm25(query)
            by_words = np.argsort(lexical, kind="stable")[::-1][: min(depth, np.count_nonzero(lexical))]
            for ranking in (rows, by_words):
                fused[ranking] += 1 / (_FUSION_OFFSET + np.arange(len(ranking)))
        fused *= np.linspace(0.8, 1, len(fused))
        return [int(row) for row in np.argsort(-fused, kind="stable")[:depth]]

    def _bm25(self, query: str) -> Floats:
        scores = np.zeros(len(self._positions), dtype=np.float32)
        for word in sorted(set(keywords(explained(query)))):
            if rows := self._postings.get(word):
                scores[rows] += math.log(1 + (len(scores) - len(rows) + 0.5) / (len(rows) + 0.5))
        return np.asarray(scores * self._brevity)

    def _with_context(self, position: int) -> Iterator[int]:
        hit = self._sentences[position]
        yield self._by_id.get(hit.heading_id or hit.id, position)
        for near in range(max(0, position - 1), min(position + 2, len(self._sentences))):
            if self._sentences[near].note_id == hit.note_id:
                yield near
