"""Finding what each part of a telegraphic statement is, and completing it where its words settle the verb.

A part that may belong to a list, a denial, an order or a condition gets no verb.
"""

from collections.abc import Sequence

from chartcite.composing.copula import with_copula
from chartcite.composing.frames import category, existence, is_plain_phrase
from chartcite.composing.linking_verbs import with_is_to, with_means, with_showed
from chartcite.composing.parts import Part, split_parts
from chartcite.composing.patterns import fits, match_end
from chartcite.composing.predicates import finite_verb, opens_with_verb
from chartcite.composing.prose import is_inverted_condition
from chartcite.composing.scope import (
    CONDITIONS,
    Scope,
    is_new_matter,
    may_be_future,
    may_be_listed,
    suits_subject,
    widen,
)
from chartcite.composing.series import complete_listed_subject, keep_lists_whole
from chartcite.composing.subjects import Setting, as_advice, as_plan, is_order, with_subject
from chartcite.composing.words import END, Word, inserted, skip, word_at

_SUBORDINATING = ("as", "since", "before", "after", "until", "or")
_CALLS = ("call", "contact", "ring", "seek")
_JUDGEMENTS = ("felt", "thought", "attributed", "presumed")


def completed_parts(words: Sequence[Word], setting: Setting) -> list[Part]:
    """The parts of a statement, each with its role."""
    parts, scope = split_parts(words), Scope()
    for position, part in enumerate(parts):
        if part.link in ("so", "but", "however", "though", "although", "because") or part.mark not in ("", ","):
            scope.denied = False
        if (
            scope.denied
            and part.words
            and is_new_matter(part.words, parts[position - 1], parts[position : position + 6])
        ):
            scope.denied = False
        part.denied, part.governed = scope.denied, scope.governed
        part.hedged = scope.hedged and bool(part.words) and may_be_listed(part, parts[position - 1])
        part.hedged |= (
            scope.other_person is not END
            and not scope.other_person.among("services")
            and not (scope.prose or scope.subject.is_person)
        )
        if part.words:
            if scope.in_condition and part.mark == "," and part.link in ("", "and") and not is_order(part.words):
                part.role = "trailing"  # "Return if it enlarges, throbs": no "and" may join what could be alternatives.
                continue
            if scope.governed or scope.ordered or not complete_listed_subject(parts[: position + 1][-8:], setting):
                _complete(part, parts[max(0, position - 3) : position], scope, setting)
            widen(scope, part)
    keep_lists_whole(parts)
    _settle_opening(parts)
    return parts


def _settle_opening(parts: Sequence[Part]) -> None:
    """Whether the first part leads into the second shows only once both are read."""
    first, second = parts[0], parts[1] if len(parts) > 1 else Part([], [])
    if first.role == "opening" and match_end(first.words, "on #drug") and not any(part.is_clause for part in parts):
        first.words, first.role = inserted(first.words[1:], 0, "treatment with"), "phrase"
    elif first.role == "opening" and first.words[0].tag == "prep" and second.link in ("so", "but"):
        first.role = "other"  # "Out of the window so no lytics"
    elif first.role == "clause" and first.words[0].tag == "prep" and second.role == "clause" and not second.link:
        first.role = "opening" if second.words[0].tag in ("det", "pron") else "clause"  # "From what she says, it ..."
    elif first.role == "other" and second.role == "clause":
        is_fronted = len(first.words) <= 3 or first.words[0].key.endswith(("ed", "ing"))
        is_fronted &= second.mark == "," and second.words[0].tag in ("det", "pron")
        first.role = "opening" if is_fronted else "other"  # "Untreated, the risk is 10%"


