"""Making verbs agree when their subject changes person."""

from collections.abc import Sequence

from chartcite.composing.lexicon import third_person
from chartcite.composing.words import Word, read_words, reworded, skip, word_at

_TO_THIRD = {"am": "is", "are": "is", "were": "was", "have": "has", "do": "does"}
_TO_THIRD |= {"aren't": "isn't", "weren't": "wasn't", "haven't": "hasn't", "don't": "doesn't"}
_TO_SECOND = {third: other for other, third in _TO_THIRD.items()}
_NEW_SUBJECT = (";", ":", "-", "he", "she", "i", "we", "they", "it", "there", "that", "which", "who")
_CONTRACTED = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would"}


def without_contractions(words: Sequence[Word], pronouns: Sequence[str]) -> list[Word]:
    """ "We'll" as "we will", for these pronouns."""
    result = []
    for position, word in enumerate(words):
        pronoun, _, ending = word.key.partition("'")
        if pronoun in pronouns and ending in (*_CONTRACTED, "s"):
            after = word_at(words, skip(words, position + 1, "adv"))
            has = (
                (ending == "d" and after.can_be("participle") and not after.can_be("base"))
                or after.key in ("been", "had", "got")
                or after.can_be("participle", of="patient course")
            )
            verb = "had" if ending == "d" and has else _CONTRACTED.get(ending, "has" if has else "is")
            result += read_words(f"{word.gap}{word.text[: len(pronoun)]} {verb}")
        else:
            result.append(word)
    return result


def agreeing(words: Sequence[Word], subject: int, *, third: bool) -> list[Word]:
    """The words with the subject's verb, and any verb joined to it, in the third or else the second person."""
    result = list(words)
    first = _verb_after(words, subject)
    verb = word_at(words, first)
    if verb.tag not in ("aux", "word") or (third and _is_subjunctive(words, subject)):
        return result
    result[first] = _inflected(verb, third, sure=True)
    in_present = result[first] is not verb and verb.key not in ("was", "were")
    bare_verbs_agree = in_present and (verb.tag != "aux" or verb.key in ("am", "are", "have"))
    in_condition = any(word.tag == "sub" or word.key in ("until", "before", "after") for word in words[:subject])
    for position in range(first + 1, min(len(words), first + 60)):
        word = words[position]
        is_time = word.key == "that" and word_at(words, position + 1).key.endswith(("day", "night", "time", "ing"))
        if word.key in _NEW_SUBJECT and not is_time:
            break
        if word.key in ("and", "but", "or", ","):
            at = _verb_after(words, position)
            joined = word_at(words, at)
            if word.key == "," and in_condition and joined.can_be("base", of="orders"):
                break  # "If you feel a pop, call an ambulance"
            if joined.tag == "aux" and (not third or bare_verbs_agree or joined.key in ("am", "are", "were")):
                result[at] = _inflected(joined, third, sure=True)
            elif joined.tag == "word" and (not third or bare_verbs_agree):
                sure = word_at(words, at + 1).tag in ("det", "pron") or joined.can_be("third", of="patient")
                result[at] = _inflected(joined, third, sure=sure and bool(joined.base), known_only=True)
        elif (
            word.tag == "aux"
            and skip(words, position - 1, "adv", step=-1) > first
            and words[position - 1].tag == "word"
        ):
            break  # Another subject has its own verb.
        elif third and word.key == "to":
            bare_verbs_agree = False
    return result


def _is_subjunctive(words: Sequence[Word], subject: int) -> bool:
    """ "Recommended that we obtain", "if you were to" and "should we find" are the same in every person."""
    before = word_at(words, subject - 1 - (word_at(words, subject - 1).key == "that"))
    were_to = (
        word_at(words, subject + 1).key == "were" and word_at(words, subject + 2).key == "to" and before.key == "if"
    )
    return were_to or before.base in ("recommend", "request") or before.key == "should"


def _verb_after(words: Sequence[Word], position: int) -> int:
    position = skip(words, position + 1, "adv", "aside")
    while word_at(words, position).key in (
        "likely",
        "both",
        "no",
        "longer",
        "himself",
        "herself",
        "myself",
        "therefore",
    ):
        position = skip(words, position + 1, "adv")
    return position


def _inflected(verb: Word, third: bool, *, sure: bool, known_only: bool = False) -> Word:
    if verb.tag == "aux":
        form = (_TO_THIRD if third else _TO_SECOND).get(verb.key)
        return reworded(verb, form) if form else verb
    if not sure and verb.can_be("base", "third", of="also_nouns"):
        return verb
    if third:
        is_present = verb.can_be("base") and not verb.can_be("past")
        is_present |= not known_only and not verb.base and verb.key.isalpha() and not verb.key.endswith(("ed", "s"))
        return reworded(verb, third_person(verb.key)) if is_present else verb
    if verb.can_be("third"):
        return reworded(verb, verb.base)
    if known_only or not verb.key.endswith("s") or verb.key.endswith(("ss", "us", "is")):
        return verb
    if verb.key.endswith("ies"):
        return reworded(verb, verb.key[:-3] + "y")
    return reworded(verb, verb.key[: -2 if verb.key.endswith(("sses", "ches", "shes", "xes")) else -1])
