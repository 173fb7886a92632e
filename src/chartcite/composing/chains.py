"""Making a statement into sentences without guessing what its commas stand for.

Prose is left alone. In shorthand a comma stays a comma, unless a whole clause surely stands on each side of it.
A sentence with a part that has no sure place in it is given no words, and is quoted after "The note says:".
"""

from collections.abc import Sequence
from itertools import pairwise

from chartcite.clinical.cues import denials
from chartcite.composing.fragments import Clause, as_clause, follows_on, is_opening, is_trailing, next_clause
from chartcite.composing.frames import as_said, category, in_frame, is_plain_phrase, is_sure_phrase
from chartcite.composing.nouns import is_subject
from chartcite.composing.parts import Part, split_parts
from chartcite.composing.patterns import fits
from chartcite.composing.predicates import finite_verb
from chartcite.composing.prose import has_articles, is_prose
from chartcite.composing.subjects import Setting, is_order
from chartcite.composing.words import Word, inserted, read_words, word_at

_BEFORE_ITEMS = ("with", "without", "or")


def as_sentences(words: Sequence[Word], setting: Setting) -> list[list[Word]]:
    """The statement as whole sentences, or quoted."""
    parts = split_parts(words)
    start = int(len(parts) > 1 and parts[1].mark == "," and not parts[1].link and is_opening(parts[0].words))
    if (is_prose(words) or _has_listed_subject(parts)) and not is_order(parts[start].words):
        return [_written(parts)]
    if parts[0].joint or not all(part.words for part in parts) or any(word.text in ("→", "=") for word in words):
        return [as_said(words)]
    opening = [*parts[0].words, *parts[1].joint] if start else []
    if head := as_clause(parts[start].words, setting, opening):
        return _from_clause(opening, head, parts[start:], setting) or [_left_alone(parts, head)]
    if not start and is_sure_phrase(parts[0].words) and all(map(_is_item, parts[1:])):
        return [in_frame(words, words, setting)]
    return [as_said(words)]


def has_clause(words: Sequence[Word]) -> bool:
    """True if the words open with a statement, or with one that lacks only its subject or verb."""
    return is_prose(words) or as_clause(split_parts(words)[0].words, Setting()) is not None


def is_noun_phrase(words: Sequence[Word]) -> bool:
    """True if the words open with something that can be a verb's object, and not with a statement."""
    first, *rest = split_parts(words)
    is_specimen = len(words[0].key) == 1 and words[0].text.endswith(".")
    if first.joint or is_specimen or fits(words, "openings") or has_clause(words):
        return False
    has_verb = any(word_at(part.words, 0).tag == "aux" and not part.link for part in rest)  # "The mass, a cyst, was"
    return is_plain_phrase(first.words) and not has_verb


def is_list(words: Sequence[Word]) -> bool:
    """True for noun phrases alone, with whatever trails them."""
    return is_noun_phrase(words) and all(map(_is_item, split_parts(words)))


def _written(parts: Sequence[Part]) -> list[Word]:
    return [word for part in parts for word in (*part.joint, *part.words)]


def _left_alone(parts: Sequence[Part], head: Clause) -> list[Word]:
    words = _written(parts)
    verb = finite_verb(head.words) or 0
    is_written_out = has_articles(words) or head.words[verb].tag == "aux"
    is_sentence = head.kind == "instruction" or (head.kind == "written" and is_subject(head.words[:verb]))
    return words if is_sentence and is_written_out else as_said(words)


def _has_listed_subject(parts: Sequence[Part]) -> bool:
    """ "Speech, sensation, and gait are normal"."""
    for position, part in enumerate(parts):
        if (verb := finite_verb(part.words)) is not None:
            return position > 1 and part.link == "and" and part.words[verb].key in ("are", "were")
        if not is_plain_phrase(part.words):
            break
    return False


def _is_item(part: Part) -> bool:
    if not part.words or part.mark not in ("", ",") or part.link not in ("", "and"):
        return False
    return is_sure_phrase(part.words) or (part.words[0].key in _BEFORE_ITEMS and is_sure_phrase(part.words[1:]))


def _from_clause(opening: list[Word], head: Clause, parts: Sequence[Part], setting: Setting) -> list[list[Word]] | None:
    """The sentences that start with this clause; None if one of the later parts has no sure place."""
    sentences = [[*opening, *inserted(head.words, 0, "")]]
    before, is_closed = [*opening, *parts[0].words], True
    for previous, part in pairwise(parts):
        clause = next_clause(part, before, head, setting) if is_closed or part.link else None
        if clause and not part.link and part.mark in (",", ";") and not opening:
            sentences.append(inserted(clause.words, 0, ""))
        elif clause and (part.link or part.mark == ","):
            sentences[-1] += [*(part.joint if part.link else read_words(";")), *inserted(clause.words, 0, "")]
        elif is_trailing(part) or follows_on(part, head) or _is_next_object(previous, part, head):
            sentences[-1] += [*part.joint, *part.words]
        else:
            return None
        head, is_closed = clause or head, bool(clause) or (is_closed and part.words[0].tag == "prep")
        before = [*before[-60:], *part.words]
    return sentences


def _is_next_object(previous: Part, part: Part, head: Clause) -> bool:
    """True for one more noun of the list that a clause ends in: "Denies fever, chills"."""
    if head.kind == "thing" or not _is_item(part) or finite_verb(part.words) is not None:
        return False
    is_denied = any(word.key in denials() for word in head.words)
    return is_denied or category(part.words) == category(previous.words[-1:]) or head.kind in ("order", "instruction")
