"""What the tuned aligner knows about each pair of an answer sentence and a source sentence.

A source is cited for what it alone contributes, so most features measure the share of the answer's words that a
source covers, before and after the other sources have had their turn. None depends on the subject, so they carry
over to other kinds of text.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from chartcite.citation.similarity import rouge_l
from chartcite.clinical.keywords import keywords
from chartcite.clinical.parsing import parse
from chartcite.data.records import Sentence
from chartcite.runtime.encoder import Encoder
from chartcite.runtime.sessions import Floats, unit_rows

_GREEDY_ROUNDS = 6


def link_features(encoder: Encoder, answers: Sequence[str], sources: Sequence[Sentence]) -> Floats:
    """An array of `[answers, sources, features]`."""
    claims = [parse(text).plain for text in answers]
    texts = [parse(item).plain for item in sources]
    states = [tokens[1:-1] if len(tokens) > 2 else tokens for tokens in encoder.token_states([*claims, *texts])]
    claim_states, source_states = states[: len(claims)], states[len(claims) :]
    means = unit_rows(np.stack([tokens.mean(axis=0) for tokens in states]))
    literal = [
        keywords(f"{text} {item.text}" if text != item.text else text)
        for text, item in zip(texts, sources, strict=True)
    ]
    glossed = [set(keywords(parse(item).explained)).union(words) for item, words in zip(sources, literal, strict=True)]
    source_tokens = unit_rows(np.concatenate(source_states))
    starts = np.cumsum([0, *map(len, source_states)])
    word_sets, pair_sets = [set(words) for words in literal], [set(pairwise(words)) for words in literal]

    rows = []
    for claim, tokens in zip(claims, claim_states, strict=True):
        words = keywords(claim)
        by_word = _word_features(words, set(keywords(parse(claim).explained)), word_sets, glossed, pair_sets)
        rows.append(np.stack([*by_word, *_token_features(unit_rows(tokens) @ source_tokens.T, starts)], axis=1))
    overall = np.stack([means[: len(claims)] @ means[len(claims) :].T, rouge_l(claims, texts)], axis=2)
    pairs = np.concatenate([overall, np.stack(rows)], axis=2)
    return np.concatenate(
        [pairs, *_context(pairs[:, :, :4], sources, claim_states, source_states)], axis=2, dtype=np.float32
    )


def _word_features(
    words: list[str],
    meanings: set[str],
    literal: list[set[str]],
    glossed: list[set[str]],
    pairs: list[set[tuple[str, str]]],
) -> list[Floats]:
    unique = sorted(set(words)) or [""]
    has = np.array([[word in source for word in unique] for source in literal], dtype=np.float32)
    hinted = np.array([[word in source for word in unique] for source in glossed], dtype=np.float32)
    rarity = 1 / np.sqrt(has.sum(axis=0).clip(1))
    numbers = np.array([word[:1].isdigit() for word in unique], dtype=np.float32)
    sizes = np.array([len(source) + 1 for source in literal], dtype=np.float32)
    own_pairs = set(pairwise(words))
    gain = _greedy_gain(np.maximum(has, 0.6 * hinted) * rarity)
    return [
        has @ rarity / rarity.sum(),
        gain / rarity.sum(),
        np.log1p(gain),
        np.log1p(has @ rarity),
        np.log1p(has @ (has.sum(axis=0) == 1)),
        np.log1p((hinted - has) @ (has.sum(axis=0) == 0)),
        np.log1p(has @ (numbers * rarity**2)),
        has.sum(axis=1) / sizes,
        np.array([len(meanings & source) / (len(meanings) + 1) for source in glossed], dtype=np.float32),
        np.log1p(np.array([len(own_pairs & source) for source in pairs], dtype=np.float32)),
        np.full(len(literal), has.max(axis=0).mean(), dtype=np.float32),
    ]


def _token_features(similarity: Floats, starts: np.ndarray) -> list[Floats]:
    """The same measures over contextual tokens, which also match paraphrases."""
    best = np.maximum.reduceat(similarity, starts[:-1], axis=1).T
    echoed = np.add.reduceat(similarity.max(axis=0), starts[:-1]) / np.diff(starts)
    strong = (best - 0.3).clip(0)
    runner_up = np.partition(np.vstack([strong, np.zeros_like(strong[:1])]), -2, axis=0)[-2]
    lead = (strong - runner_up).clip(0)
    gain = _greedy_gain(strong)
    wins = best == best.max(axis=0)
    return [
        best.mean(axis=1),
        best.max(axis=1),
        np.asarray(echoed),
        wins.mean(axis=1),
        np.log1p((wins * strong).sum(axis=1)),
        np.log1p(lead.sum(axis=1)),
        lead.max(axis=1),
        np.log1p(gain),
        gain / (gain.sum() + 0.1),
        np.full(len(best), best.max(axis=0).mean(), dtype=np.float32),
    ]


def _greedy_gain(cover: Floats) -> Floats:
    """What each source adds when sources are taken one at a time, the one that adds most first."""
    covered, taken = np.zeros_like(cover[0]), np.zeros(len(cover), dtype=np.float32)
    for _ in range(_GREEDY_ROUNDS):
        gains = (cover - covered).clip(0).sum(axis=1)
        best = gains.argmax()
        taken[best] += gains[best]
        covered = np.maximum(covered, cover[best])
    return np.asarray(taken + (cover - covered).clip(0).sum(axis=1))


def _context(main: Floats, sources: Sequence[Sentence], claims: list[Floats], texts: list[Floats]) -> list[Floats]:
    """Each pair against the answer's best source, the source's best answer, and the source's neighbours."""
    around = np.pad(main, ((0, 0), (1, 1), (0, 0)))
    favourite = main.sum(axis=2).argmax(axis=1)
    places = np.arange(len(sources))
    facts = np.broadcast_arrays(
        1 / (1 + np.abs(places - favourite[:, None])),
        np.array([[item.id == sources[at].heading_id for item in sources] for at in favourite]),
        np.array([item.is_heading for item in sources]),
        np.log([len(tokens) for tokens in texts]) - 3,
        np.log([[len(tokens)] for tokens in claims]) - 3,
    )
    relative = [
        main - main.max(axis=1, keepdims=True),
        main - main.max(axis=0),
        main - main.mean(axis=1, keepdims=True),
    ]
    return [*relative, around[:, :-2], around[:, 2:], np.stack(facts, axis=2)]
