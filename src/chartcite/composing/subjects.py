"""Supplying the subject that a note leaves out, where the verb settles it: "Denies fever", "Continue aspirin"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from chartcite.composing.lexicon import indefinite_article, is_plural
from chartcite.composing.predicates import finite_verb, is_plural_subject, takes_object
from chartcite.composing.words import Word, inserted, skip, word_at

_MODALS = ("should", "must", "can", "may", "might", "could", "cannot", "will", "would")
_PATIENT_DOES = "patient instructions"
_BY_THE_PATIENT = ("own", "himself", "herself", "self", "over-the-counter", "counter", "home")
_ORDER_PAIRS = (("feel", "for"), ("lower", "to"), ("raise", "to"), ("repeat", "in"), ("review", "in"), ("review", "if"))


class Setting(NamedTuple):
    """What the grammar needs to know beyond the words."""

    plan: bool = False
    """The statement stands under a plan, so a fragment may not have happened yet."""
    reader_is_patient: bool = False
    reader_is_clinician: bool = False

    @property
    def tense(self) -> str:
        """The verb of "The plan is to": a clinician's account is told in the past."""
        return "was" if self.reader_is_clinician else "is"


def is_order(words: Sequence[Word]) -> bool:
    """True for an imperative. "Return of symptoms" and "Increase was slow" only look like one."""
    position = skip(words, 0, "adv")
    position += word_at(words, position).key == "please"
    verb, after = word_at(words, position), word_at(words, position + 1)
    if (verb.key, after.key) == ("rule", "out") or (
        word_at(words, position - 1).key == "please" and verb.can_be("base")
    ):
        return True
    if verb.key == "see":
        return after.key not in ("it", "this", "above", "below") and any(word.is_person for word in words[1:5])
    if verb.key in ("do", "don't"):
        return verb.key == "don't" or after.key in ("not", "your", "the")
    if verb.key in ("feel", "lower", "raise", "record", "repeat", "review", "discharge", "transfer", "admit"):
        is_addressed = after.key in ("the", "your", "it", "them") or (verb.key, after.key) in _ORDER_PAIRS
        return is_addressed and not any(word.tag == "aux" for word in words[:8])
    if not verb.can_be("base", of="orders") or after.tag == "aux" or after.key in ("of", ":", "-"):
        return False
    if verb.key in ("let", "put", "make", "get", "be") and after.tag == "mark":
        return False  # "LET, irrigated" names a gel.
    if after.key in ("date", "dates", "time", "breaks", "begun"):
        return False
    if any(word.text == "=" for word in words) or (position and after.tag == "conj"):
        return False
    if not verb.can_be("base", of="also_nouns") or verb.key in ("start", "stop", "hold", "call", "switch", "check"):
        return after.key != "from" and not after.can_be("past", of="passive active")
    if verb.key in ("increase", "decrease", "change", "rest", "cut") and after.key in ("in", "pain", "on"):
        return False
    if verb.key in ("clean", "follow") and not (after.tag == "det" or after.key == "up"):
        return False
    if any(word.can_be("past", of="passive active course") and not word.can_be("base") for word in words[1:4]):
        return word_at(words, position + 2).key == "needed"
    return finite_verb(words) is None and (after.tag != "mark" or verb.key in ("monitor", "recheck"))


def as_plan(words: Sequence[Word], setting: Setting) -> list[Word]:
    """An order as a plan or as advice, so that it cannot be read as done."""
    position = skip(words, 0, "adv")
    if word_at(words, position).key == "please":
        if setting.reader_is_patient:
            return list(words)
        words = [*words[:position], *words[position + 1 :]]
    verb = word_at(words, position)
    if verb.can_be("base", of="instructions") or verb.key == "don't" or word_at(words, position + 1).key == "your":
        if setting.reader_is_patient:
            return list(words)
        if verb.key == "don't" or (verb.key, word_at(words, position + 1).key) == ("do", "not"):
            rest = words[position + (2 if verb.key == "do" else 1) :]
            return [*words[:position], *inserted(rest, 0, f"the advice {setting.tense} not to")]
        return inserted(words, _after_connective(words), f"the advice {setting.tense} to")
    if verb.key in ("recommend", "suggest", "advise"):
        return inserted(words, position, "we")
    return inserted(words, _after_connective(words), f"the plan {setting.tense} to")


