"""The glossary: finds shorthand, clinical terms and drugs in a text, and spells shorthand out."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property, lru_cache

from chartcite.clinical.entries import Abbreviation, Drug, Shorthand, Term
from chartcite.clinical.phrases import Found, PhraseIndex, is_whole, phrase_key, plural, rewritten
from chartcite.clinical.rules import listed, load_table, load_yaml
from chartcite.clinical.senses import only_if_certain, settle
from chartcite.clinical.shorthand import counted_times, patterned_shorthand
from chartcite.clinical.site_glossary import SiteEntries, read_site_glossary
from chartcite.clinical.symbols import spell_symbols

_Spellings = dict[str, list[Abbreviation]]
"""The senses of each spelling of one form: "Ca", "CA"."""

_REMEMBERED = 16_000  # texts: several stages read each sentence of a long chart in turn
_AFTER_NUMBER = ("unit", "familiar", "frequency", "route")
_NOUNS = ("noun", "familiar", "drug")
_TITLE = re.compile(r"\b(?:Dr|Mrs?|Ms|Miss|Prof)\.? (?:[A-Z][a-z]+ )?$")
_FIRST_HALF_OF_NAME = re.compile(r"\b(?!Non|Pre|Post|Anti|Peri|Re|Self)[A-Z][a-z]{3,}-$")
_SIGNATURE = re.compile(r"(?: [A-Z][a-z]+)?, (?:M\.?D|D\.?O|RN|NP|PA-C)\b(?! [a-z])")
_WORD = re.compile(r"[A-Za-z]+")
_JOINED_BEFORE = re.compile(r"(?:\w['’]|\w[@_]|[A-Za-z]\.)$")
_JOINED_AFTER = re.compile(r"['’](?!s\b)\w|[@_]\w|\.[a-z]\b|\.(?:com|org|gov|net|edu)\b")
_LETTER_CHAIN_BEFORE = re.compile(r"\b[A-Za-z][/&]$")
_LETTER_CHAIN_AFTER = re.compile(r"[/&][A-Za-z]\b")
_AFTER_PREFIX = re.compile(r"-(?![a-z]+ed\b)[a-z]")
_WORD_AFTER_SLASH = re.compile(r"(?!out\b)[A-Za-z]{3}|[\dA-Z]|\W|$")


_IN_FORCE: ContextVar[str | None] = ContextVar("site_glossary", default=None)


def load_glossary(site_file: str | None = None) -> "Glossary":
    """The shipped glossary, with a site's entries added or put in place of ours: by default, the running pipeline's."""
    return _loaded(site_file or _IN_FORCE.get())


@contextmanager
def glossary_in_force(site_file: str | None) -> Iterator[None]:
    token = _IN_FORCE.set(site_file)
    try:
        yield
    finally:
        _IN_FORCE.reset(token)


@cache
def _loaded(site_file: str | None) -> "Glossary":
    return Glossary(read_site_glossary(site_file) if site_file else SiteEntries())


def _by_spelling(entries: Iterable[Abbreviation]) -> _Spellings:
    spellings: _Spellings = {}
    for entry in entries:
        spellings.setdefault(entry.short, []).append(entry)
    return spellings


class Glossary:
    """Each of the three dictionaries is built when it is first used."""

    def __init__(self, site: SiteEntries) -> None:
        self._site = site
        self._shorthand = lru_cache(maxsize=_REMEMBERED)(self._find_shorthand)
        self._terms_in = lru_cache(maxsize=_REMEMBERED)(lambda text: self._terms.find(text))
        self._drugs_in = lru_cache(maxsize=_REMEMBERED)(lambda text: self._drugs.find(text))

    @cached_property
    def _forms(self) -> PhraseIndex[_Spellings]:
        spellings: _Spellings = {}
        for table in ("abbreviations.tsv", "senses.tsv"):
            spellings |= _by_spelling(Abbreviation(**row) for row in load_table(table))
        site = _by_spelling(self._site.abbreviations)
        spellings = {short: senses for short, senses in spellings.items() if short.lower() not in site} | site
        plurals = {
            f"{short}s": [sense._replace(expansion=plural(sense.expansion)) for sense in senses if sense.kind in _NOUNS]
            for short, senses in spellings.items()
            if len(short) > 1 and any(sense.kind in ("noun", "familiar") for sense in senses)
            if short.isupper()
        } | {
            f"{short.upper()}s": [senses[0]._replace(expansion=plural(senses[0].expansion))]
            for short, senses in spellings.items()
            if len(short) > 2 and short.islower() and len(senses) == 1 and senses[0].kind == "noun"
        }
        forms: dict[str, _Spellings] = {}
        for short, senses in (plurals | spellings).items():
            forms.setdefault(phrase_key(short), {})[short] = senses
        return PhraseIndex(forms.items())

    @cached_property
    def _terms(self) -> PhraseIndex[Term]:
        terms = [*(Term(**row) for row in load_table("terms.tsv")), *self._site.terms]
        plurals = [(plural(term.term), term) for term in terms if term.kind != "descriptor"]
        return PhraseIndex([*plurals, *((term.term, term) for term in terms)])

    @cached_property
    def _drugs(self) -> PhraseIndex[Drug]:
        rows = load_table("drugs.tsv")
        drugs = {
            row["generic"].lower(): Drug(row["generic"], tuple(listed(row["brands"])), row["meaning"]) for row in rows
        }
        for drug in self._site.drugs:
            known = drugs.pop(drug.generic.lower(), drug)
            drugs[drug.generic.lower()] = drug._replace(brands=tuple(dict.fromkeys(drug.brands + known.brands)))
        return PhraseIndex((name, drug) for drug in drugs.values() for name in (*drug.brands, drug.generic))

    def terms(self, text: str) -> list[Found[Term]]:
        """The clinical terms in `text`, singular or plural, the longest at each place."""
        return list(self._terms_in(text))

    def site_terms(self, text: str) -> list[Found[Term]]:
        return [found for found in self._terms_in(text) if found.entry in self._site.terms]

    def has_one_sense(self, short: str) -> bool:
        """True for a short form that has one sense in the shipped glossary, and none in the site's."""
        senses = [sense for listed in (self._forms.get(short) or {}).values() for sense in listed]
        return len(senses) == 1 and senses[0] not in self._site.abbreviations

    def is_term(self, text: str, start: int, end: int) -> bool:
        """False for a span that only looks like one: part of an address, a name, or a common word in capitals."""
        return _stands_alone(text, start, end) and not (self._is_word(text, start, end) or _is_name(text, start, end))

    def drugs(self, text: str) -> list[Found[Drug]]:
        """The drugs that `text` names by brand or generic name. Short forms ("vanc") are among `abbreviations`."""
        return list(self._drugs_in(text))

    def abbreviations(self, text: str, heading: str = "") -> list[Shorthand]:
        """The shorthand in a sentence, in order and without overlap. An unsettled match has no `entry`."""
        return list(self._shorthand(text, heading))

    def _find_shorthand(self, text: str, heading: str) -> list[Shorthand]:
        candidates = [
            *self._listed(text, heading),
            *(self._counted(text, match) for match in patterned_shorthand(text)),
        ]
        matches: list[Shorthand] = []
        for match in sorted(candidates, key=lambda match: (match.start, -match.end)):
            if not matches or match.start >= matches[-1].end:
                matches.append(only_if_certain(match, text))
        return matches

    def expand(self, text: str, heading: str = "") -> str:
        """`text` with its settled shorthand and its symbols spelled out."""
        return spell_symbols(rewritten(text, self.expansions(text, heading)))

    def expansions(self, text: str, heading: str = "") -> Iterator[tuple[int, int, str]]:
        """The start, end and new words of all the shorthand that `expand` replaces."""
        for start, end, words, entry, _ in self.abbreviations(text, heading):
            if entry and entry.kind != "familiar":
                ends_text = words.endswith(".") and not text[end : end + 20].strip()
                yield start, end, entry.expansion + "." * ends_text

    def _listed(self, text: str, heading: str) -> Iterator[Shorthand]:
        done = 0
        for start, end, words, spellings in self._forms.candidates(text):
            senses = spellings.get(words) or spellings.get(phrase_key(words))
            if start < done or not senses or not self.is_term(text, start, end):
                continue
            if text[start - 1 : start].isdigit():
                senses = [sense for sense in senses if sense.kind in _AFTER_NUMBER]
                if not senses:
                    continue
            done = end
            if entry := settle(senses, text, start, end, heading):
                yield Shorthand(start, end, words, _in_number(entry, text[max(0, start - 12) : start]))
            else:
                yield Shorthand(start, end, words, None, tuple(sense.expansion for sense in senses))

    def _is_word(self, text: str, start: int, end: int) -> bool:
        """True for an English word in a stretch of capitals, such as "OR" in "CALL OR RETURN"."""
        ordinary = _word_list("ordinary_words")
        if not text[start:end].isupper() or text[start:end].lower() not in ordinary:
            return False
        neighbours = _WORD.findall(text[max(0, start - 30) : start])[-2:] + _WORD.findall(text[end : end + 30])[:2]
        return any(word.isupper() and len(word) > 1 and not self._forms.get(word) for word in neighbours)

    def _counted(self, text: str, match: Shorthand) -> Shorthand:
        """Reads "x2" as "twice" after something that can happen twice."""
        if not match.entry or match.entry.kind != "count":
            return match
        previous = "".join(_WORD.findall(text[max(0, match.start - 30) : match.start])[-1:]).lower()
        if previous in _word_list("repeatable") or self._drugs.get(previous):
            return match._replace(entry=counted_times(match.entry))
        return match._replace(entry=match.entry._replace(kind="phrase"))


