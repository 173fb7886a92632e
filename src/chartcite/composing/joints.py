"""Joining the parts of one sentence with the "and", "with", semicolon or brackets that its commas stood for."""

from collections.abc import Sequence

from chartcite.composing.frames import category
from chartcite.composing.parts import DENIALS, Part
from chartcite.composing.words import Word, inserted, read_words, skip, word_at, write_words


def joined(run: Sequence[Part]) -> list[Word] | None:
    """The parts as one sentence; None if one of them has no grammatical place in it."""
    words: list[Word] = []
    aside: list[Word] = []
    started = after_dash = False
    for position, part in enumerate(run):
        previous, ahead = run[position - 1], run[position + 1 : position + 7]
        after_dash |= started and part.is_appended
        joint: list[Word] | None = part.joint
        own = part.words
        if started and part.role == "opening" and part.link == "however":
            joint = read_words("; however,")
        elif not started or after_dash or part.role in ("trailing", "opening") or previous.role == "opening" or not own:
            pass
        elif part.is_clause or part.role == "predicate":
            joint = _before_clause(previous, part, ahead)
            own = _without_shared_subject(previous, part) if joint[-1:] and joint[-1].tag != "mark" else own
        elif part.role == "phrase" and (part.link or is_list_item(previous, part, ahead)):
            joint = (
                read_words(", with")
                if aside and own[0].key == "no" and not part.link
                else _before_item(run[max(0, position - 2) : position], part, ahead)
            )
        elif part.fits_in_brackets and not (part.denied or part.link or (ahead and ahead[0].denied)):
            if not aside and words[-1].text.startswith("(") and words[-1].tag == "aside":
                aside = [*read_words(words.pop().text[1:-1])]
            aside += [*(part.joint if aside else ()), *inserted(own, 0, "")]
            continue
        elif not (part.link in ("but", "though", "although", "and", "then") and len(own) <= 5):
            joint = None
        if joint is None:
            return None
        words += [*_bracketed(aside), *joint, *(inserted(own, 0, "") if joint else own)]
        aside = []
        started |= part.role != "opening"
    return [*words, *_bracketed(aside)]


def is_list_item(previous: Part, part: Part, ahead: Sequence[Part]) -> bool:
    """True if a noun phrase goes on from the end of the part before it, or reports an absence after it."""
    if part.words[0].key == "no" or part.denied or part.hedged or part.governed:
        return True
    kind, last = category(part.words), previous.words[-1]
    if kind == "finding" and previous.role == "completed" and any(word.key == "showed" for word in previous.words):
        return True
    if "-year-old" in last.text:
        return False
    ends_in_noun = last.tag == "word" and not (last.is_state or last.can_be("past", "participle", "ing"))
    if len(part.words) == 1 and _is_bare(part) and kind in ("", "person") and (last.is_finding or ends_in_noun):
        return True  # In brackets it would read as another name for the same thing.
    for later in [part, *ahead]:
        if later.role != "phrase":
            break
        if later.link == "and" or any(word.key in ("and", "or") for word in later.words[1:5]):
            return previous.role in ("phrase", "clause", "order") or later is not part
    if previous.link == "so" and previous.role == "completed" and not previous.subject:
        return bool(kind)
    if previous.role == "phrase" and kind != "person":
        in_series = previous.mark == "," or (bool(ahead) and ahead[0].role == "phrase" and _is_bare(ahead[0]))
        is_like = kind in ("", category(previous.words)) or (not category(previous.words) and _is_bare(previous))
        return is_like and ((bool(kind) and kind == category(previous.words)) or (in_series and _is_bare(part)))
    if _is_bare(part) and ahead and ahead[0].role == "phrase" and _is_bare(ahead[0]) and previous.words[-1].is_finding:
        return True
    if kind == "person":
        return previous.words[-1].is_person
    ending = previous.words[-7:]
    start = max((at + 1 for at, word in enumerate(ending) if word.tag in ("prep", "aux") or _is_verb(word)), default=0)
    return bool(kind) and start < len(ending) and kind == category(ending[start:])


