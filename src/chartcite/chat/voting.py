"""Choosing evidence by the votes of several samples."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from chartcite.chat.examples import ExamplePool
from chartcite.chat.material import load_prompt, shown_message, shown_sentences, size_of, windows
from chartcite.clinical.glossary import Glossary
from chartcite.data.records import Case, Relevance
from chartcite.runtime.chat import ChatReply, ChatRequest, json_object


class Ballot(NamedTuple):
    essential: frozenset[str]
    relevant: frozenset[str]
    """Essential or supplementary."""


class Vote(NamedTuple):
    score: float
    label: Relevance


def vote_requests(
    case: Case, glossary: Glossary, pool: ExamplePool | None, shots: int, prompt_chars: int
) -> list[ChatRequest] | None:
    """One request for each window of the candidates. Examples take at most half the room. None if nothing fits."""
    sentences = shown_sentences(case.candidates, glossary)
    bare = ChatRequest(load_prompt("ranker")["instructions"], {**shown_message(case.message), "sentences": []})
    examples = pool.nearest(case, shots, (prompt_chars - size_of(bare)) // 2) if pool else ()
    request = replace(bare, examples=examples)
    parts = windows(sentences, prompt_chars - size_of(request))
    if parts is None:
        return None
    return [replace(request, material={**bare.material, "sentences": part}) for part in parts]


def read_ballot(text: str, given: Collection[str]) -> Ballot | None:
    """None for a reply that is not the JSON asked for, or that names a sentence it was not given."""
    found = json_object(text) or {}
    lists = found.get("essential"), found.get("supplementary") or []
    if not (isinstance(lists[0], list) and isinstance(lists[1], list)):
        return None
    essential, supplementary = frozenset(map(str, lists[0])), frozenset(map(str, lists[1]))
    relevant = essential | supplementary
    return Ballot(essential, relevant) if relevant.issubset(given) else None


def count_votes(request: ChatRequest, samples: Sequence[ChatReply], agreement: float) -> list[Vote] | str:
    """A vote for each sentence of the window or, unless most samples gave a ballot, the commonest reason why not."""
    ids = [item["id"] for item in request.material["sentences"]]
    read = [None if reply.failure else read_ballot(reply.text, ids) for reply in samples]
    ballots = [ballot for ballot in read if ballot]
    if 2 * len(ballots) <= len(samples):
        reasons = (reply.failure or "unusable reply" for reply, ballot in zip(samples, read, strict=True) if not ballot)
        return Counter(reasons).most_common(1)[0][0]

    def vote(id: str) -> Vote:
        essential = sum(id in ballot.essential for ballot in ballots) / len(ballots)
        relevant = sum(id in ballot.relevant for ballot in ballots) / len(ballots)
        score = (essential + relevant) / 2
        if essential >= agreement:
            return Vote(score, "essential")
        return Vote(score, "supplementary" if relevant >= agreement else "not-relevant")

    return [vote(id) for id in ids]
