"""Supplying the other verbs that shorthand leaves out: "showed", "is to" and a condition's "is"."""

from collections.abc import Sequence

from chartcite.composing.nouns import is_measure, is_plural_subject, is_subject, subject_head
from chartcite.composing.patterns import match_end
from chartcite.composing.predicates import finite_verb
from chartcite.composing.words import Word, inserted, reworded, skip, word_at

_EXTENTS = (
    "no",
    "nothing",
    "diffuse",
    "small",
    "large",
    "mild",
    "moderate",
    "severe",
    "single",
    "multiple",
    "new",
    "trivial",
    "trace",
    "tiny",
    "patchy",
)


def with_showed(words: Sequence[Word]) -> list[Word] | None:
    """ "CT with a mass" as "CT showed a mass". "CT with contrast" names no finding, and stays."""
    for position, word in enumerate(words[1:6], 1):
        measured = word.tag == "num" and word_at(words, position + 1).key in ("mm", "cm")
        is_test = is_subject(words[:position]) and subject_head(words[:position]).among("studies")
        is_seen = words[position - 1].among("imaging") and match_end(words, ":word&!=past&!@states :word", position)
        is_seen = is_seen or (word.is_finding and match_end(words[:position], "@imaging of the @definite $"))
        if is_test and words[position - 1].tag == "word" and (measured or is_seen or word.key in _EXTENTS):
            end = skip(words, position + 1, "word", "num")
            if (
                measured
                or words[end - 1].is_finding
                or words[end - 1].key == "fluid"
                or word.key == "nothing"
                or (
                    word.key == "no"
                    and not match_end(words, "longer|need|contrast|sedation|later|sooner", position + 1)
                )
            ):
                return inserted(words, position, "showed")
        if word.key in ("with", "without") and is_subject(words[: skip(words, position - 1, "adv", step=-1) + 1]):
            found = words[position + 1 : position + 8]
            is_study = any(before.among("studies") for before in words[:position])
            is_method = any(after.key in ("contrast", "sedation", "for", "to") for after in found[:3])
            is_placed = word_at(found, 0).key in (*_EXTENTS, "left", "right", "bilateral")
            is_placed &= all(after.kind not in ("procedure", "device", "test") for after in found)
            if is_study and not is_method and (is_placed or any(after.is_finding for after in found)):
                verb = "showed no" if word.key == "without" else "showed"
                return [*words[:position], reworded(word, verb), *words[position + 1 :]]
    return None


def with_is_to(words: Sequence[Word]) -> list[Word] | None:
    """ "Family to call" as "Family is to call"."""
    for position, word in enumerate(words[1:5], 1):
        subject, verb = words[:position], word_at(words, position + 1)
        if word.key == "to" and verb.can_be("base") and is_subject(subject):
            head = subject_head(subject)
            is_thing = head is subject[-1] and (head.is_treatment or head.among("countable", "studies"))
            is_planned = is_thing and verb.key in ("be", "stop", "start", "continue", "stay")
            is_planned |= bool(match_end(words, "be =participle/passive", position + 1)) and not subject[-1].is_state
            is_actor = head is subject[-1] and (head.is_person or head.key in ("plan", "goal"))
            if (is_actor or is_planned) and all(part.tag != "adv" for part in subject):
                return inserted(words, position, "are" if is_plural_subject(subject) else "is")
    return None


def with_present_conditions(words: Sequence[Word]) -> list[Word]:
    """ "If pressure less than 100" as "if pressure is less than 100"."""
    result = list(words)
    for start in reversed(range(1, len(words))):
        if words[start - 1].key not in ("if", "unless", "when", "until", "once"):
            continue
        if there := _there_is(words[start:]):
            result = inserted(result, start, there)
            continue
        for end in range(start + 1, min(len(words), start + 4)):
            subject = words[start:end]
            if any(word.tag != "word" or word.can_be("past", "third", of="course") for word in subject):
                break
            is_compared = words[end].key in ("less", "greater", "above", "below", "under", "over") and (
                is_measure(subject[-1]) or subject[-1].is_treatment
            )
            is_said = match_end(words, "@states|=participle/passive&!=base|known|=ing/course :mark|:conj", end)
            if is_subject(subject) and not subject[-1].is_person and (is_compared or is_said):
                is_past = any(word.key in ("was", "were") for word in words[:start]) and words[start - 1].key != "if"
                is_past &= not any(word.key in ("plan", "advice", "to") for word in words[:start])
                result = inserted(result, end, (("is", "are"), ("was", "were"))[is_past][is_plural_subject(subject)])
                break
    return result


def _there_is(words: Sequence[Word]) -> str:
    """What "if" needs before a bare finding: "if fever", "if no improvement"."""
    end = skip(words, word_at(words, 0).key in ("no", "any"), "word")
    head = word_at(words, end - 1)
    is_bare = word_at(words, end).text[:1] in ("", ",", ";", "(") and not any(
        word.can_be("past", "third") for word in words[:end]
    )
    if not (is_bare and end <= 4 and (head.is_finding or head.among("absences"))) or finite_verb(words[: end + 8]):
        return ""
    is_listed = word_at(words, end).text == "," and any(word.tag == "conj" for word in words[end : end + 8])
    return "" if is_listed else "there are" if is_plural_subject([head]) else "there is"