def _is_bare(part: Part) -> bool:
    """True for a few nouns with no number or side, which could say more about the phrase before."""
    return len(part.words) <= 3 and all(word.tag == "word" and not word.among("modifiers") for word in part.words)


def _is_verb(word: Word) -> bool:
    return word.can_be("past", "third", "base") and not word.can_be("base", "third", of="also_nouns")


def _bracketed(aside: Sequence[Word]) -> list[Word]:
    return read_words(f" ({write_words(aside)})") if aside else []


def _before_clause(previous: Part, part: Part, ahead: Sequence[Part]) -> list[Word]:
    if part.link == "however" and part.mark == ",,":
        return read_words("; however,")
    if part.link:
        if len(part.joint) > 1 or part.link == "because" or part.role == "predicate":
            return read_words(", and then") if (part.mark, part.link) == (",", "then") else part.joint
        return read_words("; however," if part.link == "however" else f", {part.link}")
    led_in = previous.role == "trailing" and (previous.link or word_at(previous.words, 0).key in ("if", "when", "once"))
    following = next((later for later in ahead if later.is_clause or later.role == "predicate"), None)
    has_alternative = any(word.key == "or" for later in ahead[:3] for word in later.words[:1])
    if (
        part.mark != ","
        or led_in
        or has_alternative
        or (following and following.link in ("", "and") and following.mark != ";")
    ):
        return part.joint
    has_own_link = any(
        word.key in ("and", "or")
        and (at < 3 or word_at(part.words, skip(part.words, at + 1, "adv")).can_be("base", "third", "past"))
        for at, word in enumerate(part.words)
    )
    if part.role == "predicate" and has_own_link:
        return part.joint
    if part.role == "predicate" and part.denied and not part.words[0].can_be("past", "third"):
        return part.joint  # "Do not drive, drink alcohol": any other joint might end the denial.
    is_splice = part.role == "clause"
    if is_splice and part.words[0].tag != "pron" and any(word.key == "that" for word in previous.words):
        return part.joint
    if is_splice and previous.role == "trailing" and previous.words[0].tag != "sub":
        return part.joint if previous.governed else read_words(";")
    ends_series = (
        previous.role == "clause" and previous.mark == "," and previous.governed and part.words[0].tag != "pron"
    )
    return read_words(";" if is_splice and not ends_series else ", and")


def _without_shared_subject(previous: Part, part: Part) -> list[Word]:
    """ "The patient feels sick, and has vomited"."""
    is_shared = part.subject.startswith("the patient") and previous.subject.startswith("the patient")
    return part.words[2:] if is_shared and part.words[0].key == "the" and part.link != "so" else part.words


def _before_item(earlier: Sequence[Part], part: Part, ahead: Sequence[Part]) -> list[Word] | None:
    """None for "no fever, cough", where neither "and" nor "or" is sure to be what was meant."""
    previous, following = earlier[-1], ahead[0] if ahead else None
    if part.link or part.mark != ",":
        return part.joint
    keys = {word.key for word in previous.words}
    if (
        part.words[0].key == "no"
        and "no" not in keys
        and not part.denied
        and (previous.role == "phrase" or "with" not in keys)
    ):
        return read_words(", with")
    goes_on = following is not None and following.role == "phrase" and following.link in ("", "and")
    goes_on = goes_on and following is not None and is_list_item(part, following, ahead[1:])
    goes_on |= any(word.key == "or" for later in ahead if not later.is_clause for word in later.words[:5])
    if (
        goes_on
        or part.governed
        or (part.words[0].key != "no" and any(word.key in ("and", "or") for word in part.words[1:6]))
    ):
        return part.joint
    if part.denied and part.words[0].key != "no":
        is_sure = keys & {"denies", "denied"} or (
            len(earlier) > 1 and previous.role == "phrase" and not keys & set(DENIALS)
        )
        return read_words(" or") if _is_bare(part) and is_sure else None
    return read_words(" and" if len(previous.words) <= 4 or previous.role != "phrase" else ", and")
