"""SummaC-ZS (Laban et al. 2022): each sentence's best entailment by one source sentence, averaged over the text."""

from statistics import fmean

from chartcite.evaluation.sentences import plain_sentences
from chartcite.gate.entailment import Entailment


def summac(entailment: Entailment, source: str, text: str) -> float:
    """From 0 to 1. The model reads every pairing of sentences, so time grows with the product of the lengths."""
    premises, statements = plain_sentences(source), plain_sentences(text)
    if not premises or not statements:
        return 0.0
    return fmean(
        max(odds.entailed for odds in entailment([(premise, statement) for premise in premises]))
        for statement in statements
    )
