"""Loads the clinical rules in `resources/`. Results are cached and shared: do not change them."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import yaml

RESOURCES = Path(__file__).parent / "resources"


@cache
def load_table(name: str) -> tuple[dict[str, str], ...]:
    """The rows of a tab-separated file, by column name. Lines that start with `## ` are comments."""
    lines = (RESOURCES / name).read_text(encoding="utf-8").splitlines()
    header, *rows = (line.split("\t") for line in lines if line.strip() and not line.startswith("## "))
    padding = [""] * len(header)
    return tuple(dict(zip(header, row + padding, strict=False)) for row in rows)


@cache
def load_yaml(name: str) -> Any:
    """A YAML file in which every scalar is a string, so that `no` and `on` stay words."""
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return yaml.load((RESOURCES / name).read_text(encoding="utf-8"), Loader=loader)


def any_of(phrases: Iterable[str]) -> str:
    """A regular expression for any of these literal phrases, longest first, with any white space between words."""
    ordered = sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))
    return "(?:" + "|".join(r"\s+".join(map(re.escape, phrase.split())) for phrase in ordered) + ")"


def listed(phrases: str) -> list[str]:
    """The phrases of a comma-separated list."""
    return [phrase.strip() for phrase in phrases.split(",") if phrase.strip()]


@cache
def word_set(file: str, name: str) -> frozenset[str]:
    """A list of words that spaces separate."""
    return frozenset(load_yaml(file)[name].split())


def alternatives(file: str, name: str) -> str:
    """A block of regular expressions, one a line, as one."""
    return "|".join(load_yaml(file)[name].splitlines())


@cache
def pattern(file: str, name: str, template: str = r"(?<!\w)(?:{})(?!\w)") -> re.Pattern[str]:
    """Any of a block of regular expressions, in any letter case: by default, as whole words."""
    return re.compile(template.format(alternatives(file, name)), re.IGNORECASE)


def has_cue(file: str, name: str, text: str) -> bool:
    """True if the text holds any of a block's regular expressions, as whole words."""
    return bool(pattern(file, name).search(text))
