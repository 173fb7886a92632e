"""Changes that rules can make to a sentence. Most are wrong: `ranking.py` finds the credible ones."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

from chartcite.clinical.cues import denials
from chartcite.clinical.phrases import PhraseIndex
from chartcite.clinical.rules import listed, load_yaml
from chartcite.composing.lexicon import Form, forms_of, verb_forms, verb_of
from chartcite.composing.lexicon import listed as word_class
from chartcite.corrector.changes import Change
from chartcite.corrector.words import Word, rule_words

_LONGEST_DELETION = 14
_MOST_SWAPS = 40
CONNECTIVES = {
    "and": ("but",),
    "but": ("and", "so"),
    "although": ("because", "and", "as"),
    "because": ("although",),
    "despite": ("with",),
}
_SINGULARS = {"were": "was", "are": "is", "have": "has"}
_DO_FORMS: dict[str, Form] = {"did": "past", "does": "third", "do": "base"}
_PRONOUNS = {"his": "he", "her": "she", "your": "you"}


class Proposal(NamedTuple):
    rule: str
    changes: tuple[Change, ...]
    origin: tuple[int, int] | None = None
    """The positions, among the source's words, that the new words were copied from."""
    companions: tuple[Change, ...] = ()
    """Changes that only make the sentence read right afterwards, such as "was" for "were"."""

    @property
    def whole(self) -> tuple[Change, ...]:
        return self.changes + self.companions


@cache
def _confusable() -> PhraseIndex[dict[str, str]]:
    others: dict[str, dict[str, str]] = {}
    for kind, lines in load_yaml("repairs.yaml")["confusable"].items():
        for line in map(listed, lines):
            for phrase in line:
                others.setdefault(phrase, {}).update({other: kind for other in line if other != phrase})
    return PhraseIndex(others.items())


def confusions(sentence: str) -> Iterator[Proposal]:
    """A word in place of one that it is often mistaken for: left for right, days for weeks, held for continued."""
    for start, end, _, others in _confusable().candidates(sentence):
        if not (sentence[start - 1 : start].isalpha() or sentence[end : end + 1] in ("'", "’")):
            yield from (Proposal(kind, (Change(start, end, other),)) for other, kind in others.items())


def confusion_kind(old: str, new: str) -> str | None:
    """The kind of mistake, if `repairs.yaml` lists these two phrases as mistaken for each other."""
    return (_confusable().get(old) or {}).get(new) if old else None


def negations(words: Sequence[Word]) -> Iterator[Proposal]:
    """A negation put in or taken out."""
    for word, following in pairwise(words):
        if word.words.lower() in denials("particles"):
            end = following.end if following.words == "longer" else word.end
            yield Proposal("affirm", (Change(word.start, end, ""),))
        elif following.normal != "not" and following.kind != "mark":
            for negation in ("not", "no"):
                if word.words.lower() in rule_words(f"before_{negation}"):
                    yield Proposal("negate", (Change(word.end, word.end, f" {negation}"),))


def denied_verbs(words: Sequence[Word]) -> Iterator[Proposal]:
    """A negation that takes "do" with it: "failed" for "did not fail", and "did not need" for "needed"."""
    for at, word in enumerate(words[:-1]):
        verb = verb_of(word.words)
        if not verb or at == 0 or word.words in word_class("auxiliaries") - {"have"}:
            continue
        helper = words[at - 2].words if at > 1 and words[at - 1].words == "not" else ""
        if form := _DO_FORMS.get(helper):
            for other in sorted(forms_of(verb.base) & verb_forms((form,), "")):
                yield Proposal("affirm", (Change(words[at - 2].start, word.end, other),))
        elif "past" in verb.forms and words[at - 1].words.lower() in _PRONOUNS.values():
            yield Proposal("negate", (Change(word.start, word.end, f"did not {verb.base}"),))


def persons(words: Sequence[Word]) -> Iterator[Proposal]:
    """The patient in place of a relative: "he" for "his father"."""
    for word, following in pairwise(words):
        if following.kind == "person" and (pronoun := _PRONOUNS.get(word.words.lower())):
            yield Proposal("person", (Change(word.start, following.end, pronoun),))


