"""Completing one part of a telegraphic statement, where its words settle the subject and the verb."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from chartcite.clinical.cues import denials
from chartcite.composing.copula import with_copula
from chartcite.composing.linking_verbs import with_is_to, with_showed
from chartcite.composing.nouns import is_subject, takes_object
from chartcite.composing.parts import Part
from chartcite.composing.patterns import fits, match_end
from chartcite.composing.predicates import finite_verb, opens_with_verb
from chartcite.composing.subjects import Setting, as_plan, is_order, with_subject
from chartcite.composing.words import Word, inserted, skip, word_at

Kind = Literal["written", "order", "instruction", "doer", "patient", "thing"]
"""A `written` clause came whole, and an `instruction` stays one. A `doer` was given the subject of an active verb,
a `patient` was given "the patient was", and a `thing` its "was"."""

_MOST_OPENING_WORDS = 6
_TIMES = ("on", "at", "by", "in", "after", "before", "during", "upon", "since", "per", "for")
_CONDITIONS = ("if", "unless", "when", "once", "until", "should", "whether", "that", ":")


class Clause(NamedTuple):
    words: list[Word]
    kind: Kind


def as_clause(words: Sequence[Word], setting: Setting, opening: Sequence[Word] = ()) -> Clause | None:
    """The words as a whole clause; None if that would take a guess."""
    if not words:
        return None
    if "-year-old" in words[0].text and finite_verb(words) is not None:
        return Clause(inserted(words, 0, "the"), "written") if setting.reader_is_clinician else None
    for lead in dict.fromkeys((fits(words, "openings"), 0)):
        if words[lead:] and (clause := _completed(words[lead:], setting, [*opening, *words[:lead]])):
            if clause.kind != "written" and not _later_verbs_agree(words[lead:], clause):
                return None
            return clause._replace(words=[*words[:lead], *inserted(clause.words, 0, "")])
    return None


def next_clause(part: Part, before: Sequence[Word], head: Clause, setting: Setting) -> Clause | None:
    """A later part as a clause of its own, if nothing `before` it can reach that far."""
    words = part.words
    is_turn = part.link in ("so", "but", "though", "although", "because", "however")
    if part.link == "then" or any(word.key in _CONDITIONS or word.among("aims") for word in before):
        return None
    if not is_turn and any(word.can_be("past", "third", of="reporting") for word in before[:-1]):
        return None
    clause = as_clause(words, setting._replace(after_other=setting.after_other or _names_another(before)), before)
    if not clause:
        return None
    is_value = clause.kind == "thing" and fits(words, "measurement")
    if not (is_turn or is_value) and any(word.key in denials() or word.among("hedging") for word in before):
        return None
    if clause.kind == "written":
        verb = finite_verb(words) or 0
        is_sure = is_subject(words[:verb]) or (verb == 1 and words[0].tag == "pron")
        return clause if is_turn or (is_sure and all(word.tag != "conj" for word in words[:verb])) else None
    if clause.kind == "thing":
        return None if head.kind in ("order", "instruction") else clause
    if clause.kind in ("order", "instruction"):
        return clause if part.link == "so" or (head.kind == "thing" and not part.link) else None
    return clause if head.kind == "thing" or (part.link == "so" and clause.kind == "patient") else None


def is_opening(words: Sequence[Word]) -> bool:
    """True for what leads into a clause: "If it bleeds", "On admission", "However"."""
    if any(word.key in ("should", "must", "will") for word in words):
        return False  # "If it recurs they should call" has its main clause already.
    if word_at(words, 0).tag == "sub" or all(word.tag == "adv" for word in words):
        return bool(words)
    is_short = len(words) <= _MOST_OPENING_WORDS and not any(map(_is_inflected, words))
    return is_short and words[0].key in _TIMES and not any(word.is_treatment for word in words[:2])


def is_trailing(part: Part) -> bool:
    """True for what can hang on a clause just as it is: ", with no fever", ", which helped"."""
    if part.link in ("because", "although", "though") or part.mark not in ("", ","):
        return False
    return not part.link and bool(fits(part.words, "trailing"))


def follows_on(part: Part, head: Clause) -> bool:
    """True for a verb that surely shares the clause's subject and its voice."""
    if part.mark not in ("", ",") or part.link not in ("", "and", "but", "then"):
        return False
    if head.kind in ("order", "instruction"):
        is_denied = any(word.key in denials() for word in [*head.words, part.words[0], word_at(part.words, 1)])
        return is_order(part.words) and (head.kind == "instruction" or not is_denied)
    if head.kind == "written":
        return bool(part.link) and opens_with_verb(part.words) and head.words[0].is_person
    return _shares_voice(part.words, head)


