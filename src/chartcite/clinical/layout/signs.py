"""Reads "+" and "-" as findings: "-fever, +cough", "nitrites (-)". A "-" that may be bullet or minus is unclear."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.layout.blocks import Block
from chartcite.clinical.tokens import one_line

_MINUS = "[-–−]"
_ITEM_START = r"(?:^|(?<=[,;:./] )|(?<=[,;:])|(?<=\w/))"
_FINDING = r"(?!ve\b|(?:to|for|on|in|at|with)\b)(?=[A-Za-z])"
_PLUS_FIRST = re.compile(rf"{_ITEM_START}\+ ?{_FINDING}|(?<=[A-Za-z] )\+{_FINDING}")
_MINUS_FIRST = re.compile(rf"{_ITEM_START}{_MINUS} ?{_FINDING}|(?<=[A-Za-z] ){_MINUS}{_FINDING}")
_MINUS_IN_LIST = re.compile(rf"(?<=[,;] ){_MINUS}{_FINDING}")
_SPACED_MINUS = re.compile(rf" {_MINUS} {_FINDING}(?=\w+(?: \w+){{0,2}} ?(?:$|[-+,.]))")
_SURE_FIRST = re.compile(rf"(?:{_ITEM_START}|(?<=\w ))(?:\( ?([-–−+]) ?\)|([⊕⊖Øø∅])) ?{_FINDING}")
_SURE_LAST = re.compile(r"\w:? ?\( ?[-+–−] ?\)(?:[,;.]|$)")
_LAST = re.compile(
    r"(?<=[A-Za-z\d]):? ?(\( ?[-–−+] ?\)|[-–−+])(?=[,;.]|$|/\w\w| for\b| to the\b|(?<=\w[-+]) [A-Z][A-Z\d]+[-+])"
)
_NO_RESULT = re.compile(
    r"\d+|.*\+/[A-Z]|K|Na|Ca|Mg|H|Cl|A|B|O|AB|pre|post|intra"
)  # Grades, ions, blood groups, prefixes
_BLOOD_GROUP = re.compile(r"((?i:type|group|abo(?:/rh)?)(?: is|:)? (?:AB|[ABO])) ?([-–−+])(?!\w| \w+ [a-z])")
_SAID_ITSELF = re.compile(r"(?:no|not|denies|neg|negative|pos|positive)\b", re.IGNORECASE)
_ITEM_WORDS = 6


def settle_signs(lines: Sequence[Block]) -> None:
    """A "-" at a line's start or end is a minus if a like line has a "+" there."""
    uses_signs = any(re.match(r"\+[A-Za-z]", line.text) for line in lines)
    for run in _runs(lines, lambda text: re.match(rf"(?:\+|{_MINUS}) ?[A-Za-z]", text)):
        are_names = all(line.text[1].islower() and len(line.text.split()) <= 3 for line in run)
        if any(line.text[0] == "+" for line in run) or (uses_signs and are_names):
            for line in run:
                _settle_item(line, is_outline=len({other.depth for other in run[:20]}) > 1)
    for run in _runs(lines, lambda text: re.search(r"[A-Za-z\d:]\s*[-–−+]+$", text[-40:])):
        if any(line.text[-1] == "+" for line in run):
            for line in run:
                line.kind, line.statement = "item", with_signs_in_words(one_line(line.text), signed=True)


def _runs(lines: Sequence[Block], is_signed: Callable[[str], object]) -> Iterator[list[Block]]:
    groups = groupby(lines, lambda line: line.is_open and bool(is_signed(line.text)))
    return (list(group) for signed, group in groups if signed)


def _settle_item(line: Block, *, is_outline: bool) -> None:
    """Word processors alternate "-" and "+" as the bullets of an outline."""
    text = one_line(line.text)
    line.kind = "item"
    if _SAID_ITSELF.match(text[1:].lstrip()):
        line.statement = text[1:].lstrip()
    elif is_outline or (len(re.split("[,;(]", text)[0].split()) > _ITEM_WORDS and text[0] != "+"):
        line.withheld = "unclear"
    else:
        line.statement = with_signs_in_words(text, signed=True)


def with_signs_in_words(text: str, *, signed: bool = False) -> str:
    """A statement on one line. Unless it is known to be `signed`, a bare "-" counts only beside other signs."""
    if not re.search(r"[+⊕⊖Øø∅]|(?<!\w)[-–−]|[-–−](?!\w)", text):
        return text
    text = _BLOOD_GROUP.sub(lambda group: f"{group[1]} {_word(group[2])}", text)
    if not _SURE_LAST.search(text):
        text = _SURE_FIRST.sub(lambda sign: f"{_word(sign[1] or sign[2])} for ", text)
    has_plus = any(_is_finding(sign) for sign in _PLUS_FIRST.finditer(text))
    beside_plus = signed or "+" in text
    if (signed or has_plus or _MINUS_IN_LIST.search(text)) and not _is_bulleted(text):
        text = _MINUS_FIRST.sub("negative for ", text)
        text = _SPACED_MINUS.sub(", negative for ", text) if text.startswith("+ ") else text
    text = _PLUS_FIRST.sub(lambda sign: "positive for " if _is_finding(sign) else sign[0], text)
    text = _LAST.sub(lambda sign: f" {_word(sign[1])}" if _is_result(sign, beside_plus) else sign[0], text)
    return re.sub(r"(?<=[a-z]) (?=(?:positive|negative) for )", ", ", text) if text.count("tive for ") > 1 else text


def _is_finding(plus: re.Match[str]) -> bool:
    """Set apart before a drug, a plus means "and", except in a drug screen."""
    if not plus[0].endswith(" ") or re.search(r"\b(?:uds|tox\w*|screen)\b", plus.string, re.IGNORECASE):
        return True
    glossary, after = load_glossary(), plus.string[plus.end() :].split()[0]
    is_clipped = any(one.senses or (one.entry and one.entry.kind == "drug") for one in glossary.abbreviations(after))
    return not (glossary.drugs(after) or (is_clipped and after.islower()))


def _is_bulleted(text: str) -> bool:
    """In "- cough, +fever" the dash is set apart, as the sign is not."""
    return bool(re.match(rf"{_MINUS} ", text)) and bool(re.search(r"[,;:] [-+]\w", text)) and "+ " not in text


def _is_result(sign: re.Match[str], beside_plus: bool) -> bool:
    before = sign.string[: sign.start()].rsplit(None, 1)[-1]
    before = before if "+/" in before[-3:] else before.rpartition("/")[2]
    if " " in sign[0] and before in ("A", "B"):
        return beside_plus  # "flu B -", not a blood group
    if "(" in sign[1]:
        return not before.isdigit()
    return not _NO_RESULT.fullmatch(before) and (beside_plus or (before.isupper() and sign[0] == sign[1]))


def _word(sign: str) -> str:
    return "positive" if "+" in sign or sign == "⊕" else "negative"
