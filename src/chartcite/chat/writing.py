"""Asking for a draft, and turning the replies into sentences whose citations exist."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from chartcite.chat.material import load_prompt, shown_message, shown_sentences, size_of, windows
from chartcite.clinical.glossary import Glossary
from chartcite.clinical.layout.notes import sentence_spans
from chartcite.composing.compose import compose
from chartcite.composing.context import gather, with_draft
from chartcite.data.archehr_key import ID_RANGE
from chartcite.data.records import Case, DraftSentence, Edit, Evidence
from chartcite.runtime.chat import ChatRequest

MAX_REPLY_CHARS = 8_000
_BRACKETS = re.compile(r" ?\[([^\[\]]{1,200})\]")
_LIKE_AN_ID = re.compile(r"[A-Za-z_ #^:]{0,12}\d+")
_LAYOUT = re.compile(r"^(?:[-*•#]+|\d{1,2}[.)]) |^```\w*|\*\*")


def draft_requests(case: Case, glossary: Glossary, max_words: int, prompt_chars: int) -> list[ChatRequest] | None:
    """One request for each window of the essential evidence and what qualifies it. None if it cannot be windowed."""
    prompt = load_prompt("writer")
    example = (prompt["example"]["material"], prompt["example"]["reply"])

    def request(evidence: object, words: int) -> ChatRequest:
        material = {**shown_message(case.message), "evidence": evidence, "max_words": words}
        return ChatRequest(prompt["instructions"], material, (example,))

    sentences = [passage.sentence for passage in gather(case, case.essential, glossary)]
    parts = windows(shown_sentences(sentences, glossary), prompt_chars - size_of(request([], max_words)))
    if parts is None:
        return None
    return [request(part, max(max_words * len(part) // len(sentences), min(max_words, 20))) for part in parts]


def with_replies(case: Case, answered: Sequence[tuple[ChatRequest, str]], glossary: Glossary) -> Case | None:
    """The case with the model's sentences, still unchecked. None if the replies hold no sentence.

    A sentence that cites what its request did not hold is taken out. The composer then words the evidence
    that no sentence cites, unless sentences without citations may yet turn out to cover it.
    """
    kept: dict[str, DraftSentence] = {}
    invented: list[DraftSentence] = []
    for request, reply in answered:
        given = {item["id"] for item in request.material["evidence"]}
        for sentence in cited_sentences(reply, given):
            if given.issuperset(sentence.citations):
                kept.setdefault(sentence.text, sentence)
            else:
                invented.append(sentence)
    if not (kept or invented):
        return None
    passages = gather(case, case.essential, glossary)
    tied = {passage.sentence.id for passage in passages if passage.continues}
    draft = [
        replace(sentence, continues=bool(at and sentence.citations) and tied.issuperset(sentence.citations))
        for at, sentence in enumerate(kept.values())
    ]
    if invented or all(sentence.citations for sentence in draft):
        cited = {citation for sentence in draft for citation in sentence.citations}
        untold = [
            Evidence(passage.sentence, "essential", passage.score)
            for passage in passages
            if passage.sentence.id not in cited and not (draft and passage.sentence.is_heading)
        ]
        draft += compose(case, untold, glossary)
    if invented and draft:
        after = " ".join(sentence.text for sentence in draft[len(kept) :])
        at = min(len(kept), len(draft) - 1)
        removals = (Edit("replacement", sentence.text, after) for sentence in invented)
        draft[at] = replace(draft[at], edits=(*removals, *draft[at].edits))
        case = case.flagged("invented_citation")
    return with_draft(case, draft) if draft else None


def cited_sentences(reply: str, given: Collection[str]) -> Iterator[DraftSentence]:
    """The reply's sentences with the ids that they name, real or not. One with none takes the next on its line."""
    for line in reply.splitlines():
        printable = "".join(filter(str.isprintable, " ".join(line.split())))
        text, marks = _without_marks(_LAYOUT.sub("", printable), given)
        spans = sentence_spans(text)
        # A mark belongs to the sentence that it follows. One that opens the line belongs to the first.
        bounds = [-1, *(start for start, _ in spans[1:]), len(text) + 1]
        for (start, end), (after, limit) in zip(spans, pairwise(bounds), strict=False):
            later = [(at, ids) for at, ids in marks if at > after]
            own = [id for at, ids in later if at <= limit for id in ids]
            borrowed = [id for at, ids in later if at == later[0][0] for id in ids]
            sentence = text[start:end].strip()
            if any(map(str.isalpha, sentence)):
                ending = "." if sentence[-1].isalnum() else ""
                yield DraftSentence(sentence + ending, tuple(dict.fromkeys(own or borrowed)))


def _without_marks(line: str, given: Collection[str]) -> tuple[str, list[tuple[int, list[str]]]]:
    """The line without its citation marks, and where each stood. Other brackets stay."""
    text, marks, done = "", [], 0
    for match in _BRACKETS.finditer(line):
        ids = [id for part in re.split("[,;]", match[1]) for id in _ids(part.strip(" \"'"), given)]
        if all(id in given or _LIKE_AN_ID.fullmatch(id) for id in ids):
            text += line[done : match.start()]
            marks.append((len(text), ids))
            done = match.end()
    return text + line[done:], marks


def _ids(part: str, given: Collection[str]) -> list[str]:
    """One id, or both ends of a range with the given ids between them."""
    if part in given or not (ends := ID_RANGE.fullmatch(part)):
        return [part]
    return [ends[1], *sorted(id for id in given if id.isdecimal() and int(ends[1]) < int(id) < int(ends[2])), ends[2]]
