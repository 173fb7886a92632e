"""Cutting a statement at its commas and linking words, and joining the parts again once they are clauses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from chartcite.composing.frames import is_plain_phrase
from chartcite.composing.predicates import finite_verb, with_copula
from chartcite.composing.words import Word, inserted, read_words, word_at

Role = Literal["clause", "completed", "order", "opening", "relative", "other"]
_LINKS = ("so", "but", "though", "although", "however", "because", "and", "then")
DENIALS = ("no", "not", "without", "denies", "denied", "deny", "negative", "nil", "never", "neither", "nor")


@dataclass
class Part:
    """The words between two commas or linking words; `joint` is what stands before them."""

    joint: list[Word]
    words: list[Word]
    role: Role = "other"

    @property
    def link(self) -> str:
        return next((word.key for word in reversed(self.joint) if word.tag != "mark"), "")

    @property
    def is_clause(self) -> bool:
        return self.role in ("clause", "completed", "order")


def split_parts(words: Sequence[Word]) -> list[Part]:
    parts = [Part([], [])]
    for position, word in enumerate(words):
        current = parts[-1]
        is_link = (
            word.key in _LINKS and word.tag != "word" and _links(word, current, words[position + 1 : position + 12])
        )
        if word.text not in (",", ";") and not is_link:
            current.words.append(word)
        elif current.words:
            parts.append(Part([word], []))
        else:
            current.joint.append(word)
    return parts


def joined_parts(parts: Sequence[Part], *, link: bool = True) -> list[Word]:
    """The parts in order, with "and" before the last of several clauses and "with" before a loose absence."""
    words: list[Word] = []
    after_clause = absences = False
    for position, part in enumerate(parts):
        following = parts[position + 1] if position + 1 < len(parts) else None
        by_comma = [word.text for word in part.joint] == [","] and bool(part.words)
        joint, own = part.joint, part.words
        if after_clause and by_comma and part.is_clause:
            run_goes_on = following is not None and following.is_clause and following.link in ("", "and")
            lacks_subject = own[0].can_be("past") and not own[0].can_be("base") and not own[0].among("modifiers")
            if not (run_goes_on or lacks_subject) and (
                part.role != "clause" or not any(word.tag == "sub" or word.key == "that" for word in words)
            ):
                own = inserted(own, 0, "and")
        elif link and after_clause and by_comma and _takes_with(parts[position - 1], part):
            own, absences = inserted(own, 0, "with"), own[0].key == "no"
        elif (
            by_comma
            and own[0].key == "no"
            and following is None
            and (absences or parts[position - 1].words[2:3] == own[:1])
        ):
            own = inserted(own, 0, "and")
        elif part.is_clause and len(joint) == 1 and part.link not in ("", "because") and words:
            joint = read_words("; however,") if part.link == "however" else [*read_words(","), *joint]
        words += [*joint, *(inserted(own, 0, "") if joint else own)]
        after_clause |= part.is_clause
    return words


def _links(word: Word, current: Part, ahead: Sequence[Word]) -> bool:
    after = word_at(ahead, 0)
    if word.key in ("although", "though", "because"):
        return bool(current.words or current.joint) and after.key != "of"
    if word.key == "so":
        return (
            after.key not in ("that", "as", "far", "much", "long") and not after.among("states") and after.tag != "adv"
        )
    if word.key == "then":
        return not current.words
    if word.key != "and" or not current.words:
        return True
    right = ahead[: next((at for at, later in enumerate(ahead) if later.text in ",;"), len(ahead))]
    left = current.words[:30]
    return finite_verb(left) is None and with_copula(left) is not None and with_copula(right) is not None


def _takes_with(previous: Part, part: Part) -> bool:
    first, keys = part.words[0], {word.key for word in previous.words}
    if not previous.is_clause or previous.role == "order" or not is_plain_phrase(part.words):
        return False
    if first.key == "no":
        return not keys & {"no", "denies", "denied", "without"} and not any(
            word.is_treatment or word.among("activities") for word in part.words[:3]
        )
    if previous.role != "completed" or keys.intersection(DENIALS) or "with" in keys:
        return False
    last = previous.words[-1]
    closed = last.tag == "num" or last.among("states") or last.can_be("participle")
    return closed and first.tag == "word" and any(word.is_finding for word in part.words)
