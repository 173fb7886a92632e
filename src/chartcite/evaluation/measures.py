"""Every measure of `evaluate`, by name. Loading one fetches its model, so that scoring needs no network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from sacrebleu.metrics.chrf import CHRF
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from chartcite.errors import ChartciteError
from chartcite.evaluation import bartscore, bertscore, text
from chartcite.evaluation.concepts import concept_overlap, faithful_recall
from chartcite.evaluation.consistency import BUILT_IN, load_consistency
from chartcite.evaluation.pico import elements, pico_overlap
from chartcite.evaluation.readability import reading_grade
from chartcite.evaluation.statistics import Scores
from chartcite.evaluation.text import TextPair
from chartcite.runtime.generator import load_generator
from chartcite.runtime.sessions import in_parallel
from chartcite.runtime.tagger import Tagger
from chartcite.runtime.tuned import open_tuned

Value = TypeVar("Value")
_CONCEPTS = "chartcite's glossary, standing in for scispaCy"
_MEDICAL_WORDS = "medical words from chartcite's glossary, standing in for MedCAT"


class Unavailable(ChartciteError):
    """A measure lacks something that only the user can supply."""


@dataclass(frozen=True)
class Figure:
    """One row of a report."""

    scores: Scores
    model: str = ""


Measure = Callable[[Sequence[TextPair]], dict[str, Figure]]


def _one(
    key: str, score: Callable[[TextPair], Value], gather: Callable[[list[Value]], Scores], model: str = ""
) -> Measure:
    return lambda pairs: {key: Figure(gather([score(pair) for pair in pairs]), model)}


def official(name: str, _: str | None = None) -> Measure:
    """A measure exactly as the ArchEHR-QA organisers compute it."""
    model = bertscore.MODEL if name == "bertscore" else ""
    if model:
        bertscore.BertScore()
    return lambda pairs: {key: Figure(Scores.of(values), model) for key, values in text.MEASURES[name](pairs).items()}


def _chrf(_: str | None) -> Measure:
    metric = CHRF()
    return _one("chrf", lambda pair: metric.sentence_score(pair.prediction, [pair.reference]).score, Scores.of)


def _meteor(folder: str | None) -> Measure:
    from nltk.translate.meteor_score import single_meteor_score

    from chartcite.augmentation.wordnet import USUAL_FOLDERS, open_wordnet

    found = [place for place in ([Path(folder)] if folder else USUAL_FOLDERS) if (place / "cntlist.rev").is_file()]
    if not found:
        raise Unavailable("needs WordNet. Run `sudo apt-get install wordnet-base`, or add --model meteor=DICT_FOLDER")
    wordnet, tokenize = open_wordnet(found[0].resolve()), Tokenizer13a()

    def score(pair: TextPair) -> float:
        words = (tokenize(side).split() for side in (pair.reference, pair.prediction))
        return 100 * float(single_meteor_score(*words, wordnet=wordnet))

    return _one("meteor", score, Scores.of)


def _concept_f1(_: str | None) -> Measure:
    return _one(
        "concept_f1", lambda pair: concept_overlap(pair.prediction, pair.reference), Scores.of_shares, _CONCEPTS
    )


def _far(_: str | None) -> Measure:
    return _one(
        "far", lambda pair: faithful_recall(pair.evidence, pair.prediction, pair.reference), Scores.of_shares, _CONCEPTS
    )


def _reading_grade(_: str | None) -> Measure:
    return _one("reading_grade", lambda pair: reading_grade(pair.prediction), Scores.of)


def _pico_f1(folder: str | None) -> Measure:
    if not folder:
        raise Unavailable("needs a tagger. Run `chartcite train tagger`, then add --model pico_f1=FOLDER")
    tuned = open_tuned(folder, "tagger")
    found = partial(elements, Tagger(tuned.settings["base"], tuned.folder))
    named = f"the tagger {tuned.folder.resolve().name}, tuned from {tuned.settings['base']}"
    return _one(
        "pico_f1", lambda pair: pico_overlap(found(pair.prediction), found(pair.reference)), Scores.of_shares, named
    )


def _plain_and_medical(key: str, scores: Sequence[tuple[float, float]], model: str) -> dict[str, Figure]:
    plain, medical = map(Scores.of, zip(*scores, strict=True))
    return {key: Figure(plain, model), f"med_{key}": Figure(medical, f"{model}; {_MEDICAL_WORDS}")}


def _bertscore(model: str | None) -> Measure:
    scorer = bertscore.BertScore(model or bertscore.MODEL)
    named = model or f"{bertscore.MODEL}, standing in for SciBERT"
    return lambda pairs: _plain_and_medical(
        "bertscore", in_parallel(lambda pair: scorer.plain_and_medical(pair.prediction, pair.reference), pairs), named
    )


def _bartscore(model: str | None) -> Measure:
    score = partial(bartscore.bartscore, load_generator(named := model or bartscore.MODEL))

    def measure(pairs: Sequence[TextPair]) -> dict[str, Figure]:
        directions = {
            "bartscore": ("reference", lambda pair: score(pair.prediction, pair.reference)),
            "bartscore_source": ("evidence", lambda pair: score(pair.evidence, pair.prediction)),
        }
        figures: dict[str, Figure] = {}
        for key, (field, of_pair) in directions.items():
            if _has_any(pairs, field):
                figures |= _plain_and_medical(key, in_parallel(of_pair, pairs), named)
        return figures

    return measure


def _has_any(pairs: Sequence[TextPair], field: str) -> bool:
    return any(getattr(pair, field) for pair in pairs)


def consistency(name: str, model: str | None = None) -> Measure:
    """A measure against the source. A plug-in keeps its own scale, and may ask for the target in the source's place."""
    loaded, scale = load_consistency(name, model), 100 if name in BUILT_IN else 1
    field = "reference" if getattr(loaded.scorer, "reads", "source") == "target" else "evidence"

    def measure(pairs: Sequence[TextPair]) -> dict[str, Figure]:
        if not _has_any(pairs, field):
            raise ChartciteError(f'{name} needs a "{"target" if field == "reference" else "source"}" for each case.')
        scores = loaded([getattr(pair, field) for pair in pairs], [pair.prediction for pair in pairs])
        return {name: Figure(Scores.of([scale * score for score in scores]), loaded.model)}

    return measure


@dataclass(frozen=True)
class Entry:
    load: Callable[[str | None], Measure]
    needs: tuple[str, ...] = ("target",)
    is_default: bool = True
    takes_model: bool = False


MEASURES = {
    "bleu": Entry(partial(official, "bleu")),
    "rouge": Entry(partial(official, "rouge")),
    "chrf": Entry(_chrf),
    "meteor": Entry(_meteor, takes_model=True),
    "sari": Entry(partial(official, "sari"), ("source", "target")),
    "bertscore": Entry(_bertscore, takes_model=True),
    "bartscore": Entry(_bartscore, (), is_default=False, takes_model=True),
    "concept_f1": Entry(_concept_f1),
    "far": Entry(_far, ("source", "target")),
    "pico_f1": Entry(_pico_f1, takes_model=True),
    **{name: Entry(partial(consistency, name), ("source",), is_default=False, takes_model=True) for name in BUILT_IN},
    "reading_grade": Entry(_reading_grade, ()),
}
