"""Lists whose items share one verb: it is supplied where that is sure, and else the list is kept whole."""

from collections.abc import Sequence

from chartcite.composing.copula import with_copula
from chartcite.composing.frames import category
from chartcite.composing.parts import Part
from chartcite.composing.predicates import finite_verb
from chartcite.composing.scope import may_be_future
from chartcite.composing.subjects import Setting
from chartcite.composing.words import read_words


def complete_listed_subject(parts: Sequence[Part], setting: Setting) -> bool:
    """ "Speech, sensation, gait all normal": the parts before the last are the start of its subject."""
    *earlier, last = parts
    keys = [word.key for word in last.words[:5]]
    if not earlier or last.mark != "," or last.denied or not {"and", "all", "both"} & {*keys, last.link}:
        return False
    start = max((at for at, part in enumerate(earlier) if part.link or not part.joint), default=0)
    items = earlier[start:]
    if not all(part.role == "phrase" and all(word.tag == "word" for word in part.words) for part in items):
        return False
    joint = last.joint if "and" in (*keys, last.link) else read_words(" and")
    pair = [*items[-1].words, *read_words(" and"), *last.words]
    whole = None if finite_verb(pair) or may_be_future(pair, setting) else with_copula(pair)
    if (
        not whole
        or whole[: len(items[-1].words) + 2] != pair[: len(items[-1].words) + 2]
        or (last.link and len(items) < 2)
    ):
        return False
    for part in items:
        part.role = "opening"
    last.joint, last.words, last.role = joint, whole[len(items[-1].words) + 1 :], "completed"
    return True


def keep_lists_whole(parts: Sequence[Part]) -> None:
    """In "Fever, chills absent" and "Stopped aspirin, Plavix" the verb may hold for every item, or for one.

    Such parts are marked as unreadable and tied together, so that they are quoted.
    """
    for position in reversed(range(1, len(parts))):
        previous, part = parts[position - 1], parts[position]
        own = part.own_words
        if part.mark != "," or part.link or not own or own[0].tag != "word" or not previous.words:
            continue
        is_bare = previous.role == "phrase" and all(word.tag == "word" for word in previous.words)
        is_alike = bool(category(previous.words)) and category(previous.words) in (category(own[:1]), category(own[:2]))
        is_qualified = any(word.among("unreal") for word in own[1:]) and not any(word.tag == "num" for word in own)
        is_qualified &= category(own[:1]) in ("", category(previous.words)) or not category(previous.words)
        has_verb = part.role == "other" or part.is_clause or is_qualified
        shares_verb = is_bare and has_verb and part.role != "order" and (is_alike or is_qualified or part.tied_back)
        is_fronted = previous.role == "completed" and previous.words[-1].key == previous.own_words[0].key
        is_fronted = is_fronted and previous.words[-1].can_be("participle")
        if shares_verb or (is_fronted and not part.is_clause and category(own[:1]) in ("", "care") and not own[0].base):
            previous.role = part.role = "other"
            previous.tied_back = part.governed = True
