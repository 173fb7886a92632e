"""Cutting a statement at its commas, dashes and linking words."""

from collections.abc import Sequence
from dataclasses import dataclass

from chartcite.composing.copula import with_copula
from chartcite.composing.patterns import fits
from chartcite.composing.predicates import finite_verb
from chartcite.composing.words import Word, read_words, word_at

_LINKS = ("so", "but", "though", "although", "however", "because", "and", "then")


@dataclass
class Part:
    """The words between two commas or linking words; `joint` is what stands before them."""

    joint: list[Word]
    words: list[Word]

    @property
    def link(self) -> str:
        return next((word.key for word in reversed(self.joint) if word.tag != "mark"), "")

    @property
    def mark(self) -> str:
        return "".join(word.text for word in self.joint if word.tag == "mark")


def split_parts(words: Sequence[Word]) -> list[Part]:
    parts = [Part([], [])]
    for position, word in enumerate(words):
        current, ahead = parts[-1], words[position + 1 : position + 12]
        is_link = word.key in _LINKS and word.tag != "word" and _links(word, current, ahead)
        if word.text in (",", ";") or is_link or _is_dash(words, position) or _ends_clause(word, current):
            if current.words:
                parts.append(Part([], []))
            parts[-1].joint.append(word)
        elif _starts_order(words, position, current) or (
            current.words and fits(words, "unmarked_denial", position - 1)
        ):
            parts.append(Part(read_words(","), [word]))
        else:
            current.words.append(word)
    return parts


def _starts_order(words: Sequence[Word], position: int, condition: Part) -> bool:
    first = word_at(condition.words, 0)
    if words[position].key == "please" or first.key != "if":
        return words[position].key == "please" and first.tag in ("prep", "sub")
    is_last = all(word.text != "," for word in words[position : position + 12]) or words[position].key == "call"
    is_last |= word_at(words, position + 1).key == "the"
    return len(condition.words) > 1 and is_last and fits(words, "order_after_condition", position - 1) == position + 2


def _ends_clause(word: Word, part: Part) -> bool:
    """True for a colon after a statement, as against one after a label."""
    return (
        word.text == ":"
        and len(part.words) > 2
        and bool(part.words[0].can_be("past") or finite_verb(part.words) or with_copula(part.words))
    )


def _is_dash(words: Sequence[Word], position: int) -> bool:
    word, after = words[position], word_at(words, position + 1)
    is_range = after.tag == "num" and word_at(words, position - 1).tag == "num"
    return word.text in "-–—" and bool(after.gap and after.text) and after.tag != "conj" and not is_range


def _links(word: Word, current: Part, ahead: Sequence[Word]) -> bool:
    after = word_at(ahead, 0)
    if word.key in ("although", "though", "because"):
        return (
            bool(current.words or current.joint)
            and after.key != "of"
            and word_at(current.words, len(current.words) - 1).key != "even"
        )
    if word.key == "so":
        is_degree = after.among("states") and word_at(current.words, len(current.words) - 1).tag == "aux"
        return after.key not in ("that", "as", "far", "much", "long", "many") and not is_degree and bool(ahead)
    if word.key in ("then", "however"):
        return not current.words or (word.key == "however" and after.tag in ("word", "det", "pron") and not after.base)
    if word.key != "and" or not current.words:
        return True
    right = ahead[: next((at for at, later in enumerate(ahead) if later.text in ",;"), len(ahead))]
    left = current.words[:30]
    if after.key in ("he", "she", "it", "they") and left[0].can_be("participle"):
        return finite_verb(left) is None and finite_verb(right) is not None
    return finite_verb(left) is None and with_copula(left) is not None and with_copula(right) is not None
