"""The last look before quoting: is the statement a sentence already, or one sure word short of it?"""

from collections.abc import Sequence

from chartcite.composing.fragments import is_opening, may_be_future
from chartcite.composing.nouns import is_plural_subject, subject_head
from chartcite.composing.parts import split_parts
from chartcite.composing.patterns import fits
from chartcite.composing.subjects import Setting, is_order
from chartcite.composing.words import Word, inserted, skip, word_at

_MOST_WORDS = 24  # in a subject, or in an opener
_UNITS = ("mg", "milligrams", "mcg", "micrograms", "g", "grams", "units", "drip", "infusion")


def is_sentence(words: Sequence[Word]) -> bool:
    """True if a subject and a sure verb come first, or after an opener. Anything may follow them."""
    if any(word.text in ("→", "=") for word in words) or "-year-old" in word_at(words, 0).text:
        return False
    starts = {0, skip(words, 0, "adv"), fits(words, "openings"), fits(words, "sentence_openers")}
    comma = next((at for at, word in enumerate(words[:_MOST_WORDS]) if word.text == ","), 0)
    if comma and _is_opener(words[:comma]):
        starts.add(comma + 1)
    if word_at(words, 0).key in ("by", "per", "on", "at", "in", "after"):
        end = skip(words, 1, "word", "num")  # "By these criteria her risk was low"
        if end > 1 and word_at(words, end).tag == "det" and not any(word.can_be("past") for word in words[:end]):
            starts.add(end)
    return any(_has_subject_and_verb(words[start:]) for start in starts)


def with_sure_word(words: Sequence[Word], setting: Setting) -> list[Word] | None:
    """The words with "the patient" or "was", where nothing else can be meant."""
    if any(word.text in ("→", "=", ":", "?") for word in words):
        return None
    if fits(words, "only_the_patient"):
        is_sure = not (setting.after_other or setting.after_person) and _is_one_clause(words[1:])
        return inserted(words, 0, "the patient") if is_sure else None
    if may_be_future(words, setting):
        return None
    for at in range(1, min(len(words), 8)):
        rules = _rules_for(words[:at])
        if rules and fits(words, rules, at) and _is_one_clause(words[at + 1 + (words[at].key == "not") :], bare=True):
            return inserted(words, at, "were" if is_plural_subject(words[:at]) else "was")
    return None


def _is_opener(words: Sequence[Word]) -> bool:
    if end := fits(words, "sentence_openers"):
        return end == len(words)
    return is_opening(words) or words[0].key == "given"


def _has_subject_and_verb(words: Sequence[Word]) -> bool:
    verb = next((at for at in range(min(len(words), _MOST_WORDS)) if _is_sure_verb(words, at)), 0)
    end = verb
    while end and (words[end - 1].tag in ("adv", "aside") or words[end - 1].key in ("each", "all", "both")):
        end -= 1
    return bool(end) and _is_noun_phrase(words[:end]) and not is_order(words)


def _is_sure_verb(words: Sequence[Word], at: int) -> bool:
    word = words[at]
    if word.tag == "aux":
        if word.key == "will" and words[at - 1].key == "living":
            return False
        return word.text.islower() and word.key != "am" and not word.key.endswith("'s")
    return (word.among("sure_verbs") and words[at - 1].key not in ("a", "the")) or (
        word.among("sure_before_object") and bool(fits(words, "sure_object", at + 1))
    )


def _is_noun_phrase(words: Sequence[Word]) -> bool:
    first, last = words[0], words[-1]
    if len(words) == 1 and first.key in ("he", "she", "it", "they", "we", "you", "this", "these", "there"):
        return True
    if first.key == "about" and word_at(words, 1).key == "half":
        return _is_noun_phrase(words[1:])
    if first.tag not in ("word", "det", "num") or not (last.tag in ("word", "num") or last.key in ("it", "that")):
        return False
    if first.base and not (first.can_be("base", "third", "ing", of="also_nouns") or first.among("modifiers")):
        return False
    if all(word.tag != "word" or word.among("modifiers", "states", "time_units") for word in words):
        return False
    if subject_head(words).among("time_units") and not any(word.key == "of" for word in words):
        return False  # "Last night had a fever"
    commas = [at for at, word in enumerate(words) if word.text == ","]
    if commas and not any(word.key in ("and", "or") for word in words[commas[-1] :]):
        return False
    if len(commas) == 1 and words[commas[0] + 1].tag == "conj":
        return False  # Two statements, not a list.
    if commas and (first.key == "no" or any(word.key == "with" for word in words)):
        return False
    for at, word in enumerate(words[1:], 1):
        if word.key == "as" and words[at - 1].key != "such":
            return False
        is_object = words[at - 1].tag == "prep" or word_at(words, at - 2).key == "to"
        if (word.tag in ("sub", "pron") or word.key == "that") and not (is_object and word.key in ("it", "that")):
            return False
        if word.key in ("but", "so", "then", "not", "no", "until", "since") or (
            word.tag == "mark" and word.text not in ",-/"
        ):
            return False
        is_verb = word.can_be("past", "participle") or word.key.endswith("ed") or word.is_state
        if is_verb and not word.can_be("base") and not (word.among("modifiers") and word is not last):
            return False
    return True


def _rules_for(subject: Sequence[Word]) -> str:
    """The patterns of `grammar.yaml` for a subject that cannot act, or ""."""
    if subject[0].kind == "drug":
        is_drug = all(word.kind == "drug" or word.tag == "num" or word.key in ("and", *_UNITS) for word in subject)
        return "done_to_drug" if is_drug and subject[-1].key != "and" else ""
    *before, head = subject
    if not all(word.among("modifiers") and not word.among("hedging") for word in before) or head.is_person:
        return ""
    if head.kind == "procedure" and head.key != "surgery":
        return "done_to_procedure"
    return "done_to_organ" if head.among("organs") else "said_of_trouble" if head.among("troubles") else ""


def _is_one_clause(rest: Sequence[Word], *, bare: bool = False) -> bool:
    """True if a supplied word can govern nothing else in what follows the verb. `bare` allows no joined noun."""
    first, *later = split_parts(rest)
    for at, word in enumerate(first.words):
        if word.tag == "sub" or word.key == "that":
            break
        is_verb = word.tag == "aux" or word.key.endswith("ed") or word.can_be("participle") or word.is_state
        if at and is_verb and not (word.among("modifiers") and word_at(first.words, at + 1).tag == "word"):
            return False
        if word.tag == "conj" and (bare or not word_at(first.words, at + 1).is_finding):
            return False
    is_denied = any(word.key in ("no", "not") or word.among("hedging") for word in first.words)
    return not first.joint and all(
        part.words and (part.words[0].key == "which" or (is_sentence(part.words) and not is_denied)) for part in later
    )
