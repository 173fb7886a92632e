"""Splitting a run-on at its semicolons, unless something before one still governs what follows."""

from collections.abc import Sequence

from chartcite.composing.words import Word, word_at

_GOVERNING = ("if", "unless", "until", "when", "once", "whether", ":", "include", "includes", "including", "following")
_HANGING = ("with", "without", "which", "whereas", "as", "such", "especially", "including")


def split_run_on(words: Sequence[Word]) -> list[list[Word]]:
    pieces: list[list[Word]] = [[]]
    governed = False
    for position, word in enumerate(words):
        ahead = words[position + 1 : position + 5]
        stops = (
            word.text == "."
            and bool(ahead)
            and bool(ahead[0].gap)
            and (ahead[0].text[0].isupper() or bool(word.gap) or len(word_at(words, position - 1).text) > 6)
            and len(pieces[-1]) > 1
        )
        if stops or (word.text == ";" and not governed and pieces[-1] and _stands_alone(ahead)):
            pieces.append([])
            governed = False
        else:
            pieces[-1].append(word)
            governed |= word.key in _GOVERNING or (word.key in ("denies", "denied") and not _has_more_clauses(words))
    return [piece for piece in pieces if piece]


def _stands_alone(opening: Sequence[Word]) -> bool:
    """A word or two, or a piece that opens with "and" or "or", is the rest of a list."""
    if len(opening) <= 2 or opening[0].tag == "conj" or opening[0].key in _HANGING:
        return False
    return all(word.text != ";" for word in opening[:3])


def _has_more_clauses(words: Sequence[Word]) -> bool:
    return sum(word.text == ";" for word in words[:200]) == 1 and any(word.tag == "aux" for word in words[:200])