def swaps(words: Sequence[Word]) -> list[Proposal]:
    """Two numbers, drugs, sides or other terms of one kind in each other's places."""
    terms = [word for word in words if word.counts and word.kind not in ("word", "negation", "descriptor")]
    pairs = [pair for pair in combinations(terms, 2) if pair[0].kind == pair[1].kind]
    pairs += [
        (one, other)
        for one, other in combinations((word for word in words if _confusable().get(word.words)), 2)
        if other.words in (_confusable().get(one.words) or ())
    ]
    return [
        Proposal("swap", (Change(one.start, one.end, other.words), Change(other.start, other.end, inline(one))))
        for one, other in pairs
        if one.normal != other.normal
    ][:_MOST_SWAPS]


def with_companions(proposal: Proposal, words: Sequence[Word]) -> Iterator[Proposal]:
    """The proposal alone, then with each further change that it may call for."""
    yield proposal
    start, end, new = proposal.changes[-1]
    outside = [word for word in words if all(word.end <= at or word.start >= to for at, to, _ in proposal.changes)]
    options: list[tuple[Change, ...]] = []
    if proposal.rule in ("affirm", "negate", "negation", "trend"):
        options += [(Change(*word[:2], other),) for word in outside for other in CONNECTIVES.get(word.words, ())]
    if proposal.rule == "delete":
        verbs = [word for word in outside if word.start >= end and word.words in _SINGULARS]
        options += [(Change(*verb[:2], _SINGULARS[verb.words]),) for verb in verbs[:1]]
    if proposal.rule in ("side", "copy") and len(proposal.changes) == 1:
        old = [word.words.lower() for word in words if (word.start, word.end) == (start, end) and word.counts]
        options.append(tuple(Change(*word[:2], new) for word in outside if word.words.lower() in old))
    if proposal.rule == "trend":  # "rose from 4 to 7" becomes "fell from 7 to 4"
        numbers = [word for word in outside if word.kind == "number"]
        options += [swap.changes for swap in swaps(numbers)[:3]]
    yield from (proposal._replace(companions=option) for option in options if option)


def deletions(words: Sequence[Word], supported: Sequence[bool]) -> Iterator[Proposal]:
    """A word, a list item or a clause taken out, if the source lacks at least half of what it says."""
    for first, opening in enumerate(words):
        new = known = 0
        for last in range(first, min(len(words) - 1, first + _LONGEST_DELETION)):
            new += words[last].counts and not supported[last]
            known += words[last].counts and supported[last]
            if not new or known > new or not _is_phrase(words, first, last):
                continue
            after_comma = opening.words == "," and words[last + 1].kind != "mark"
            cut = Change(opening.start, words[last + 1].start if after_comma else words[last].end, " " * after_comma)
            comma = _list_comma(words, first) if opening.words == "and" else None
            yield Proposal("delete", (cut,))
            if comma:
                yield Proposal("delete", (Change(comma.start, comma.end, " and"), cut))


def _is_phrase(words: Sequence[Word], first: int, last: int) -> bool:
    """True if the sentence may still read well without these words."""
    opening, closing, following = words[first], words[last], words[last + 1]
    removed = [word.words for word in words[first : last + 1]]
    if removed.count("(") != removed.count(")") or "-" in (opening.words, following.words):
        return False
    if not _is_joint(opening):
        ends_well = closing.words in ("and", ",") or (first == last and not _is_joint(following))
        return ends_well and (not first or words[first - 1].words != "-")
    ends_well = not _is_joint(closing) or closing.words == opening.words == "," or closing.words == ")"
    return ends_well and (_is_joint(following) or opening.words in ("and", "or", ","))


def _is_joint(word: Word) -> bool:
    return word.kind == "mark" or word.words.lower() in rule_words("joints")


def _list_comma(words: Sequence[Word], position: int) -> Word | None:
    """The comma that becomes "and" when a list loses its last item."""
    return next((word for word in reversed(words[max(0, position - 7) : position - 1]) if word.words == ","), None)


def inline(word: Word) -> str:
    """The word without the capital that it had for opening a sentence."""
    return word.words.lower() if word.start == 0 and word.words.istitle() else word.words
