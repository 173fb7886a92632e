"""Check boxes as `[x] label` and `[ ] label`, and a group of radio buttons as `label: chosen value`."""

import re

CHOSEN, UNCHOSEN = "\ufdd6", "\ufdd7"
_TICKED, _EMPTY = "☒☑⊠⌧🗹🗷🗵⮽", "☐□▢◻❏❐❑❒⬜🞎🞏"
_RADIO = f"[{CHOSEN}{UNCHOSEN}]"
_BOX = re.compile(f"([{_TICKED}{_EMPTY}{CHOSEN}{UNCHOSEN}])\ufe0f?")
_RADIO_GROUP = re.compile(
    rf"^(?:[^\n{CHOSEN}{UNCHOSEN}]*[:?]\n)?[^\n{CHOSEN}{UNCHOSEN}]*{_RADIO}.*(?:\n+ *{_RADIO}.*)*", re.MULTILINE
)


def box(is_ticked: bool) -> str:
    return "☒" if is_ticked else "☐"


def radio(is_chosen: bool) -> str:
    return CHOSEN if is_chosen else UNCHOSEN


def spelled(text: str) -> str:
    if re.search("[◉⦿🔘]", text):  # Otherwise a circle is a bullet.
        text = re.sub("[○◯⚪]", UNCHOSEN, re.sub("[◉⦿🔘]", CHOSEN, text))
    if not _BOX.search(text):
        return text
    text = _RADIO_GROUP.sub(_choice, "\n".join(map(_boxes_first, text.split("\n"))))
    return _BOX.sub(lambda found: "[x]" if found[1] in _TICKED + CHOSEN else "[ ]", text)


def _boxes_first(line: str) -> str:
    """A line that ends in a box, and does not begin with one, has each box after its label."""
    lead, *rest = _BOX.split(line)
    if not rest:
        return line
    marks, labels = rest[::2], [label.strip(" \t") for label in rest[1::2]]
    indent = lead[: len(lead) - len(lead.lstrip())]
    lead = lead.strip().removeprefix("-").strip()
    gaps = [label[len(label.rstrip()) :] or " " for label in rest[1::2]]
    if lead and not labels[-1].strip(".") and all(labels[:-1]):
        asked = re.fullmatch(r"(.*[:?])\s+(\S.*)", lead) or (
            len(marks) > 1 and re.fullmatch(r"(?i)(.+)\s(yes|no|y|n)", lead)
        )
        lead, own = asked.groups() if asked else ("", lead)
        labels, gaps = [label.strip(",;/ ").removesuffix(":") for label in (own, *labels[:-1])], [" "] * len(marks)
    options = "".join(f"{mark} {label}{gap}" for mark, label, gap in zip(marks, labels, gaps, strict=True))
    return indent + f"{lead} {options}".strip()


def _choice(group: re.Match[str]) -> str:
    """Where there is no one choice, or a label may hold the next question, every option stays, as a box."""
    lead, *rest = re.split(f"({_RADIO})", group[0])
    marks, labels = rest[::2], [label.strip() for label in rest[1::2]]
    is_clear = marks.count(CHOSEN) == 1 and all(label and not re.search(r"[:?]|\.\s", label) for label in labels)
    if not is_clear or _BOX.search("".join([lead, *labels])):
        return group[0]
    lead = lead.strip().removesuffix(":")
    return (f"{lead}: " if lead else "") + labels[marks.index(CHOSEN)]


def bullet(shown: str) -> str:
    """A list's bullet or number as `-`, unless it is a box."""
    return shown.strip() if _BOX.fullmatch(shown.strip()) else "-"
