"""Question-answering consistency, after QAGS and QAFactEval: do a text and its source give the same answers?

Each question is a sentence of the text with one phrase blanked out. No model writes them.
"""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from chartcite.clinical.facts import extract_facts
from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.keywords import keywords
from chartcite.evaluation.sentences import plain_sentences
from chartcite.runtime.answerer import Answerer
from chartcite.runtime.sessions import in_parallel

MODEL = "distilbert/distilbert-base-cased-distilled-squad"
_ASKING = {"number": "how much", "duration": "how long", "frequency": "how often", "date": "when", "drug": "what"}
_FEWEST_QUESTIONS = 3
_LONGEST_PHRASE = 3
_WORD = re.compile(r"[^\W\d_][\w'’-]*")

Blank = tuple[int, int, str]
"""The span that a question leaves out, and the words that ask for it."""


def qa_consistency(answer: Answerer, source: str, text: str) -> float:
    """From 0 to 1: the mean word F1 of the two answers. 0 for a text that yields no question."""
    passage = " ".join(plain_sentences(source))

    def agreement(item: tuple[str, Blank]) -> float | None:
        sentence, (start, end, asking) = item
        question = f"{sentence[:start]}{asking}{sentence[end:].rstrip('.!?')}?"
        own = answer(question, sentence)
        # A question that the model cannot answer from its own sentence says nothing about the source.
        return _word_f1(own, answer(question, passage)) if _word_f1(own, sentence[start:end]) else None

    asked = [(sentence, blank) for sentence in plain_sentences(text) for blank in blanks(sentence)]
    return fmean([score for score in in_parallel(agreement, asked) if score is not None] or [0.0])


def blanks(sentence: str) -> list[Blank]:
    """Every amount, time, drug and clinical term, and where those are few, the longest other phrases."""
    clinical = [(fact.start, fact.end, _ASKING[fact.kind]) for fact in extract_facts(sentence) if fact.kind in _ASKING]
    clinical += [(term.start, term.end, "what") for term in load_glossary().terms(sentence)]
    others = sorted(_phrases(sentence), key=lambda blank: blank[0] - blank[1])
    chosen: list[Blank] = []
    for blank in clinical + others:
        is_wanted = blank in clinical or len(chosen) < _FEWEST_QUESTIONS
        if is_wanted and not any(start < blank[1] and blank[0] < end for start, end, _ in chosen):
            chosen.append(blank)
    return sorted(chosen)


def _phrases(sentence: str) -> Iterator[Blank]:
    """The end of each run of content words, where English has the noun."""
    runs: list[list[re.Match[str]]] = []
    for word in _WORD.finditer(sentence):
        if keywords(word[0]):
            if not runs or sentence[runs[-1][-1].end() : word.start()] != " ":
                runs.append([])
            runs[-1].append(word)
    return ((run[-_LONGEST_PHRASE:][0].start(), run[-1].end(), "what") for run in runs)


def _word_f1(first: str, second: str) -> float:
    ours, theirs = Counter(keywords(first)), Counter(keywords(second))
    return 2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())
