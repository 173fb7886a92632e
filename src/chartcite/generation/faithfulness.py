"""How much of a model's rewrite may stand for a statement.

Linking words alone can mislead: "Son asked" becomes "Son was asked". So each must also stand where it is harmless.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from chartcite.clinical.facts import changed_facts, extract_facts
from chartcite.clinical.glossary import Glossary
from chartcite.clinical.people import relatives
from chartcite.composing.lexicon import listed, verb_of, verbs
from chartcite.generation.vocabulary import content, tokens

_TENSES = ({"is", "are", "has", "have"}, {"was", "were", "had"}, {"be"})
_FINITE = {"showed", *_TENSES[0], *_TENSES[1]}
_PHRASE_WORDS = 3
_ARTICLES = ("a", "an", "the")
_POSSESSIVES = ("his", "her")
_EXISTENCE = (["he", "had"], ["she", "had"], ["patient", "had"], ["there", "was"], ["there", "were"])


class _Gap(NamedTuple):
    """The linking words between two content words, all in lower case."""

    before: str
    words: list[str]
    following: list[str]
    """The next few content words."""
    written: str
    """The gap and the word after it, as they stand in the text."""

    @property
    def after(self) -> str:
        return "".join(self.following[:1])


def keeps_words(statement: str, rewrite: str, sex: str) -> bool:
    """True if the rewrite has the statement's content words in their order, and moves nothing to another time."""
    before, after = (
        [word.text[0].lower() + word.text[1:] for word in content(text, sex)] for text in (statement, rewrite)
    )
    old, new = _words(statement), _words(rewrite)
    return before == after and all(
        sum(word in tense for word in old) <= sum(word in tense for word in new) for tense in _TENSES
    )


def faithful_part(statement: str, rewrite: str, sex: str, glossary: Glossary) -> str | None:
    """The statement with the rewrite's harmless changes. None if it changes content or facts, or only does harm."""
    if rewrite == statement:
        return rewrite
    if not keeps_words(statement, rewrite, sex):
        return None
    pairs = list(zip(_gaps(statement, sex), _gaps(rewrite, sex), strict=True))
    parts = [(new if old.words != new.words and _is_harmless(old, new) else old).written for old, new in pairs]
    for at, (old, new) in enumerate(pairs):
        if "note" in old.words and _replaces_frame(new, "".join(parts[at + 1 :]), statement, glossary):
            parts[at] = new.written
    text = "".join(parts)
    if text == statement:
        return None
    before, after = (extract_facts(one, glossary=glossary) for one in (statement, text))
    return None if changed_facts(before, after) else text


def _is_harmless(old: _Gap, new: _Gap) -> bool:
    """True for an added article, "was" before a result or what was done, and "showed" after a test."""
    was, now = _bare(old), _bare(new)
    if was == now:
        nouns = listed("measures", "studies", "countable", "definite")
        is_noun = new.before != "to" and not nouns.isdisjoint(new.following)
        return old.words == was and len(new.words) == len(was) + 1 and is_noun and not new.written.split()[-1].istitle()
    if now in (["was"], ["were"]) and not was:
        verb = verb_of(new.after)
        is_done = verb is not None and "participle" in verb.forms and verb.base in verbs("passive")
        is_thing = new.before not in listed("roles", "actors", "services") and new.before not in relatives()
        is_result = new.before in listed("measures", "studies") and (
            new.after[:1].isdigit() or new.after in listed("states")
        )
        return is_result or (is_done and is_thing)
    is_finding = new.before in listed("studies") and new.after not in listed("prepositions", "states")
    return now == ["showed"] and was in ([], ["with"]) and is_finding


def _replaces_frame(new: _Gap, rest: str, statement: str, glossary: Glossary) -> bool:
    """ "The note lists" may give way to a whole sentence, or to "She had" before a finding that is no plan."""
    words = [word for word in _bare(new) if word != ","]
    if not words:
        return bool(_FINITE.intersection(_words(re.split("[,;:]| and | which | that ", rest)[0])))
    is_plan = listed("unsettled", "time_units", "aims", "abstractions").intersection(_words(statement))
    kinds = [term.entry.kind for term in glossary.terms(statement) if term.entry.kind not in ("descriptor", "anatomy")]
    is_finding = kinds[:1] in (["condition"], ["symptom"]) or not listed("findings").isdisjoint(new.following)
    return words in _EXISTENCE and is_finding and not is_plan and _FINITE.isdisjoint(_words(rest.partition(",")[0]))


def _bare(gap: _Gap) -> Sequence[str]:
    """The gap without its articles, and without "his" or "her" before a measurement."""
    dropped = (*_ARTICLES, *_POSSESSIVES) if gap.after in listed("measures") - listed("aims") else _ARTICLES
    return [word for word in gap.words if word not in dropped]


def _gaps(text: str, sex: str) -> list[_Gap]:
    found = tokens(text, sex)
    places = [at for at, token in enumerate(found) if not token.is_free]
    words = ["", *(found[at].text.lower() for at in places)]
    ends = [0, *(found[at].end for at in places), len(text)]
    return [
        _Gap(
            words[number],
            [token.text.lower() for token in found[last + 1 : at]],
            words[number + 1 : number + 1 + _PHRASE_WORDS],
            text[ends[number] : ends[number + 1]],
        )
        for number, (last, at) in enumerate(pairwise([-1, *places, len(found)]))
    ]


def _words(text: str) -> list[str]:
    return [token.text.lower() for token in tokens(text)]
