"""Which repairs may be offered. A gate checks neither grammar nor omissions, and offering none is always safe."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from math import inf

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.parsing import parse
from chartcite.composing.lexicon import listed
from chartcite.corrector.changes import changes_between
from chartcite.corrector.grammar import WordEdit, breaks_grammar, edits_between, is_role, lowered
from chartcite.corrector.proposals import confusion_kind
from chartcite.corrector.words import Word, rule_words, words_of

# The least chance of being right at which each kind of repair is offered
_EXACT = 0.12  # a number, a drug or a listed opposite in place of another
_NEGATION = 0.15
_DELETION = 0.3
_ALIKE = 0.35  # a term in place of another of its type, or a weaker claim in place of a stronger
_UNLIKE = 0.5
_LEAST_SHARE_OF_BEST = 0.2
_NEAR = 2
_PEOPLE = {"team", "person"}
_EXACT_KINDS = {"number", "drug", "side", "organism"} | _PEOPLE


def offered(source: str, sentence: str, ranked: Sequence[tuple[str, float]]) -> list[str]:
    """Of repairs with their chances, best first, those that are sound and likely enough for their kind."""
    theirs = words_of(parse(source).plain)
    known = {word.normal for word in theirs}
    kept, outranked = [], False
    for place, (repair, chance) in enumerate(ranked):
        edits = edits_between(sentence, repair)
        if not edits or breaks_grammar(sentence, repair, edits) or _repeats(repair, edits, theirs):
            continue
        if not outranked and _closes_list(repair, ranked[0][0]):
            place, chance = 0, ranked[0][1]
        least = min(map(_least_chance, edits))
        if place and least > _EXACT:  # Behind a likelier repair, a loose one tends to hide the error, not mend it.
            least = inf if outranked else _UNLIKE
        if (
            chance >= max(least, _LEAST_SHARE_OF_BEST * ranked[0][1])
            and not _loses_meaning(repair, edits, known)
            and all(_fits_slot(edit, theirs) for edit in edits)
        ):
            kept.append(repair)
        outranked = True
    return kept


def _closes_list(repair: str, best: str) -> bool:
    """True if `repair` is the best one with the "and" that its shortened list needs."""
    return [(best[start:end], words.strip()) for start, end, words in changes_between(best, repair)] == [(",", "and")]


def _types(words: Sequence[Word]) -> set[str]:
    named: set[str] = {term.entry.kind for term in load_glossary().terms(lowered(words))}
    named |= {"team" for word in words if is_role(word) or word.words.lower() in listed("services")}
    return (named | {word.kind for word in words if word.counts}) - {"word"}


def _replaces(edit: WordEdit) -> bool:
    """True if words that name something give way to others, other than their listed opposites."""
    named = all(any(word.counts and word.kind != "negation" for word in side) for side in (edit.old, edit.new))
    return named and not confusion_kind(lowered(edit.old), lowered(edit.new))


def _is_exact(edit: WordEdit) -> bool:
    """True for a number in place of a number, a drug in place of a drug, and the like, with no other word."""
    shared = _types(edit.old) & _types(edit.new) & _EXACT_KINDS
    return bool(shared) and all(word.kind in shared for word in edit.old + edit.new if word.counts)


def _least_chance(edit: WordEdit) -> float:
    if _replaces(edit):
        return _EXACT if _is_exact(edit) else _ALIKE if _types(edit.old) & _types(edit.new) else _UNLIKE
    kind = confusion_kind(lowered(edit.old), lowered(edit.new))
    if kind in ("side", "time", "amount", "trend", "person"):
        return _EXACT
    if kind == "negation" or _count(edit.old, "negation") != _count(edit.new, "negation"):
        return _NEGATION
    return _ALIKE if kind else _DELETION


def _repeats(repair: str, edits: Sequence[WordEdit], theirs: Sequence[Word]) -> bool:
    """True if a term is copied into a sentence that has it already, and the source says it less often."""
    mine, given = (Counter(word.normal for word in words) for words in (words_of(repair), theirs))
    copied = (word for edit in edits if _replaces(edit) for word in edit.new if word.counts and word.kind != "number")
    doubled = any(
        word.counts and lowered([word]) in (lowered(edit.before[-2:-1]), lowered(edit.after[1:2]))
        for edit in edits
        for word in edit.new
    )
    replaced = Counter(lowered(edit.new) for edit in edits)
    return doubled or any(mine[word.normal] > max(1, given[word.normal], replaced[lowered([word])]) for word in copied)


def _fits_slot(edit: WordEdit, theirs: Sequence[Word]) -> bool:
    """A drug for a drug, a person for a person. Any other word needs a neighbour that it has in the source too."""
    if not _replaces(edit):
        return True
    old, new = _types(edit.old), _types(edit.new)
    if (old ^ new) & (_EXACT_KINDS - _PEOPLE) or (old & _PEOPLE and not new & _PEOPLE):
        return False
    if old & new & _EXACT_KINDS or new & _PEOPLE:
        return len(edit.new) <= len(edit.old) + 1
    clause = [takewhile(lambda word: word.words not in ",;.", side) for side in (edit.before[::-1], edit.after)]
    around = [[word for word in side if word.counts] for side in clause]
    # A whole phrase from elsewhere in the source may well be true, yet not be what this place is about.
    near = 1 if sum(word.counts for word in edit.new) > 1 else _NEAR
    neighbours = {word.normal for side in around for word in side[:near]}
    named, normals = {word.normal for word in edit.new}, [word.normal for word in theirs if word.counts]
    return any(
        neighbours.intersection(normals[max(0, at - 2 * near + 1) : at + 2 * near])
        for at, normal in enumerate(normals)
        if normal in named
    )


def _loses_meaning(repair: str, edits: Sequence[WordEdit], known: set[str]) -> bool:
    """True if the repair drops what the source says, or mends half of an error and leaves the other half."""
    words = words_of(repair)
    kept = {word.normal for word in words}
    for edit in edits:
        lost = [word for word in edit.old if word.counts and word.normal in known - kept and word.kind != "negation"]
        shortens = sum(word.counts for word in edit.new) < sum(word.counts for word in edit.old)
        if lost and shortens:
            return True
    old, new = [word for edit in edits for word in edit.old], [word for edit in edits for word in edit.new]
    kinds = {confusion_kind(lowered(edit.old), lowered(edit.new)) for edit in edits}
    turns = "negation" in kinds or _count(old, "negation") != _count(new, "negation")
    # A "but" that was written for the false statement would now set two agreeing ones against each other.
    contrasts = [
        one for one, other in pairwise(words) if lowered([one]) in rule_words("contrasts") and other.words != "not"
    ]
    if turns and len(contrasts) > sum(word.words.lower() in rule_words("contrasts") for word in new):
        return True
    softens = "certainty" in kinds or _count(old, "certainty") > _count(new, "certainty")
    return softens and any(word.words.lower() in rule_words("absolutes") and word.normal not in known for word in words)


def _count(words: Sequence[Word], kind: str) -> int:
    return sum(word.kind == kind for word in words)
