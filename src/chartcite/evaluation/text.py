"""The measures of text that the ArchEHR-QA organisers use, by name. `measures.py` has all the others."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from chartcite.data.records import Record


@dataclass(frozen=True, repr=False)
class TextPair(Record):
    """One case's text, and what it is compared with."""

    prediction: str
    reference: str
    source: str = ""
    """What the text was made from, for SARI."""
    sari_reference: str | None = None
    """SARI's reference, where it is not `reference`."""
    evidence: str = ""
    """What the text must be faithful to."""


Measure = Callable[[Sequence[TextPair]], dict[str, list[float]]]
"""Gives, under each of its keys in scores.json, one score a case on the scale of 100."""


def _bleu(pairs: Sequence[TextPair]) -> dict[str, list[float]]:
    from sacrebleu.metrics.bleu import BLEU

    metric = BLEU(tokenize="13a", smooth_method="none", force=True)
    return {"bleu": [metric.corpus_score([pair.prediction], [[pair.reference]]).score for pair in pairs]}


def _rouge(pairs: Sequence[TextPair]) -> dict[str, list[float]]:
    from rouge_score.rouge_scorer import RougeScorer
    from rouge_score.tokenizers import DefaultTokenizer

    kinds = ["rouge1", "rouge2", "rougeL", "rougeLsum"]
    scorer = RougeScorer(kinds, tokenizer=DefaultTokenizer(use_stemmer=False))
    scores = [scorer.score(pair.reference, pair.prediction) for pair in pairs]
    return {kind: [100.0 * score[kind].fmeasure for score in scores] for kind in kinds}


def _sari(pairs: Sequence[TextPair]) -> dict[str, list[float]]:
    from chartcite.evaluation.sari import sari

    references = [pair.reference if pair.sari_reference is None else pair.sari_reference for pair in pairs]
    return {"sari": [sari(pair.source, pair.prediction, gold) for pair, gold in zip(pairs, references, strict=True)]}


def _bertscore(pairs: Sequence[TextPair]) -> dict[str, list[float]]:
    from chartcite.evaluation.bertscore import BertScore

    scorer = BertScore()
    return {"bertscore": [scorer.official(pair.prediction, pair.reference) for pair in pairs]}


MEASURES: dict[str, Measure] = {"bleu": _bleu, "rouge": _rouge, "sari": _sari, "bertscore": _bertscore}


def text_scores(pairs: Sequence[TextPair], measures: Iterable[str] = MEASURES) -> dict[str, float]:
    """The mean over the cases of each named measure."""
    return {key: fmean(values) for name in measures for key, values in MEASURES[name](pairs).items()}
