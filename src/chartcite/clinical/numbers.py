"""Numbers as people write them: "2.5", "1,200", "twenty-five", "one and a half", "3rd", "120/80"."""

import re
from decimal import Decimal
from functools import cache

from chartcite.clinical.rules import any_of, listed, load_yaml
from chartcite.clinical.shorthand import time_units


@cache
def _word_values() -> dict[str, int]:
    data = load_yaml("quantities.yaml")
    small = {word: value for value, word in enumerate(listed(data["small_numbers"]))}
    return small | {word: 10 * value for value, word in enumerate(listed(data["tens"]), start=2)}


@cache
def ordinals() -> dict[str, int]:
    return {word: value for value, word in enumerate(listed(load_yaml("quantities.yaml")["ordinals"]), start=1)}


@cache
def number_pattern() -> str:
    """A regular expression, with no groups, for one number."""
    data = load_yaml("quantities.yaml")
    small, scale = any_of(listed(data["small_numbers"])), any_of(data["scales"])
    below_100 = (
        rf"(?:{any_of(listed(data['tens']))}(?:[ -]{any_of(listed(data['small_numbers'])[1:10])}\b)?+|{small})\b"
    )
    scaled = rf"(?:{below_100}|a(?= {scale}))(?: {scale}\b(?: (?:and )?{below_100})?){{0,3}}"
    digits = r"(?:\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,20})(?:\.\d{1,20})?|\.\d{1,20}"
    ratio = r"\d{1,4}(?:\.\d+)?"
    ratio += r"(?:(?:[/:]| out of | of | in (?=\d+(?:,\d{3})*\b(?! ?[a-z])))\d[\d,]{0,8}(?<!,)(?:\.\d+)?){1,3}"
    ratio += rf"|{small} (?:in|out of|of) (?!one\b)(?:{below_100}|\d{{1,3}}\b)(?! {any_of(time_units())}\b)"
    fraction = rf"(?:one|two|three|a)[ -]{any_of(data['fractions'])}\b|half\b(?: an?\b)?|[1-9] 1/2"
    return rf"(?:{fraction}|{ratio}|(?:(?:{digits})(?:k\b| {scale}\b)?|{scaled})(?: and a half)?)"


def number_value(words: str) -> str:
    """The digits of something that `number_pattern` matched."""
    words = " ".join(words.lower().replace(",", "").split())
    if words == "1/2" or words.startswith("half"):
        return "0.5"
    if words.endswith((" and a half", " 1/2")):
        return number_value(words.removesuffix(" and a half").removesuffix(" 1/2")) + ".5"
    if len(parts := re.split(r"[/:]| out of | of | in ", words)) > 1:
        return "/".join(map(number_value, parts))
    data = load_yaml("quantities.yaml")
    total = current = Decimal(0)
    for token in re.findall(r"[a-z]+|[\d.]+", words):
        if token in data["fractions"]:
            return number_value(f"{current}/{data['fractions'][token]}")
        if token == "hundred":
            current *= 100
        elif token == "k" or token in data["scales"]:
            total, current = total + current * int(data["scales"].get(token, 1000)), Decimal(0)
        elif token != "and":
            current += _word_values().get(token, 1) if token.isalpha() else Decimal(token)
    return f"{(total + current).normalize():f}"
