"""Speaking to the reader: "you" to the patient, "your father" to his child, and "the patient" when in doubt."""

from collections.abc import Sequence

from chartcite.clinical.people import PRONOUNS, relatives
from chartcite.composing.agreement import agreeing, without_contractions
from chartcite.composing.asker import Asker
from chartcite.composing.words import GLUE, Word, inserted, read_words, reworded, skip, word_at, write_words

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
_THIRD_PERSON = {
    "male": ("he", "him", "his", "himself"),
    "female": ("she", "her", "her", "herself"),
    "any": ("the patient", "the patient", "the patient's", "themselves"),
}
_THE_PATIENT = ("the patient", "the patient's")
_FETCHING = ("see", "send", "take", "bring", "call", "get", "discharge", "want", "put", "start", "switch", "move")
_TITLES = ("mr", "mrs", "ms", "miss")
_OTHER_TITLES = {"male": ("mrs", "ms", "miss"), "female": ("mr",)}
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


def has_unclear_pronoun(words: Sequence[Word], asker: Asker, *, after_other: bool) -> bool:
    """True if a "he" or "she" might not be the patient. `after_other`: the sentence before was about someone else."""
    if word_at(words, 0).key in ("this", "a") and any("old" in word.key for word in words[1:5]):
        return True  # "This 53-year-old man" cannot become "you", so the rest must not either.
    if any(word.key in _TITLES and word.text.endswith(".") for word in _patient_as_one_word(words, asker)):
        return True  # "Ms. Lee gave a kidney to her brother": the name stays, so the pronoun must.
    sex = asker.sex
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


def as_you(words: Sequence[Word], asker: Asker) -> list[Word]:
    """The patient in the second person. The caller has made sure that the pronouns are the patient's."""
    result = without_contractions(_patient_as_one_word(words, asker), ("he", "she"))
    forms = PRONOUNS.get(asker.sex) or (*PRONOUNS["male"], *PRONOUNS["female"])
    for position, word in enumerate(result):
        if word.key in _THE_PATIENT:
            text = "your" if word.key.endswith("'s") else "you"
            is_subject = text == "you" and _is_subject(result, position) and word_at(result, position + 1).tag != "prep"
        elif word.key in forms:
            text = _AS_YOU.get(word.key) or ("your" if _is_possessive(result, position) else "you")
            is_subject = word.key in ("he", "she")
        else:
            continue
        if is_subject:
            result = agreeing(result, position, third=False)
        result[position] = reworded(word, text)
    return result


def by_name(words: Sequence[Word], name: str, asker: Asker, *, named: bool, clear: bool) -> list[Word]:
    """The patient as `name`, such as "your father", and as "he" once `named`, unless pronouns are not `clear`."""
    result = _patient_as_one_word(words, asker._replace(names=frozenset()) if name == "the patient" else asker)
    sex = relatives()[asker.relation].sex if asker.sex == "any" and asker.relation in relatives() else asker.sex
    may_shorten = clear and sex != "any" and not other_people(result, sex)
    for position, word in enumerate(result):
        is_pronoun = clear and word.key in PRONOUNS.get(sex, ())[:3] and word.key != "hers"
        if not is_pronoun and word.key not in _THE_PATIENT:
            continue
        owns = word.key in ("his", "the patient's") or (word.key == "her" and _is_possessive(result, position))
        if owns and is_pronoun and _is_kin(word_at(result, position + 1)):
            continue  # "Your father's wife" may be the reader.
        if not named or not (is_pronoun or may_shorten):
            result[position] = reworded(word, name + "'s" * owns)
            named = True
        elif not is_pronoun and word_at(result, position + 2).key != "who":
            subject, target, owner, _ = _THIRD_PERSON[sex]
            result[position] = reworded(word, owner if owns else subject if _is_subject(result, position) else target)
    return result


def _is_kin(word: Word) -> bool:
    return word.is_person or word.key.removesuffix("'s") in relatives()


def about_patient(words: Sequence[Word], sex: str) -> list[Word]:
    """Instructions that say "you", for a reader who is not the patient."""
    to_parent = any(word.key == "your" and word_at(words, at + 1).key in relatives() for at, word in enumerate(words))
    to_parent |= any(word.key in forms for word in words for forms in PRONOUNS.values())
    if to_parent:
        return inserted(words, 0, "the instructions say:")
    result = without_contractions(words, ("you",))
    subject, target, owner, itself = _THIRD_PERSON[sex]
    for position, word in enumerate(result):
        if word.key == "you":
            if is_subject := _is_subject(result, position):
                result = agreeing(result, position, third=True)
            result[position] = reworded(word, subject if is_subject else target)
        elif word.key in ("your", "yourself"):
            result[position] = reworded(word, owner if word.key == "your" else itself)
    return read_words(write_words(result))


def _is_subject(words: Sequence[Word], position: int) -> bool:
    before, after = word_at(words, position - 1), word_at(words, skip(words, position + 1, "adv"))
    if before.key == "however":
        return True
    if before.tag == "prep" and before.key not in ("until", "before", "after", "as", "since"):
        return False
    has_verb = after.tag == "aux" or after.can_be("third", "past")
    return before.tag in ("mark", "sub", "prep") or before.key == "that" or has_verb or before.tag == "conj"


def _is_possessive(words: Sequence[Word], position: int) -> bool:
    """ "Her knee", as against "told her to" and "gave her morphine"."""
    before, after = word_at(words, position - 1), word_at(words, position + 1)
    if not position or (after.key in ("back", "first", "home") and before.base not in _FETCHING):
        return True
    if after.tag == "adv" and after.key.endswith("ly"):
        return word_at(words, position + 2).tag == "word"
    if after.key in ("prior", "secondary", "pending"):
        return word_at(words, position + 2).tag == "word"
    if after.tag not in ("word", "num"):
        return False
    if before.key == "given" and word_at(words, position - 2).tag != "aux":
        return True
    if before.base in ("give", "offer", "prescribe", "tell", "teach") or before.key in ("let", "lets"):
        return after.among("definite", "roles") or after.key in (*relatives(), "own", "family", "parents")
    if before.base in ("make", "keep", "leave", "help", "have", "find", "get", "see"):
        verb = after.can_be("base", "ing", "participle") and not after.can_be("base", of="also_nouns")
        return not (
            verb
            or after.among("states", "time_units")
            or after.key in ("sick", "sleepy", "dizzy", "next", "sleep", "walk")
        )
    return not (after.tag == "num" and word_at(words, position + 2).among("time_units"))


def _patient_as_one_word(words: Sequence[Word], asker: Asker) -> list[Word]:
    """ "The patient", a bare "patient" and the patient's name, each as one word with the key "the patient"."""
    result: list[Word] = []
    names = asker.names
    for position, word in enumerate(words):
        before, after = word_at(words, position - 1), word_at(words, position + 1)
        stem, owns = word.key.removesuffix("'s"), "'s" * word.key.endswith("'s")
        if (
            stem in names
            and not word.text.islower()
            and (stem.isalpha() or before.key in _TITLES)
            and before.key != "dr"
            and before.key not in _OTHER_TITLES.get(asker.sex, ())
        ):
            joins = before.key in _TITLES or before.key in names
        elif stem == "patient" and after.key not in _NOT_THE_PATIENT and GLUE not in word.text:
            joins = before.key == "the"
            if not joins and before.tag in ("det", "word", "num") and not before.can_be("past", "base"):
                result.append(word)
                continue
        else:
            result.append(word)
            continue
        gap = result.pop().gap if joins else word.gap
        result.append(Word(("the patient" if result else "The patient") + owns, f"the patient{owns}", "word", gap))
    return result
