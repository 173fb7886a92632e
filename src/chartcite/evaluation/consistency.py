"""The measures that judge a text against its source, by name. `evaluate` reports them, and training rewards them.

measure = load_consistency("summac")
scores = measure(sources, texts)
"""

import math
import pkgutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from chartcite.clinical.layout.notes import sentence_spans
from chartcite.errors import ChartciteError, suggest
from chartcite.evaluation import question_answering
from chartcite.evaluation.summac import summac
from chartcite.gate import Judge
from chartcite.gate.entailment import Entailment
from chartcite.gate.support import Source
from chartcite.runtime.answerer import load_answerer
from chartcite.runtime.tuned import open_tuned

Scorer = Callable[[Sequence[str], Sequence[str]], Iterable[float]]
"""What a plug-in is: given sources and as many texts, one number for each text, higher for better support."""


@dataclass(frozen=True)
class Consistency:
    """A loaded measure. The built-in ones score from 0 to 1, and give an empty text 0."""

    name: str
    scorer: Scorer
    model: str = ""
    """What to print beside its figure."""

    def __call__(self, sources: Sequence[str], texts: Sequence[str]) -> list[float]:
        try:
            scores = [float(score) for score in self.scorer(list(sources), list(texts))]
        except ChartciteError:
            raise
        except Exception as error:  # Its text may quote a note.
            raise ChartciteError(
                f"The measure {self.name} failed with {type(error).__name__}. It must return one number for each "
                "text, without leaving this machine. Run again with --debug for the traceback."
            ) from error
        if len(scores) != len(texts) or not all(map(math.isfinite, scores)):
            raise ChartciteError(f"The measure {self.name} must return one finite number for each text.")
        return scores


def _each(score: Callable[[str, str], float]) -> Scorer:
    return lambda sources, texts: [score(source, text) for source, text in zip(sources, texts, strict=True)]


def _gate_model(folder: str | None) -> str:
    settings = open_tuned(folder, "gate").settings
    return f"{settings['base']}{', tuned for the gate' * settings.get('tuned', True)}"


def _entailment(model: str | None) -> Consistency:
    judge = Judge.load(model)

    def weakest_sentence(source: str, text: str) -> float:
        evidence = Source.of(source, judge.glossary)
        verdicts = judge([(text[start:end], evidence) for start, end in sentence_spans(text)])
        return min((verdict.score for verdict in verdicts), default=0.0)

    return Consistency("entailment", _each(weakest_sentence), _gate_model(model))


def _summac(model: str | None) -> Consistency:
    entailment = Entailment(model) if model else Judge.load().entailment
    named = model or f"{_gate_model(None)}, standing in for ALBERT-xlarge-VitaminC"
    return Consistency("summac", _each(partial(summac, entailment)), named)


def _qa(model: str | None) -> Consistency:
    model = model or question_answering.MODEL
    scorer = _each(partial(question_answering.qa_consistency, load_answerer(model)))
    return Consistency("qa", scorer, f"{model} with cloze questions, standing in for QAFactEval and QuestEval")


BUILT_IN: dict[str, Callable[[str | None], Consistency]] = {"entailment": _entailment, "summac": _summac, "qa": _qa}


def load_consistency(name: str, model: str | None = None) -> Consistency:
    """A built-in measure, or the plug-in `module:function`. Call this outside the privacy guard: it may download.

    `model` replaces the measure's own: a folder from `train gate` for `entailment`, a checkpoint for the others.
    """
    if name in BUILT_IN:
        return BUILT_IN[name](model)
    if ":" not in name:
        raise ChartciteError(f"No measure is named '{name}'. {suggest(name, BUILT_IN)} Or name yours: module:function.")
    try:
        scorer = pkgutil.resolve_name(name)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".partition("\n")[0]
        raise ChartciteError(
            f"The measure {name} cannot be loaded ({cause}). Check the name, and put its folder on PYTHONPATH."
        ) from error
    if not callable(scorer):
        raise ChartciteError(f"{name} is not a function. Name one that takes sources and texts, and returns scores.")
    return Consistency(name, scorer, str(getattr(scorer, "model", "")))
