"""Speaking to the reader: "you" to the patient, "your father" to his child, and "the patient" when in doubt."""

from collections.abc import Sequence
from dataclasses import replace

from chartcite.composing.agreement import agreeing, without_contractions
from chartcite.composing.asker import PRONOUNS, Asker
from chartcite.composing.lexicon import relatives
from chartcite.composing.words import Word, inserted, read_words, reworded, word_at, write_words

_SECOND_PERSON = ("you", "your", "yours", "yourself", "you're", "you've", "you'll")
_AS_YOU = {
    "he": "you",
    "she": "you",
    "him": "you",
    "his": "your",
    "hers": "yours",
    "himself": "yourself",
    "herself": "yourself",
}
_NOT_THE_PATIENT = ("portal", "education", "instructions", "information", "advocate", "safety", "care", "services")


def other_people(words: Sequence[Word], sex: str) -> list[int]:
    """The positions of people other than the patient whom a pronoun of this sex could mean."""
    found = []
    for position, word in enumerate(words):
        key = word.key.removesuffix("'s")
        relative = relatives().get(key)
        if relative and key not in ("boy", "girl") and "old" not in word_at(words, position - 1).key:
            if "any" in (sex, relative.sex) or sex == relative.sex:
                found.append(position)
        elif word.among("roles") and word_at(words, position + 1).key not in ("to", "visit", "appointment"):
            found.append(position)
    return found


def has_unclear_pronoun(words: Sequence[Word], sex: str, *, after_other: bool) -> bool:
    """True if a "he" or "she" might not be the patient. `after_other`: the sentence before was about someone else."""
    for position, word in enumerate(words):
        own_sex = next((kind for kind, forms in PRONOUNS.items() if word.key.partition("'")[0] in forms), None)
        if own_sex is None:
            continue
        if sex not in ("any", own_sex):
            if not any(at < position for at in other_people(words[:position], own_sex)) and not after_other:
                return True
            continue
        after = word_at(words, position + 1)
        is_subject = word.key.partition("'")[0] in ("he", "she")
        if after_other:
            return True
        for at in other_people(words[max(0, position - 40) : position], own_sex):
            other = max(0, position - 40) + at
            is_role = words[other].among("roles")
            if is_role and not is_subject and not after.among("role_belongings"):
                continue
            if not _is_mere_companion(words, other):
                return True
    return False


def _is_mere_companion(words: Sequence[Word], position: int) -> bool:
    """In "He and his son were told that he ...", the pronoun goes on with the sentence's own subject."""
    return position > 1 and words[0].key in ("he", "she") and words[1].key == "and"


def speaks_to_patient(words: Sequence[Word]) -> bool:
    return any(word.key in _SECOND_PERSON for word in words)


def as_you(words: Sequence[Word], sex: str) -> list[Word]:
    """The patient in the second person. The caller has made sure that the pronouns are the patient's."""
    result = without_contractions(_patient_as_one_word(words), ("he", "she"))
    forms = PRONOUNS.get(sex) or (*PRONOUNS["male"], *PRONOUNS["female"])
    for position, word in enumerate(result):
        before, after = word_at(result, position - 1), word_at(result, position + 1)
        if word.key in ("the patient", "the patient's"):
            text = "your" if word.key.endswith("'s") else "you"
            is_subject = (
                text == "you" and before.tag != "prep" or before.key in ("as", "since", "until", "before", "after")
            )
        elif word.key in forms:
            text = _AS_YOU.get(word.key) or ("your" if _is_possessive(result, position) else "you")
            is_subject = word.key in ("he", "she")
        else:
            continue
        if (
            is_subject
            and text == "you"
            and after.key != "and"
            and (after.tag in ("aux", "adv") or word.key in forms or after.can_be("third"))
        ):
            result = agreeing(result, position, third=False)
        result[position] = reworded(word, text)
    return result


