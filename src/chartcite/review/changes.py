"""An edit as the reviewer sees it: the words that went and came, with a little of what stayed."""

from rapidfuzz.distance import Indel

_CONTEXT_WORDS = 3


def changed_words(before: str, after: str) -> list[tuple[str, str]]:
    """Runs of words in reading order, each `kept`, `removed` or `added`."""
    old, new = before.split(), after.split()
    steps = Indel.opcodes(old, new)
    runs: list[tuple[str, str]] = []
    for at, step in enumerate(steps):
        if step.tag == "equal":
            words = old[step.src_start : step.src_end]
            head = words[:_CONTEXT_WORDS] if at > 0 else []
            tail = words[-_CONTEXT_WORDS:] if at < len(steps) - 1 else []
            runs.append(("kept", " ".join([*head, "…", *tail] if len(words) > len(head) + len(tail) + 1 else words)))
        elif step.tag == "insert":
            runs.append(("added", " ".join(new[step.dest_start : step.dest_end])))
        else:  # What went is shown before what took its place.
            place = len(runs) - (at > 0 and steps[at - 1].tag == "insert")
            runs.insert(place, ("removed", " ".join(old[step.src_start : step.src_end])))
    return runs
