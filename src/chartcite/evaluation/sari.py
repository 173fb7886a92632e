"""SARI (Xu et al. 2016) for one reference, in the variant that Hugging Face `evaluate` computes."""

from collections import Counter
from statistics import fmean

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

Grams = Counter[tuple[str, ...]]
_tokenize = Tokenizer13a()


def sari(source: str, prediction: str, reference: str) -> float:
    """From 0 to 100: how well the prediction keeps, deletes and adds the n-grams that the reference does."""
    texts = [_tokenize(text.lower()).split(" ") for text in (source, prediction, reference)]
    orders = [[_grams(tokens, order) for tokens in texts] for order in (1, 2, 3, 4)]
    return 100 * fmean(part(*grams) for grams in orders for part in (_keeping, _deleting, _adding))


def _grams(tokens: list[str], order: int) -> Grams:
    return Counter(tuple(tokens[start : start + order]) for start in range(len(tokens) - order + 1))


def _keeping(source: Grams, prediction: Grams, reference: Grams) -> float:
    kept = source & prediction
    right = kept & reference
    return _f1(_mean_share(right, kept), _ratio(right.total(), (source & reference).total()))


def _deleting(source: Grams, prediction: Grams, reference: Grams) -> float:
    deleted = source - prediction
    return _mean_share(deleted - reference, deleted)


def _adding(source: Grams, prediction: Grams, reference: Grams) -> float:
    added, wanted = prediction.keys() - source.keys(), reference.keys() - source.keys()
    right = len(added & wanted)
    return _f1(_ratio(right, len(added)), _ratio(right, len(wanted)))


def _mean_share(right: Grams, made: Grams) -> float:
    return _ratio(sum(count / made[gram] for gram, count in right.items()), len(made))


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 1.0


def _f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0