def _complete(part: Part, earlier: Sequence[Part], scope: Scope, setting: Setting) -> None:
    words, lead = part.words, fits(part.words, "openings")
    opens = all(before.role == "opening" for before in earlier)
    after_clause = any(before.is_clause or before.role == "predicate" for before in earlier) or scope.prose
    shares_subject = after_clause and part.link != "so" and (scope.prose or part.link in ("and", "but", "then"))
    may_get_subject = opens or not (shares_subject or scope.denied or scope.other_person is not END)
    if is_order(words):
        _complete_order(part, earlier, scope, setting)
    elif lead and opens and is_order(words[lead:]):
        part.words, part.role = [*words[:lead], *inserted(as_plan(words[lead:], setting), 0, "")], "order"
    elif may_get_subject and _supply_subject(part, lead, opens, after_clause, scope, setting):
        return
    elif not _is_subordinate(words, opens) and (concluded := with_means(words)):
        part.words, part.role = concluded, "completed"
    elif _is_subordinate(words, opens) or _is_adverbial(words, lead):
        leads = opens or (part.link and not after_clause) or part.mark == ";"
        after_result = bool(earlier) and any(word.key in ("normal", "negative") for word in earlier[-1].words[-1:])
        is_stray = after_result and words[0].key in ("from", "due", "secondary")  # A normal result has no cause.
        part.role = "other" if is_stray else "opening" if leads else "trailing"
    elif after_clause and opens_with_verb(words):
        _complete_predicate(part, scope, setting)
    elif finite_verb(words) is not None:
        part.role = "other" if opens_with_verb(words) else "clause"
    else:
        _complete_verbless(part, earlier[-1] if earlier else None, lead, opens, scope, setting)


def _is_subordinate(words: Sequence[Word], opens: bool) -> bool:
    return (
        words[0].tag == "sub"
        or word_at(words, skip(words, 0, "adv")).key in _SUBORDINATING
        or is_inverted_condition(words)
        or bool(fits(words, "fronted"))
        or (not opens and words[0].tag == "prep" and any(word.key in _SUBORDINATING for word in words[1:4]))
    )


def _is_adverbial(words: Sequence[Word], lead: int) -> bool:
    is_phrase = words[0].tag == "prep" and lead in (0, len(words))
    is_adverb = all(word.tag == "adv" for word in words) or words[0].key == "regardless"
    is_adverb |= len(words) == 1 and words[0].key == "overall"
    return (is_phrase or is_adverb) and finite_verb(words) is None


def _complete_order(part: Part, earlier: Sequence[Part], scope: Scope, setting: Setting) -> None:
    """An order gets its frame, unless it may be the next verb of a list."""
    previous = earlier[-1] if earlier else Part([], [])
    goes_on = part.link in ("and", "but") and any(before.role == "clause" for before in earlier)
    is_listed = scope.ordered or scope.denied or scope.infinitive or goes_on
    is_new = word_at(previous.words, 0).key in CONDITIONS or (scope.denied and part.words[0].key in _CALLS)
    is_new |= previous.role == "order" and not part.link and bool(match_end(part.words, "do not"))
    opens = all(before.role == "opening" for before in earlier)
    is_new = (is_new and not scope.infinitive) or (
        part.words[0].key in _CALLS and scope.infinitive and not scope.subject.is_person
    )
    if opens or part.link == "so" or not is_listed or is_new:
        part.words, part.role = as_plan(part.words, setting), "order"
        return
    part.role = "predicate"
    if scope.denied and previous.role == "order":
        previous.words = as_advice(previous.own_words, setting)  # "Not to" would settle what is unclear.


def _complete_predicate(part: Part, scope: Scope, setting: Setting) -> None:
    """A verb after a clause shares its subject, or else gets one of its own."""
    words = part.words
    if not part.link and match_end(words, "=participle ..by") and not match_end(words, "* #object"):
        part.role = "trailing"  # "Dropped off by car"
    elif part.link or suits_subject(words, scope):
        part.role = "predicate"
    elif (
        (supplied := with_subject(words, setting))
        and supplied[0] in ("this", "the patient")
        and (scope.other_person is END or scope.other_person.among("services", "roles"))
    ):
        part.words, part.role = supplied[1], "completed"
    elif scope.subject.is_treatment and match_end(words, "=participle/either !#object"):
        part.words, part.role = inserted(words, 0, "was"), "predicate"


