"""Non-factual samples made by rule. They cost no model time, and cover what infilling cannot: additions and swaps."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable

from chartcite.clinical.parsing import parse
from chartcite.corrector.changes import Change, applied
from chartcite.corrector.proposals import confusions, inline, negations, swaps
from chartcite.corrector.words import NUMBER_WORDS, Word, read_word, words_of

_NAMING = ("drug", "team", "person", "anatomy", "condition", "device", "organism", "procedure", "symptom", "test")
_CLAUSE = re.compile(r" (?:and|with|for|after|because of|within|during|by|at) [^,.;()]{4,40}(?=[,.])")
_FLUENT = re.compile(r"\b(?:(?:was|were|is|should|will) not|(?:showed|found|revealed) no)$")
_SHARES = {"number": 4, "entity": 5, "side": 2, "time": 3, "amount": 1, "trend": 3, "negation": 1, "toggle": 2}
_SHARES |= {"certainty": 2, "swap": 1, "addition": 2}


class MistakeMaker:
    """Makes one fact of a true text wrong, borrowing wrong terms and clauses from the other `texts`."""

    def __init__(self, texts: Iterable[str], order: random.Random) -> None:
        self._order = order
        self._terms: dict[str, list[Word]] = defaultdict(list)
        self._clauses: list[str] = []
        for text in texts:
            self._clauses += _CLAUSE.findall(text)
            for word in words_of(text):
                self._terms[word.kind].append(word)

    def spoil(self, source: str, text: str) -> str | None:
        """None if no rule finds something in `text` that `source` settles."""
        known = {word.normal for word in words_of(parse(source).plain)}
        words = words_of(text)
        options: dict[str, list[tuple[Change, ...]]] = defaultdict(list)
        for rule, (change,), *_ in confusions(text):
            if read_word(text[change.start : change.end])[0] in known and read_word(change.words)[0] not in known:
                options[rule].append((change,))
        toggles = list(negations(words))
        # A true "not" is taken out where there is one, so that the corrector also learns to put one back.
        options["toggle"] = [changes for rule, changes, *_ in toggles if rule == "affirm"] or [
            changes for _, changes, *_ in toggles if _FLUENT.search(text[: changes[0].start] + changes[0].words)
        ]
        options["swap"] = [swap.changes for swap in swaps([word for word in words if word.kind in ("number", "drug")])]
        for word in words:
            other = self._other(word) if word.normal in known else None
            if other and read_word(other)[0] not in known:
                kind = "number" if word.kind == "number" else "entity"
                options[kind].append((Change(word.start, word.end, other),))
                if kind == "entity" and self._order.random() < 0.5:
                    options["addition"].append((Change(word.end, word.end, f" and {other}"),))
        if self._clauses and text.endswith(".") and self._order.random() < 0.5:
            options["addition"].append((Change(len(text) - 1, len(text) - 1, self._order.choice(self._clauses)),))
        rules = [rule for rule in _SHARES if options[rule]]
        if not rules:
            return None
        rule = self._order.choices(rules, [_SHARES[rule] for rule in rules])[0]
        return applied(text, self._order.choice(options[rule]))

    def _other(self, word: Word) -> str | None:
        if word.kind in _NAMING:
            return inline(self._order.choice(self._terms[word.kind] or [word]))
        if word.words.lower() in NUMBER_WORDS[1:]:
            return self._order.choice(NUMBER_WORDS[1:])
        if re.fullmatch(r"\d{1,6}(\.\d{1,3})?", word.words):
            decimals = len(word.words.partition(".")[2])
            return f"{float(word.words) * self._order.choice((0.25, 0.5, 0.7, 1.3, 1.5, 2, 3)):.{decimals}f}"
        return None
