"""What the ranker knows about each sentence besides its text: shared words, place in the note, and age."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from chartcite.clinical.keywords import keywords
from chartcite.clinical.layout.sections import section_kind
from chartcite.clinical.parsing import parse
from chartcite.data.records import Sentence
from chartcite.ranking.layout import as_ranked
from chartcite.runtime.sessions import Floats

FEATURE_COUNT = 20


def sentence_features(query: str, sentences: Sequence[Sentence]) -> Floats:
    """One row of `FEATURE_COUNT` values for each sentence."""
    literal = [set(keywords(as_ranked(item).plain)) for item in sentences]
    glossed = [set(keywords(as_ranked(item).explained)) for item in sentences]
    headings = [set(keywords(parse(item.heading).explained)) for item in sentences]
    asked, asked_glossed = set(keywords(parse(query).plain)), set(keywords(parse(query).explained))
    overlaps = np.stack([_overlap(asked, literal), _overlap(asked_glossed, glossed), _overlap(asked, headings)], axis=1)
    dates = sorted({item.date for item in sentences if item.date})
    ages = {date: rank / (len(dates) - 1) * 2 - 1 for rank, date in enumerate(dates) if len(dates) > 1}
    rows = []
    for position, item in enumerate(sentences):
        previous = sentences[position - 1] if position else None
        opens_note = previous is None or previous.note_id != item.note_id
        kind = section_kind(item.heading)
        rows.append(
            [
                len(asked & literal[position]) / (len(literal[position]) + 1),
                len(asked & glossed[position]) / (len(asked) + 1),
                math.log1p(len(literal[position])) - 2,
                any(word[0].isdigit() for word in asked & literal[position]),
                item.is_heading,
                item.heading_id == item.id,
                previous is not None and not opens_note and previous.heading_id == item.heading_id,
                opens_note,
                kind == "family history",
                kind in ("plan", "diagnoses"),
                kind == "problem",
                ages.get(item.date, 0) if item.date else 0,
                item.date in ages,
                math.log(len(sentences)) / 2 - 1.5,
            ]
        )
    relative = overlaps / (overlaps.max(axis=0) + 0.1)
    return np.hstack([np.log1p(overlaps), relative, np.array(rows, dtype=np.float32)]).astype(np.float32)


def _overlap(asked: set[str], sentences: list[set[str]]) -> Floats:
    """Shared words, each weighed by how few of the sentences have it."""
    shared = [asked & words for words in sentences]
    counts = Counter(word for words in shared for word in words)
    return np.array([math.fsum(counts[word] ** -0.5 for word in words) for words in shared], dtype=np.float32)