def _complete_verbless(
    part: Part, previous: Part | None, lead: int, opens: bool, scope: Scope, setting: Setting
) -> None:
    words, is_phrase = part.words, is_plain_phrase(part.words)
    after_state = previous and (
        match_end(previous.words[-2:], ":aux @states") or (previous.role == "predicate" and previous.words[0].is_state)
    )
    may_get_verb = not (part.hedged or (scope.prose and part.link == "and"))
    if may_get_verb and (joined := _with_verb(words[lead:], previous, part.link, scope, setting)):
        part.words, part.role = [*words[:lead], *joined], "completed"
    elif is_phrase and part.link == "because":
        part.words, part.role = inserted(words, 0, "of"), "trailing"
    elif is_phrase and part.link == "so":
        part.words, part.role = inserted(words, 0, _consequence(words, scope, setting)), "completed"
    elif is_phrase and opens and scope.governed and category(words) in ("care", "test") and words[0].key != "no":
        part.words, part.role = inserted(words, 0, f"the plan {setting.tense}"), "completed"
    elif after_state and all(word.is_state or word.tag == "conj" for word in words):
        part.role = "predicate"  # "Was clean, dry and intact"
    elif previous and match_end([*previous.words[-1:], *words], ":num :num $|@time_units|and"):
        part.role = "trailing"  # "At 1, 6, 12 months"
    elif not opens and part.link != "so" and not lead and fits(words, "trailing"):
        part.role = "trailing"
    elif is_plain_phrase(words[lead:]) if lead else is_phrase:
        part.role = "phrase"


def _supply_subject(part: Part, lead: int, opens: bool, after_clause: bool, scope: Scope, setting: Setting) -> bool:
    if supplied := with_subject(part.words, setting):
        lead = 0
    elif lead:
        supplied = with_subject(part.words[lead:], setting)
    if not supplied:
        return False
    subject, words = supplied
    is_past = any(word.key == "was" for word in words[:4])
    if not opens and is_past and (scope.unsettled or scope.ordered) and part.link != "so":
        return False
    if subject.startswith("this ") and not opens and not part.link:
        if not (after_clause and part.words[0].key in _JUDGEMENTS):
            return False  # It describes what came before, and reads well as it is.
        part.words, part.role = inserted(words[1:], 0, "which"), "trailing"
        return True
    part.words, part.role, part.subject = [*part.words[:lead], *words], "completed", "" if lead else subject
    return True


def _consequence(phrase: Sequence[Word], scope: Scope, setting: Setting) -> str:
    """What stands between "so" and a noun phrase."""
    if phrase[0].kind == "drug" and not scope.unsettled:
        return "the treatment chosen was"
    is_absence = phrase[0].key == "no" and not scope.unsettled
    return (is_absence and existence(phrase, phrase, setting)) or "this means"


def _with_verb(
    words: Sequence[Word], previous: Part | None, link: str, scope: Scope, setting: Setting
) -> list[Word] | None:
    if not words:
        return None
    if planned := with_is_to(words):
        return planned
    if scope.governed or scope.ordered or scope.unsettled or may_be_future(words, setting):
        return None
    if scope.denied and any(word.key in ("or", "and", "present") for word in words):
        return None
    in_list = previous is not None and previous.role in ("phrase", "other") and link in ("", "and")
    is_bare = previous is not None and all(word.tag in ("word", "det") for word in previous.words)
    if previous and previous.words and in_list and is_bare and not scope.denied and _are_alike(previous.words, words):
        # "Aspirin, Plavix held": the verb may belong to both.
        return None if setting.plan or previous.words[-1].among("studies") else with_showed(words)
    cautious = scope.denied and words[0].key != "no"
    # "Paracetamol regular" under a plan and "patient flat" after an instruction say what is to be, not what was.
    instructs = (setting.plan and any(word.is_treatment for word in words[:2])) or (in_list and words[0].is_person)
    return with_copula(words, passives=not cautious, states=not instructs) or (
        None if setting.plan else with_showed(words)
    )


def _are_alike(phrase: Sequence[Word], words: Sequence[Word]) -> bool:
    """False where a finding is followed by a test or a treatment, which cannot be two items of one list."""
    return not any(word.tag == "num" for word in words) and not (
        phrase[-1].is_finding and any(word.among("measures", "studies") or word.is_treatment for word in words[:3])
    )