@cache
def _word_list(name: str) -> frozenset[str]:
    return frozenset(load_yaml("shorthand.yaml")[name].split())


def _stands_alone(text: str, start: int, end: int) -> bool:
    """False for a form that is only part of a word, an address or longer shorthand. A number may lead into it."""
    words, before = text[start:end], text[max(0, start - 3) : start]
    if words.endswith("/"):
        return not before[-1:].isalnum() and bool(_WORD_AFTER_SLASH.match(text, end))
    if not is_whole(text[start : end + 1], 0, end - start) or (before[-1:].isalnum() and not words[0].isalpha()):
        return False
    if before[-1:].isdigit() and before.rstrip("0123456789")[-1:].isalpha():
        return False
    if words[1:].islower() and words.endswith("o") and _AFTER_PREFIX.match(text, end):
        return False  # "vaso-occlusive"
    if _JOINED_BEFORE.search(before) or _JOINED_AFTER.match(text, end):
        return False
    in_chain = _LETTER_CHAIN_BEFORE.search(before) or _LETTER_CHAIN_AFTER.match(text, end)
    return not (in_chain and (len(words) == 1 or "/" in words) and not before.lower().endswith("w/"))


def _is_name(text: str, start: int, end: int) -> bool:
    """True for a person or a brand that is spelled like shorthand: "Dr. Tab", "Max Lee, MD", "Neutra-Phos"."""
    if not text[start:end].istitle():
        return False
    before = text[max(0, start - 30) : start]
    return bool(_TITLE.search(before) or _FIRST_HALF_OF_NAME.search(before) or _SIGNATURE.match(text, end))


def _in_number(entry: Abbreviation, before: str) -> Abbreviation:
    """A unit in the singular after "1", and in the plural after another number."""
    if entry.kind != "unit" or not before.rstrip()[-1:].isdigit():
        return entry
    head, joint, rest = re.split(r"( per | of |$)", entry.expansion, maxsplit=1)
    if re.search(r"(?<![\d.,/-])1\s?$|\ban? [\d.]+ ?$", before):
        head = head.removesuffix("s") if not head.endswith(("us", "ches")) else head
    elif head in load_yaml("shorthand.yaml")["time_units"] or head.endswith("spoon"):
        head = plural(head)
    return entry._replace(expansion=head + joint + rest)
