"""WisPerMed's evidence ranker: a three-class classifier that reads one sentence at a time."""

from typing import cast

from haystack import component

from chartcite.clinical.symbols import spell_symbols
from chartcite.components.stage import Stage
from chartcite.data.records import Case, Relevance
from chartcite.errors import ChartciteError
from chartcite.ranking.verdict import with_verdict
from chartcite.runtime.encoder import load_encoder
from chartcite.runtime.sessions import in_parallel
from chartcite.runtime.tuned import open_tuned


@component
class ClassifierRanker(Stage):
    """Labels each sentence, paired with the question, by the classifier in the folder `model`.

    `base` only names the checkpoint in the training command that is printed when there is no `model` yet.
    """

    def __init__(self, base: str = "emilyalsentzer/Bio_ClinicalBERT", model: str | None = None) -> None:
        self.base = base
        self.model = model

    def warm_up(self) -> None:
        if not self.model:
            raise ChartciteError(
                f"This ranker must be trained first. Run `chartcite train ranker CASES --classifier --base {self.base} "
                "-o my-ranker`, then add `--set ranker.model=my-ranker`."
            )
        tuned = open_tuned(self.model, "classifier")
        self._threshold = tuned.settings["threshold"]
        self._encoder = load_encoder(
            tuned.settings["base"], weights=tuned.folder / "weights.safetensors", classifier=True
        )

    def process(self, cases: list[Case]) -> list[Case]:
        return in_parallel(self._rank, cases)

    def _rank(self, case: Case) -> Case:
        question = spell_symbols(case.message.clinician_question or case.message.message)
        essential = self._encoder.labels.index("essential")
        scores, labels = [], []
        for windows in self._encoder.classify([(question, spell_symbols(item.text)) for item in case.candidates]):
            best = windows[windows[:, essential].argmax()]
            scores.append(float(best[essential]))
            best[essential] = best[essential] >= self._threshold
            labels.append(cast(Relevance, self._encoder.labels[best.argmax()]))
        return with_verdict(case, scores, labels)
