"""Supplying the subject that a note leaves out, where the verb settles it: "Denies fever", "Continue aspirin"."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from chartcite.composing.lexicon import indefinite_article, is_plural
from chartcite.composing.nouns import is_plural_subject
from chartcite.composing.patterns import choice, match_end
from chartcite.composing.predicates import finite_verb
from chartcite.composing.words import Word, inserted, skip, word_at

_BY_THE_PATIENT = ("own", "himself", "herself", "self", "over-the-counter", "counter", "home")
_ORDER_PAIRS = (("feel", "for"), ("lower", "to"), ("raise", "to"), ("repeat", "in"), ("review", "in"), ("review", "if"))


class Setting(NamedTuple):
    """What the grammar needs to know beyond the words."""

    plan: bool = False
    """The statement stands under a plan, so a fragment may not have happened yet."""
    reader_is_patient: bool = False
    reader_is_clinician: bool = False
    after_other: bool = False
    """The sentence before was about someone else, who may be the missing subject."""
    neutral: bool = False
    """The statement stands under a heading of unknown force, so a finding in it may not be present."""
    after_person: bool = False
    """The sentence before, or the heading, opens with anyone but the patient, a clinician included."""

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
    if verb.can_be("base") and not verb.can_be("past") and after.key in ("slowly", "gradually", "gently", "carefully"):
        return finite_verb(words) is None
    if word_at(words, position - 1).key == "never" and verb.can_be("base") and not verb.can_be("past"):
        return True
    if verb.can_be("base", of="also_nouns") and after.kind == "condition":
        return False  # "Contact dermatitis"
    if verb.key == "record" and (after.kind == "test" or after.among("measures")):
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
    if any(word.tag == "conj" and after.key in ("do", "don't") for word, after in pairwise(words)):
        return as_advice(words, setting)
    is_addressed = any(word.key in ("you", "your") for word in words)
    if verb.can_be("base", of="instructions") or verb.key == "don't" or is_addressed:
        if setting.reader_is_patient:
            return list(words)
        if verb.key == "don't" or (verb.key, word_at(words, position + 1).key) == ("do", "not"):
            rest = words[position + (2 if verb.key == "do" else 1) :]
            return [*words[:position], *inserted(rest, 0, f"the advice {setting.tense} not to")]
        return inserted(words, _after_connective(words), f"the advice {setting.tense} to")
    if verb.key in ("recommend", "suggest", "advise"):
        return inserted(words, position, "we")
    return inserted(words, _after_connective(words), f"the plan {setting.tense} to")


def as_advice(words: Sequence[Word], setting: Setting) -> list[Word]:
    """Orders just as they were written, for when "to" cannot stand before them all."""
    return list(words) if setting.reader_is_patient else inserted(words, 0, f"the advice {setting.tense}:")


def with_subject(words: Sequence[Word], setting: Setting) -> tuple[str, list[Word]] | None:
    """The subject that the opening words settle, such as "the patient was", and the words with it."""
    if moved := _object_first(words):
        return "", moved
    if word_at(words, 0).key == "diagnosis" and _names_condition(words[1:]):
        return "", inserted(inserted(words, 1, "was"), 0, "the")
    if match_end(words[:2], "will =base/orders|complete&!be&!see&!get&!do"):
        return "", inserted(words[1:], 0, f"the plan {setting.tense} to")
    if word_at(words, skip(words, 0, "adv")).tag == "aux":
        tables = ["subject_of_auxiliary"]
    else:
        verbless = ["subject_under_plan"] * setting.plan + ["subject_of_fragment"]
        first = words[: next((at for at, word in enumerate(words) if at > 1 and word.key == "and"), None)]
        is_verbless = finite_verb(first if word_at(words, 0).key in ("got", "went", "fell") else words) is None
        tables = ["subject_of_verb", *(verbless if is_verbless else ())]
    found = next((found for table in tables if (found := choice(words, table)) is not None), "")
    subject = found.replace("{is}", setting.tense)
    if not subject:
        return None
    if setting.after_other and subject.startswith("the patient"):
        return None
    if any(word.key in ("now", "currently") for word in words[:3]) and not match_end(words, "=participle"):
        subject = subject.replace(" was", " is")
    article = f" {indefinite_article(words[0].text)}" if "-year-old" in words[0].text else ""
    return subject, inserted(words, _after_connective(words), subject + article)


def _names_condition(words: Sequence[Word]) -> bool:
    name = words[: skip(words, 0, "word")]
    return bool(name) and not (name[-1].is_state or name[0].base) and finite_verb(words) is None


def _after_connective(words: Sequence[Word]) -> int:
    """A subject goes after "then" or "otherwise", but before "still" or "not"."""
    return int(word_at(words, 0).among("connecting"))


def _object_first(words: Sequence[Word]) -> list[Word] | None:
    """ "Stopped lisinopril for cough" as "Lisinopril was stopped for cough", which names no one as the doer."""
    verb = word_at(words, 0)
    if not verb.can_be("participle", of="either passive") or verb.can_be("participle", of="team patient"):
        return None
    end = (
        2
        if word_at(words, 1).key == "it"
        else skip(words, 1 + (word_at(words, 1).tag == "det"), "word", "num", "aside")
    )
    thing, rest = words[1:end], words[end:]
    main = rest[: next((at for at, word in enumerate(rest) if word.tag == "sub" or word.key in ("as", "since")), None)]
    is_known = any(word.is_treatment or word.key == "it" or word.among("countable", "studies") for word in thing[:3])
    if not is_known or (verb.among("modifiers") and not thing[0].is_treatment) or verb.key in ("given", "left"):
        return None
    is_handled = verb.can_be("participle", of="bringing_in on_what_is_there") and word_at(rest, 0).key != "to"
    if not (is_handled or any(word.is_treatment for word in thing)):
        return None  # "Localized reaction to a bite"
    if any(word.tag in ("conj", "aux") or word.key in _BY_THE_PATIENT for word in main):
        return None
    if any(word.can_be("ing", "participle") and not word.can_be("base") for word in thing) or finite_verb(words[1:]):
        return None
    if verb.can_be("base") or (
        rest and (rest[0].tag not in ("prep", "adv", "sub") or rest[0].key in ("of", "with", "without", "from"))
    ):
        return None
    plural = is_plural_subject(thing) and is_plural(thing[-1].key)
    return inserted([*thing, *rest], len(thing), f"{'were' if plural else 'was'} {verb.key}")