def with_subject(words: Sequence[Word], setting: Setting) -> list[Word] | None:
    """The words after "the patient", "the care team" or "this"; None unless they open with a verb that says which."""
    position = skip(words, 0, "adv")
    verb, after = word_at(words, position), word_at(words, position + 1)
    start = _after_connective(words)
    if word_at(words, 0).key == "home":  # Whether the patient has left yet is not said.
        goes = word_at(words, 1).key in ("on", "with") and finite_verb(words) is None
        return inserted(words, 0, "the plan was to go") if goes else None
    if verb.key == "diagnosis" and not position and _names_condition(words[1:]):
        return inserted(inserted(words, 1, "was"), 0, "the")
    if verb.key in _MODALS:
        return _before_modal(words, position, setting)
    if verb.tag == "aux":
        subject = _subject_of_auxiliary(words, position)
    elif finite_verb(words) is not None and not verb.can_be("third", "past", of="patient team"):
        return None
    elif verb.can_be("past", "participle") and not verb.can_be("base"):
        if moved := _treatment_first(words, position):
            return moved
        subject = _subject_of_past(words, position)
    elif verb.can_be("third", of="patient") or verb.key in ("works", "continues", "remains", "agrees", "declines"):
        named = (
            after.tag == "aux" or (after.key == "of" and verb.base != "complain") or after.can_be("past", of="passive")
        )
        subject = "" if named else "the patient"
        if verb.base in ("need", "require", "respond", "continue", "remain") and not after.among("patient_states"):
            subject = "the patient" if verb.base in ("need", "require") else ""
    elif verb.key in ("lasts", "resolves", "improves", "recovers", "fades", "recurs", "persists", "worsens"):
        subject = "this"
    elif verb.among("patient_states") and after.tag != "word":
        subject = "the patient is" if verb.key == "allergic" else "the patient was"
    elif verb.among("judging_states") and (after.key in ("with", "of", "for", "to", "due", "from", "secondary")):
        subject = "this was"
    elif verb.among("natures") and after.tag != "word":
        subject = "this is"
    elif verb.key in ("feeling", "taking", "tolerating", "doing", "eating", "ambulating", "asking", "requesting"):
        subject = "the patient was" if finite_verb(words) is None else ""
    elif any(word.key == "candidate" for word in words[position : position + 4]) and verb.tag == "det":
        subject = "the patient was"
    elif verb.key == "likely" and len(words) == 2 and after.key.endswith(("al", "ic", "ous")):
        subject = "this was"
    elif re.match(r"\d+-year-old", verb.text) and finite_verb(words) is None and not position:
        subject = f"the patient is {indefinite_article(verb.text)}"
    elif verb.key == "to" and not position and after.can_be("base", of="orders") and finite_verb(words[:6]) is None:
        subject = (
            f"the plan {setting.tense}" if setting.plan or after.key in ("call", "contact", "ring", "return") else ""
        )
    elif (
        verb.key == "for"
        and setting.plan
        and after.tag == "word"
        and finite_verb(words) is None
        and not after.is_finding
    ):
        subject = (
            f"the plan {setting.tense}"
            if any(word.is_treatment or word.among("studies", "bookings") for word in words[:7])
            else ""
        )
    elif verb.key in ("back", "to") and any(word.key == "room" and "operating" in word.text for word in words[:4]):
        subject = (
            "the patient went"
            if not setting.plan
            and any(word.key == "day" or word.key == "at" for word in words[:8])
            and not any(word.among("unsettled") for word in words)
            else ""
        )
    else:
        return None
    return inserted(words, start, subject) if subject else None


def _names_condition(words: Sequence[Word]) -> bool:
    name = words[: skip(words, 0, "word")]
    return bool(name) and name[-1].kind == "condition" and not name[0].base and finite_verb(words) is None


def _after_connective(words: Sequence[Word]) -> int:
    """A subject goes after "then" or "otherwise", but before "still" or "not"."""
    return int(word_at(words, 0).key in ("otherwise", "thereafter", "today", "overnight", "initially", "instead"))


def _before_modal(words: Sequence[Word], position: int, setting: Setting) -> list[Word] | None:
    verb = word_at(words, skip(words, position + 1, "adv"))
    if verb.key == "likely":
        verb = word_at(words, position + 2)
    if verb.key in ("need", "require", "resume", "drive", "shower", "return", "follow", "benefit", "swim", "bear"):
        subject = "the patient" if verb.key != "follow" or any(word.key == "up" for word in words) else "we"
        if verb.key == "return" and not any(word.key in ("work", "clinic", "school", "in", "if") for word in words):
            return None
    elif verb.can_be("base", of="course") and verb.key not in ("go", "come", "stay", "run", "look", "trend", "die"):
        subject = "this"
    elif verb.key in ("avoid", "wear", "eat", "drink", "walk", "conceive", "skip", "lift", "fly", "smoke"):
        subject = "the patient"
    elif words[position].key in ("will", "would") and verb.can_be("base", of="team passive either") and not position:
        if verb.can_be("base", of=_PATIENT_DOES) or verb.key in ("continue", "start", "stop", "try", "complete"):
            is_plain = words[0].key == "will" and words[1] is verb
            return inserted(words[1:], 0, f"the plan {setting.tense} to") if is_plain else None
        subject = "we"
    else:
        return None
    return inserted(words, _after_connective(words), subject)


def _subject_of_auxiliary(words: Sequence[Word], position: int) -> str:
    after = word_at(words, skip(words, position + 1, "adv"))
    if words[position].key in ("has", "had", "hasn't"):
        if after.can_be("participle", of="course") and not after.can_be("participle", of="patient"):
            return "this"
        of_a_thing = any(word.among("properties") for word in words[position : position + 5])
        return "" if after.key == "been" or of_a_thing else "the patient"
    if words[position].key in ("does", "did", "doesn't", "didn't"):
        return "the patient" if after.can_be("base", of="patient") or after.key == "well" else ""
    is_about_patient = (
        after.among("patient_states") or after.key == "consented" or after.can_be("participle", of="done_to_patient")
    )
    return "the patient" if words[position].key in ("was", "is") and is_about_patient else ""