def as_relation(words: Sequence[Word], asker: Asker, *, named: bool, clear: bool) -> list[Word]:
    """The patient as "your father" at first, and as "he" once `named`, unless the pronouns are not `clear`."""
    result = _patient_as_one_word(words)
    forms = PRONOUNS.get(asker.sex) or PRONOUNS.get(relatives().get(asker.relation, relatives()["child"]).sex, ())
    crowded = bool(other_people(result, asker.sex))
    for position, word in enumerate(result):
        is_pronoun = clear and word.key in forms and not word.key.endswith("self") and word.key != "hers"
        if not is_pronoun and word.key not in ("the patient", "the patient's"):
            continue
        owns = word.key in ("his", "the patient's") or (word.key == "her" and _is_possessive(result, position))
        if owns and word_at(result, position + 1).is_person and is_pronoun:
            continue  # "Your father's wife" may be the reader.
        if not named or (not is_pronoun and (crowded or not forms or not clear)):
            result[position] = reworded(word, f"your {asker.relation}" + "'s" * owns)
            named = True
        elif not is_pronoun:
            is_subject = (
                not position
                or word_at(result, position + 1).tag == "aux"
                or result[position - 1].tag in ("mark", "conj", "sub")
                or result[position - 1].key == "that"
            )
            result[position] = reworded(
                word,
                forms[2 if asker.sex == "male" or forms[0] == "he" else 1] if owns else forms[0 if is_subject else 1],
            )
    return result


def about_patient(words: Sequence[Word], sex: str) -> list[Word]:
    """Instructions that say "you", for a reader who is not the patient."""
    to_parent = any(word.key == "your" and word_at(words, at + 1).key in relatives() for at, word in enumerate(words))
    to_parent |= any(word.key in forms for word in words for forms in PRONOUNS.values())
    if to_parent:
        return inserted(words, 0, "the instructions say:")
    result = without_contractions(words, ("you",))
    subject, target, owner, itself = {"male": PRONOUNS["male"], "female": ("she", "her", "her", "herself")}.get(
        sex, ("the patient", "the patient", "the patient's", "themselves")
    )
    for position, word in enumerate(result):
        if word.key == "you":
            before, after = word_at(result, position - 1), word_at(result, position + 1)
            opens = (
                not position
                or before.tag in ("mark", "conj", "sub")
                or before.key in ("that", "until", "before", "after", "as", "since")
            )
            if is_subject := (opens or after.tag == "aux"):
                result = agreeing(result, position, third=True)
            result[position] = reworded(word, subject if is_subject else target)
        elif word.key in ("your", "yourself"):
            result[position] = reworded(word, owner if word.key == "your" else itself)
    return read_words(write_words(result))


def _is_possessive(words: Sequence[Word], position: int) -> bool:
    """ "Her knee", as against "told her to" and "gave her morphine"."""
    before, after = word_at(words, position - 1), word_at(words, position + 1)
    if (
        not position
        or after.key in ("back", "first", "home")
        and before.base not in ("see", "send", "take", "bring", "call", "get", "discharge")
    ):
        return True
    if after.tag == "adv" and after.key.endswith("ly"):
        return word_at(words, position + 2).tag == "word"
    if after.tag not in ("word", "num"):
        return False
    if before.base in ("give", "offer", "prescribe", "tell", "teach") or before.key in ("let", "lets"):
        return after.among("definite", "roles") or after.key in relatives() or after.key == "own"
    if before.base in ("make", "keep", "leave", "help", "have", "find", "get", "see"):
        verb = after.can_be("base", "ing", "participle") and not after.can_be("base", of="also_nouns")
        return not (
            verb
            or after.among("states", "time_units")
            or after.key in ("sick", "sleepy", "dizzy", "next", "sleep", "walk")
        )
    return not (after.tag == "num" and word_at(words, position + 2).among("time_units"))


def _patient_as_one_word(words: Sequence[Word]) -> list[Word]:
    result: list[Word] = []
    for position, word in enumerate(words):
        before, after = word_at(words, position - 1), word_at(words, position + 1)
        is_patient = (
            word.key in ("patient", "patient's")
            and after.key not in _NOT_THE_PATIENT
            and " " not in word.text.replace("\u00a0", " ")
        )
        if is_patient and before.key == "the" and result:
            result[-1] = replace(before, text=f"{before.text} {word.text}", key=f"the {word.key}", tag="word")
        elif is_patient and before.tag not in ("det", "word", "num") or is_patient and before.can_be("past", "base"):
            result.append(replace(word, text=("The " if not position else "the ") + word.key, key=f"the {word.key}"))
        else:
            result.append(word)
    return result
