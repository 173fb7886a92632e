"""Finding the few sentences of a long chart that are worth the ranker's time."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from chartcite.clinical.keywords import keywords
from chartcite.clinical.parsing import parse
from chartcite.data.records import Sentence
from chartcite.runtime.encoder import Encoder
from chartcite.runtime.sessions import Floats, in_parallel, unit_rows

Rows = NDArray[np.int64]

_DEPTH = 200  # of each ranking that goes into the fusion
_FUSION_OFFSET = 20
_NOTE_OFFSET = 2
_NOTE_WEIGHT = 0.1
_EMBEDDED_SENTENCES = 1000  # for one question
_LATEST_NOTES = 20


class _Keywords:
    """BM25 over sets of keywords, with each word counted once."""

    def __init__(self, texts: Sequence[set[str]]) -> None:
        self._postings = defaultdict(list)
        for row, words in enumerate(texts):
            for word in words:
                self._postings[word].append(row)
        lengths = np.array([len(words) for words in texts])
        self._brevity = 2.2 / (1.3 + 0.9 * lengths / max(1, lengths.mean()))

    def ranked(self, query: str) -> Rows:
        """The rows that share a word with the query, best first, and of equals the last."""
        scores = np.zeros(len(self._brevity))
        for word in sorted(set(keywords(parse(query).explained))):
            if rows := self._postings.get(word):
                scores[rows] += math.log(1 + (len(scores) - len(rows) + 0.5) / (len(rows) + 0.5))
        return np.argsort(scores * self._brevity, kind="stable")[::-1][: np.count_nonzero(scores)]


def _nearest(vectors: Floats, queries: Floats) -> Rows:
    import faiss

    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)
    return np.asarray(index.search(queries, min(_DEPTH, len(vectors)))[1])


class ChartIndex:
    """One patient's distinct sentences, searched by keyword and, in FAISS, by meaning.

    A note is embedded once, when it is first needed. In a very long chart a question needs only the latest notes
    and those that share most words with it. The rest are searched by keyword alone.
    """

    def __init__(self, encoder: Encoder, sentences: Sequence[Sentence]) -> None:
        self._encoder = encoder
        self._sentences = sentences
        self._by_id = {item.id: position for position, item in enumerate(sentences)}
        # A copied-forward sentence is indexed once, where it stands last.
        self._positions = sorted({item.copy_key: at for at, item in enumerate(sentences) if item.is_evidence}.values())
        self._distinct = [sentences[position] for position in self._positions]
        by_note = groupby(range(len(self._distinct)), lambda row: self._distinct[row].note_id)
        self._notes = [list(rows) for _, rows in by_note]
        words = [
            {*keywords(parse(item).explained), *keywords(parse(item.heading).explained)} for item in self._distinct
        ]
        self._sentence_words = _Keywords(words)
        self._note_words = _Keywords([set().union(*(words[row] for row in rows)) for rows in self._notes])
        self._vectors: dict[int, Floats] = {}

    def __len__(self) -> int:
        return len(self._sentences)

    def search(self, queries: Sequence[str], limit: int) -> tuple[Sentence, ...]:
        """At most `limit` sentences in reading order: the best matches, each with its heading and neighbours."""
        chosen: set[int] = set()
        for row in self._ranked(queries):
            wanted = chosen.union(self._with_context(self._positions[row]))
            if len(wanted) > limit:
                break
            chosen = wanted
        return tuple(self._sentences[position] for position in sorted(chosen) if self._sentences[position].is_evidence)

    def _ranked(self, queries: Sequence[str]) -> list[int]:
        """Reciprocal rank fusion. Evidence clusters, so a sentence also gains from its note's rank."""
        by_note_words = self._note_words.ranked(queries[0])
        notes = self._embedded(by_note_words.tolist())
        rows = np.concatenate([self._notes[note] for note in notes])
        asked = self._encoder.embed([parse(query).plain for query in queries])
        by_meaning = rows[_nearest(np.concatenate([self._vectors[note] for note in notes]), asked)]
        fused = np.zeros(len(self._positions))
        for ranking in (*by_meaning, *(self._sentence_words.ranked(query)[:_DEPTH] for query in queries)):
            fused[ranking] += 2 / len(queries) / (_FUSION_OFFSET + np.arange(len(ranking)))

        topics = np.stack([self._vectors[note].sum(axis=0) for note in notes])
        by_topic = np.array(notes)[_nearest(unit_rows(topics), asked[:1])[0]]
        for ranking in (by_topic, by_note_words):
            for rank, note in enumerate(ranking[:_DEPTH]):
                fused[self._notes[note]] += _NOTE_WEIGHT / (_NOTE_OFFSET + rank)
        fused *= np.linspace(0.8, 1, len(fused))  # a slight lead for later sentences
        return [int(row) for row in np.argsort(-fused, kind="stable")[:_DEPTH]]

    def _embedded(self, by_words: list[int]) -> list[int]:
        """The notes that are searched by meaning, embedded if they were not yet."""
        latest = range(len(self._notes))[::-1]
        notes, size = [], 0
        for note in dict.fromkeys([*by_words[:1], *latest[:_LATEST_NOTES], *by_words, *latest]):
            if size < _EMBEDDED_SENTENCES:
                notes.append(note)
                size += len(self._notes[note])
        missing = [note for note in notes if note not in self._vectors]
        self._vectors.update(zip(missing, in_parallel(self._embed_note, missing), strict=True))
        return notes

    def _embed_note(self, note: int) -> Floats:
        sentences = (self._distinct[row] for row in self._notes[note])
        return self._encoder.embed([parse(item).plain for item in sentences])

    def _with_context(self, position: int) -> Iterator[int]:
        hit = self._sentences[position]
        yield self._by_id.get(hit.heading_id or hit.id, position)
        for near in range(max(0, position - 1), min(position + 2, len(self._sentences))):
            if self._sentences[near].note_id == hit.note_id:
                yield near