def _subject_of_past(words: Sequence[Word], position: int) -> str:
    verb, after = words[position], word_at(words, position + 1)
    has_object = takes_object(words, position)
    if verb.key == "given" or (verb.key == "asked" and after.key in ("to", "by")):
        return ""
    if verb.base in ("advise", "tell", "warn", "counsel", "instruct", "encourage") and (
        not has_object or after.key in ("re", "these", "this", "it", "they")
    ):
        return "the patient was"
    if verb.can_be("past", of="team") and (has_object or after.key in ("with", "against", "that")):
        return "the care team" if after.key != "with" or (verb.base == "discuss" and len(words) > position + 4) else ""
    if verb.can_be("participle", of="done_to_patient") and not has_object:
        return "the patient was" if verb.base not in ("see", "observe") or after.key == "by" else ""
    on = skip(words, position + 1, "adv")
    if verb.base in ("start", "continue", "keep", "maintain", "place", "restart") and word_at(words, on).key == "on":
        return "the patient was" if word_at(words, on + 1).is_treatment else ""
    if verb.base in ("switch", "change", "transition") and after.key == "to":
        return "treatment was" if any(word.is_treatment for word in words[position + 2 : position + 5]) else ""
    if (verb.base == "treat" and after.key in ("with", "for")) or (verb.key == "taken" and after.key in ("to", "back")):
        return "the patient was"
    if verb.base in ("transfuse", "diurese") and after.tag == "num":
        return "the patient was"
    if verb.key == "cleared" and after.key in ("for", "to") and word_at(words, position + 2).tag != "num":
        return "the patient was"
    if verb.key == "went" and not has_object and any(word.key == "for" for word in words[:4]):
        return "the patient"
    if verb.key == "covered" and after.key in ("for", "with", "empirically"):
        return "the patient was" if after.key != "with" or word_at(words, position + 2).is_treatment else ""
    if verb.key == "found" and after.key == "to" and word_at(words, position + 2).key == "have":
        return "the patient was"
    if verb.can_be("participle", of="judged") and after.key in ("to", "with", "by", "due", "secondary", "after", "as"):
        return "this was"
    if verb.base == "agree" and after.key in ("on", "that"):
        return "it was" if after.key == "that" else ""
    if (verb.key, after.key) in (("blamed", "on"), ("done", "on")):
        return "this was"
    if (verb.key, after.key) == ("regarded", "as"):
        return "this was"
    if (verb.key, after.key) == ("transitioned", "to") and word_at(words, position + 2).tag == "num":
        return "treatment was"
    if verb.key == "got" and after.is_treatment:
        return "the patient"
    if verb.key == "sent" and after.key in ("home", "out") and word_at(words, position + 2).key in ("on", "with"):
        return "the patient was"
    if (
        verb.key in ("gained", "lost")
        and after.tag == "num"
        and word_at(words, position + 2).key in ("lb", "lbs", "kg")
    ):
        return "the patient"
    if verb.can_be("past", of="patient") and verb.base not in ("feel", "use", "manage", "require", "request"):
        is_passive = verb.can_be("participle", of="passive") and not has_object  # "Not needed", "Tolerated"
        denied = any(word.key == "not" for word in words[:position])
        return "" if denied or (is_passive and after.key != "well") else "the patient"
    if verb.base == "remain" and after.among("patient_states"):
        return "the patient"
    if verb.base in ("require", "request") and has_object:
        return "the patient"
    if verb.base in ("resolve", "improve", "worsen", "recur", "persist", "subside", "peak", "last") and not has_object:
        return "this"
    return ""


def _treatment_first(words: Sequence[Word], position: int) -> list[Word] | None:
    """ "Stopped lisinopril for cough" as "Lisinopril was stopped for cough", which names no one as the doer."""
    verb = words[position]
    if position or not verb.can_be("participle", of="either passive") or verb.can_be("participle", of="team patient"):
        return None
    end = skip(words, 1 + (word_at(words, 1).key in ("his", "her", "the")), "word", "num", "aside")
    treatment, rest = words[1:end], words[end:]
    if not any(word.is_treatment for word in treatment[:3]) or any(word.key in _BY_THE_PATIENT for word in rest):
        return None
    if verb.key == "given" or any(word.tag in ("conj", "aux") for word in rest) or finite_verb(words[1:]) is not None:
        return None
    if any(word.can_be("ing", "participle") and not word.can_be("base") for word in treatment):
        return None
    if rest and rest[0].key not in ("for", "on", "given", "due", "because", "in", "after", "to"):
        return None
    plural = is_plural_subject(treatment) and is_plural(treatment[-1].key)
    return inserted([*treatment, *rest], len(treatment), f"{'were' if plural else 'was'} {verb.key}")
