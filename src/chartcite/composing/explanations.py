"""Explaining a clinical term or a drug in brackets, once a draft."""

from chartcite.clinical.glossary import Glossary
from chartcite.composing.lexicon import listed
from chartcite.composing.words import read_words, word_at
from chartcite.data.records import Edit

_MOST_PER_SENTENCE = 3
_FIRST_TO_EXPLAIN = ("condition", "drug", "procedure", "test", "symptom", "treatment", "device", "organism")


def explain(text: str, glossary: Glossary, explained: set[str]) -> tuple[str, list[Edit]]:
    """The text with the meanings that are not in `explained` yet, which gains them."""
    found = [(drug.start, drug.end, drug.entry.generic, drug.entry.meaning, "drug") for drug in glossary.drugs(text)]
    found += [
        (term.start, term.end, term.entry.meaning, term.entry.meaning, term.entry.kind) for term in glossary.terms(text)
    ]
    found += [
        (short.start, short.end, short.words, short.entry.expansion, "test")
        for short in glossary.abbreviations(text)
        if short.entry and short.entry.kind == "familiar" and short.words.isupper() and len(short.words) > 1
        if short.entry.expansion != short.words and not text[max(0, short.start - 2) : short.start].strip().isdigit()
    ]
    places = _places(text)
    chosen: dict[int, tuple[str, str]] = {}
    for start, end, name, meaning, kind in sorted(
        found, key=lambda match: (match[4] not in _FIRST_TO_EXPLAIN, match[0])
    ):
        if len(chosen) == _MOST_PER_SENTENCE:
            break
        needless = not meaning or name in explained or meaning.lower() in text.lower() or any(map(str.isdigit, meaning))
        needless = needless or text[start:end].lower() in listed("services") or meaning.startswith("related to")
        if needless or end not in places or end in chosen or (places[end] and kind != "drug"):
            continue
        explained.add(name)
        chosen[end] = (text[start:end], meaning)
    for end in sorted(chosen, reverse=True):
        text = f"{text[:end]} ({chosen[end][1]}){text[end:]}"
    return text, [Edit("explanation", term, f"{term} ({meaning})") for _, (term, meaning) in sorted(chosen.items())]


def _places(text: str) -> dict[int, bool]:
    """The ends of the words that a bracket may follow, and whether each is in the middle of a name."""
    words, places, end = read_words(text), {}, 0
    for position, word in enumerate(words):
        end += len(word.gap) + len(word.text)
        after = word_at(words, position + 1)
        if word.tag in ("word", "adv") and after.tag != "aside" and after.key not in ("meaning", "-", "/"):
            is_verb = after.can_be("past", "participle", "third", "ing") and not after.can_be("third", of="also_nouns")
            places[end] = after.tag == "word" and not is_verb and not after.among("states")
    return places
