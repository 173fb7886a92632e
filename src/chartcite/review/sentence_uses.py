"""What a reviewer did with each sentence that was offered, read from the reply as it stands.

`assets/sentences.js` does the same by the same rules.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from chartcite.data.results import Result, SentenceResult
from chartcite.review.page import draft_of, is_in_person

_BREAK = re.compile(r"\n|(?<=[.!?])\s+(?=[^a-z])")
_ALIKE = 0.4


class Uses(NamedTuple):
    named: dict[str, str]
    """`kept`, `added`, `removed` or `reworded`, by the names of `offered`. A spare that was left alone is absent."""
    wordings: dict[str, str]
    """How each sentence that is in the reply reads there."""
    own: list[str]
    """The reviewer's sentences that resemble none of them."""

    @property
    def written(self) -> list[str]:
        """All that no check has seen."""
        return [*(text for name, text in self.wordings.items() if self.named[name] == "reworded"), *self.own]


def offered(result: Result) -> dict[str, SentenceResult]:
    """The draft's sentences as `1`, `2` and so on, and the spares as `s1`, `s2`."""
    groups = {} if is_in_person(result) else {"": result["sentences"], "s": result.get("spare", [])}
    return {f"{prefix}{at}": one for prefix, group in groups.items() for at, one in enumerate(group, 1)}


def sentence_uses(result: Result, reply: str) -> Uses:
    sentences = {name: one["text"] for name, one in offered(result).items()}
    rest, frame, whole = reply, draft_of(result), dict[str, str]()
    for name, text in sentences.items():
        standing = re.compile(rf"(?m)(?:^|(?<=[\n.!?:)\"”•-] )){re.escape(text)}(?!\S)")
        rest, found = standing.subn("\n", rest, count=1)
        frame = frame.replace(text, "\n")
        whole |= {name: text} if found else {}
    missing = {name: text for name, text in sentences.items() if name not in whole}
    wordings, own, fixed = dict(whole), [], _pieces(frame)
    for piece in (piece for piece in _pieces(rest) if piece not in fixed):
        if like := closest(piece, missing):
            wordings[like] = f"{wordings.get(like, '')} {piece}".lstrip()
        else:
            own.append(piece)
    named = {name: "removed" for name in sentences if name.isdigit()} | dict.fromkeys(wordings, "reworded")
    return Uses(named | {name: "kept" if name.isdigit() else "added" for name in whole}, wordings, own)


def closest(text: str, others: Mapping[str, str]) -> str | None:
    """The name of the one that shares most words with `text`, if it shares enough."""
    words = _words(text)
    alike = {
        name: 2 * len(words & (own := _words(other))) / (len(words) + len(own) or 1) for name, other in others.items()
    }
    return max((name for name in alike if alike[name] >= _ALIKE), key=alike.__getitem__, default=None)


def changed_share(draft: str, reply: str) -> float:
    """The edit distance in words, over the length of the longer text."""
    return Levenshtein.normalized_distance(draft.split(), reply.split())


def _pieces(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _BREAK.split(text))))


def _words(text: str) -> set[str]:
    """Cut short, so that "stopped" is "stopping"."""
    return {word[:5] for word in re.findall(r"[a-z]{3,}|[0-9]+", text.lower())}
