"""Spelling out shorthand and symbols, wherever the glossary or the neighbouring words settle their sense."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from chartcite.clinical.glossary import Glossary
from chartcite.clinical.phrases import rewritten
from chartcite.clinical.rules import load_yaml
from chartcite.clinical.symbols import find_symbols
from chartcite.composing.lexicon import indefinite_article
from chartcite.composing.words import GLUE, Word, capitalized, inserted, word_at
from chartcite.data.records import Edit

_COUNTED_IN = ("minutes", "hours", "days", "weeks", "months", "years", "times", "hour", "day", "week")
_NEXT_SENTENCE = re.compile(r" (?:Th(?:e|is|ese|ere|ey|at)|He|She|His|Her|It|We|I|If|In|On|At|An?|No|Patient|You)\b")
_ARROW = r" ?(?:-{1,2}>|=>|[→⟶⇒]) ?"
_LOOSE_ARROW = re.compile(rf"(?<=\w){_ARROW}(?=(?P<order>call|go|return|stop|seek)\b|[A-Za-z ])")


def spell_out(
    text: str, heading: str, glossary: Glossary, kept: frozenset[str] = frozenset()
) -> tuple[str, list[Edit]]:
    """The text in words, but for the `kept` forms. Names are glued, so that the grammar reads each as one noun."""
    edits: list[Edit] = []
    text = _replaced(text, _shorthand(text, heading, glossary, kept), "shorthand", edits)
    for pattern, words in _connectives():
        spans = [(*match.span(), words) for match in pattern.finditer(text)]
        edits += [Edit("symbol", text[start:end].strip(), words.strip()) for start, end, _ in spans if end > start]
        text = pattern.sub(words, text) if spans else text
    text = _replaced(text, find_symbols(text), "symbol", edits)
    text = _replaced(
        text,
        [(*match.span(), _arrow(match)) for match in _LOOSE_ARROW.finditer(text)],
        "symbol",
        edits,
    )
    return re.sub(r" +(?=[ ,;]|\.(?: |$))", "", text), edits


def with_day_prepositions(words: Sequence[Word]) -> list[Word]:
    """ "Extubated postoperative day 1" needs an "on"."""
    result = list(words)
    for position in reversed(range(len(words))):
        word, before, after = words[position], word_at(words, position - 1), word_at(words, position + 1)
        if word.key not in ("day", "days") or after.tag != "num" or word_at(words, position + 2).key in _COUNTED_IN:
            continue
        counted = GLUE in word.text or word_at(words, position + 2).key == "after"
        opens = not position or before.text in (",", ";", ":")
        follows = before.key in ("out", "off") or before.can_be("participle") or before.is_finding
        follows |= counted and before.tag in ("word", "num", "adv", "aside") and before.key != "on"
        follows &= not before.can_be("base") or before.is_finding
        if opens or (follows and before.tag != "aux"):
            result[position : position + 1] = inserted([replace(word, text=word.text.lower())], 0, "on")
    return result


def _arrow(match: re.Match[str]) -> str:
    """ "Then", unless the words before it may be a condition: "Pain or fever -> clinic". That arrow stays."""
    before = match.string[max(0, match.start() - 80) : match.start()].lower()
    if match["order"]:
        return ": "
    return " → " if re.search(r"\b(?:or|any|than)\b", before) and not re.search(r"\bif\b", before) else ", then "


@cache
def _connectives() -> list[tuple[re.Pattern[str], str]]:
    rules = load_yaml("connectives.yaml")
    return [(re.compile(pattern.replace("ARROW", _ARROW)), words) for pattern, words in rules.items()]


def _shorthand(text: str, heading: str, glossary: Glossary, kept: frozenset[str]) -> list[tuple[int, int, str]]:
    nouns = {
        match.start
        for match in glossary.abbreviations(text, heading)
        if match.entry and match.entry.kind in ("noun", "drug")
    }
    spans = []
    for start, end, words in glossary.expansions(text, heading):
        if text[start:end].removesuffix("s") in kept or _is_defined_here(text, start, end, words):
            continue
        if article := re.search(r"\b[Aa]n? $", text[max(0, start - 4) : start]):
            begin = start - len(article[0])
            if article[0][0] == "a" or not begin:
                spans.append((begin, start - 1, article[0][0] + indefinite_article(words)[1:]))
        if words == "follow-up" and re.search(
            r"\b(?:(?:[Pp]t|[Pp]atient|is|He|She) to|will|should) $", text[max(0, start - 12) : start]
        ):
            spans.append((start, end, "follow up"))
            continue
        repeated = words.partition(" ")[0]
        if " " in words and text[max(0, start - 30) : start].lower().endswith(f"{repeated.lower()} "):
            words = words.removeprefix(f"{repeated} ")  # "hemoglobin A1c"
        if start in nouns and not re.match(r"day \d", words):
            words = re.sub(r"(?<=[^\d\s]) (?=\D)", GLUE, words)
        if text[start].isupper() and re.search(r'(?:[a-z]{4}|[\d)"])\. $', text[max(0, start - 6) : start]):
            words = capitalized(words)  # It opens a second sentence.
        if text[start:end].islower() and text[end : end + 2] == ". " and text[end + 2 : end + 3].islower():
            end += 1  # The full stop of "incl." goes with it.
        if text[end - 1] == "." and not words.endswith(".") and _NEXT_SENTENCE.match(text, end):
            words += "."  # The last full stop of "b.i.d." also ended the sentence.
        spans.append((start, end, words))
    return [span for at, span in enumerate(spans) if not at or span[0] >= spans[at - 1][1]]


def _is_defined_here(text: str, start: int, end: int, words: str) -> bool:
    """ "Acute kidney injury (AKI)" explains itself."""
    return (
        text[start - 1 : start] == "("
        and text[end : end + 1] == ")"
        and words.split()[-1].lower() in text[max(0, start - 30) : start].lower()
    )


def _replaced(text: str, spans: Sequence[tuple[int, int, str]], kind: str, edits: list[Edit]) -> str:
    changed = [span for span in spans if text[span[0] : span[1]] != span[2]]
    edits += [Edit(kind, text[start:end].strip(), words.replace(GLUE, " ").strip()) for start, end, words in changed]
    return rewritten(text, changed)
