"""Training pairs that obey the vocabulary, made from statements and the freely worded answers that cite them.

Forcing an answer into its statement's words would break its grammar. So the answer stays as it is, and the statement
takes on the answer's content words and tenses, keeping its own linking words, pauses and frames.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile

from chartcite.generation.vocabulary import Token, tokens

_CLAUSE_BREAK = re.compile(
    r"; |, (?:and|but|so|while|although|whereas) (?=(?:\S+ ){1,5}?(?:was|were|had|should|\w+ed)\b)"
)
_LEAST_SHARED = 0.4


def projected(statement: str, answers: Sequence[str], sex: str) -> tuple[str, str] | None:
    """The statement recast in the content words of the nearest answer or clause, and that text, if one is near."""
    targets = [*answers, *(_as_sentence(clause) for answer in answers for clause in _CLAUSE_BREAK.split(answer))]
    source = tokens(statement, sex)
    matchers = {target: _matcher(source, tokens(target, sex)) for target in targets}
    target = max(matchers, key=lambda text: matchers[text].ratio(), default="")
    if not target or matchers[target].ratio() < _LEAST_SHARED:
        return None
    wanted = tokens(target, sex)
    here, there = ([at for at, token in enumerate(side) if not token.is_free] for side in (source, wanted))
    anchors = [
        (here[a + n], there[b + n]) for a, b, size in matchers[target].get_matching_blocks() for n in range(size)
    ]
    pieces, last = [], (-1, -1)
    for a, b in [*anchors, (len(source), len(wanted))]:
        own, other = source[last[0] + 1 : a], wanted[last[1] + 1 : b]
        pieces += _gap(own, statement, other, target) + _written(wanted[b : b + 1], target)
        last = (a, b)
    return _as_sentence(re.sub(r" ([,;:.])(?!\d)", r"\1", " ".join("".join(pieces).split()))), target


def _matcher(*sides: Sequence[Token]) -> SequenceMatcher[str]:
    one, other = ([token.lemma for token in side if not token.is_free] for side in sides)
    return SequenceMatcher(None, one, other, autojunk=False)


def _gap(own: Sequence[Token], statement: str, other: Sequence[Token], target: str) -> list[str]:
    """What stands between two shared words: the target's content, amid the statement's linking words."""
    opening = _free_run(own)
    if any(token.lemma in ("be", "have") for token in opening):
        return _written(other, target)
    if all(token.is_free for token in other):
        return _written(own, statement) if all(token.is_free for token in own) else _written(other, target)
    return _written(opening, statement) + _written(other[len(_free_run(other)) if own else 0 :], target)


def _free_run(run: Sequence[Token]) -> list[Token]:
    return list(takewhile(lambda token: token.is_free and token.text != ".", run))


def _written(run: Sequence[Token], text: str) -> list[str]:
    """Each token with a space before it, unless it was joined to a sign or a number."""
    return [" " * (not token.start or text[token.start - 1] == " ") + token.text for token in run]


def _as_sentence(text: str) -> str:
    return text[:1].upper() + text[1:].rstrip(".,;:") + "."