def _completed(words: Sequence[Word], setting: Setting, before: Sequence[Word]) -> Clause | None:
    if is_order(words):
        planned = as_plan(words, setting)
        return Clause(planned, "instruction" if planned == list(words) else "order")
    is_unreal = any(word.among("unsettled", "aims") for word in before)
    if supplied := with_subject(words, setting):
        subject, whole = supplied
        if is_unreal and (not subject or subject.endswith("was")):
            return None
        if subject.startswith("the plan"):
            return Clause(whole, "order")
        return Clause(whole, "thing" if not subject else "patient" if subject.endswith((" was", " is")) else "doer")
    if finite_verb(words) is not None:
        return None if opens_with_verb(words) else Clause(list(words), "written")
    if planned_step := with_is_to(words):
        return Clause(planned_step, "order")
    if is_unreal or may_be_future(words, setting):
        return None
    # "Paracetamol regular" under a plan says what is to be, not what was.
    if stated := with_copula(words, states=not (setting.plan and any(word.is_treatment for word in words[:2]))):
        return Clause(stated, "thing")
    shown = None if setting.plan else with_showed(words)
    return Clause(shown, "written") if shown else None


def _later_verbs_agree(words: Sequence[Word], clause: Clause) -> bool:
    """False where the supplied words would bend a later verb: "Reviewed and recommends"."""
    for at, (word, after) in enumerate(pairwise(words)):
        if word.tag == "sub" or word.key in ("that", "as", "until", "since"):
            break
        if word.key not in ("and", "or"):
            continue
        rest = words[at + 1 : at + 10]
        verb = word_at(rest, skip(rest, 0, "adv"))
        if clause.kind in ("order", "instruction"):
            if finite_verb(rest) is not None and not is_order(rest):
                return False
        elif verb.tag == "aux" or _is_inflected(verb):
            if not _shares_voice(rest, clause):
                return False
        elif after.tag != "pron" and (finite_verb(rest) is not None or with_copula(rest)):
            return False
    return True


def _is_inflected(word: Word) -> bool:
    is_verb = word.can_be("past", "participle", "third") and not word.can_be("base", "third", of="also_nouns")
    return (is_verb or word.key.endswith("ed")) and not word.among("modifiers")


def _shares_voice(words: Sequence[Word], clause: Clause) -> bool:
    at = skip(words, 0, "adv")
    verb, has_object = word_at(words, at), takes_object(words, at)
    if clause.kind == "thing":
        is_passive = any(word.can_be("participle") for word in clause.words)
        is_done = is_passive and verb.can_be("participle", of="passive") and not verb.can_be("past", of="agentive")
        is_state = verb.is_state and not verb.key.endswith("ed") and not verb.among("patient_states")
        is_state &= any(word.is_state for word in clause.words[-3:]) or is_passive
        return not has_object and (is_state or is_done)
    if clause.kind == "patient":
        is_done = verb.can_be("participle", of="done_to_patient") or bool(match_end(words, "treated|started with|on"))
        return not has_object and (is_done or verb.among("patient_states"))
    supplied = with_subject(words, Setting())
    subject = " ".join(word.key for word in clause.words[:3])
    return supplied is not None and supplied[0] in ("the patient", "the care team") and supplied[0] in subject


def _names_another(words: Sequence[Word]) -> bool:
    return any(word.is_person and word.tag == "word" and word.key != "patient" for word in words)


def may_be_future(words: Sequence[Word], setting: Setting) -> bool:
    keys = [word.key for word in words]
    if setting.plan and any(key in ("out", "off", "back") for key in keys):
        return True
    is_timed = any(
        match_end(words, "at|in :num ..weeks|months !ago&!of", at) for at, key in enumerate(keys) if key in ("at", "in")
    )
    is_arranged = any(word.can_be("participle", of="arranging") for word in words)
    return not is_arranged and (
        is_timed or any(key in ("tomorrow", "tonight", "if", "unless", "once", "when") for key in keys)
    )
