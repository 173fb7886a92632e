"""Finding the signs of danger that `danger_cues.yaml` lists."""

import re
from collections.abc import Iterator
from functools import cache

from chartcite.clinical.cues import denials
from chartcite.clinical.rules import load_yaml
from chartcite.clinical.tokens import TOKEN
from chartcite.triage.windows import sentences

_CLAUSE_BREAK = re.compile(r"[,;:]|\b(?:but|and)\b")


def plain(text: str) -> str:
    """Lower case, single spaces and no apostrophes, so that "Can’t" is "cant"."""
    return " ".join(re.sub("['’`]", "", text.lower()).split())


def danger_cues(text: str) -> set[tuple[str, str]]:
    """Each group of signs in the text, with how it is told: `present`, `denied` or `past`."""
    return {
        (group, told)
        for sentence in sentences(plain(text))
        for group, pattern in _signs().items()
        for told in _tellings(pattern, sentence)
    }


def plain_alarm(message: str) -> str | None:
    """The first sentence that states one of the unmistakable dangers as present."""
    for text in sentences(message):
        told = (*_tellings(_rule("alarms"), plain(text)), *_tellings(_rule("swallowed"), plain(text), "long_ago"))
        if "present" in told:
            return text
    return None


def too_grave_to_skip(message: str) -> bool:
    groups = load_yaml("danger_cues.yaml")["never_skipped"]
    return any(told == "present" and group in groups for group, told in danger_cues(message))


def _tellings(pattern: re.Pattern[str], sentence: str, past: str = "past") -> Iterator[str]:
    for match in pattern.finditer(sentence):
        clause = _CLAUSE_BREAK.split(sentence[: match.start()])[-1]
        if _rule("supposed").search(clause) or denials("particles", "others").intersection(TOKEN.findall(clause)):
            yield "denied"
        elif _rule(past).search(sentence) and not _signs()["now"].search(sentence):
            yield "past"
        else:
            yield "present"


@cache
def _signs() -> dict[str, re.Pattern[str]]:
    return {group: _compiled(entries) for group, entries in load_yaml("danger_cues.yaml")["signs"].items()}


@cache
def _rule(name: str) -> re.Pattern[str]:
    return _compiled(load_yaml("danger_cues.yaml")[name])


def _compiled(entries: list[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(entries)})")
