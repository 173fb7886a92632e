"""Words a message's question with the tuned model."""

from dataclasses import replace

from haystack import component

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.questions import MAX_WORDS, main_question
from chartcite.clinical.threads import new_words
from chartcite.components.stage import Stage
from chartcite.data.records import Case
from chartcite.errors import ChartciteError
from chartcite.generation.adapters import load_adapted
from chartcite.generation.prompts import question_prompt
from chartcite.generation.questions import stays_within
from chartcite.runtime.generator import Decoding, Generated


@component
class TunedInterpreter(Stage):
    """Fills `question` with the model's best wording that fits `max_words` and invents no drug, number or term.

    Failing that, or if the model cannot read the whole message, the question is in the patient's own words.
    `adapter` is a folder from `chartcite train writer --task question`, and `model` a copy of its base.
    """

    def __init__(
        self, adapter: str | None = None, model: str | None = None, max_words: int = MAX_WORDS, beams: int = 4
    ) -> None:
        if min(max_words, beams) < 1:
            raise ChartciteError("max_words and beams must be at least 1.")
        self.adapter = adapter
        self.model = model
        self.max_words = max_words
        self.beams = beams

    def warm_up(self) -> None:
        self._generator = load_adapted(self.adapter, "question", self.model)

    def process(self, cases: list[Case]) -> list[Case]:
        generator = self._generator
        messages = [new_words(case.message.message) for case in cases]
        prompts = {message: question_prompt(message) for message in messages}
        prompts = {
            text: prompt for text, prompt in prompts.items() if generator.fits(prompt) and generator.can_read(prompt)
        }
        decoding = Decoding(self.beams, max_tokens=3 * self.max_words, candidates=self.beams)
        outputs = dict(zip(prompts, generator.generate(list(prompts.values()), decoding), strict=True))
        return [
            replace(case, question=self._best(message, outputs.get(message, [])))
            for case, message in zip(cases, messages, strict=True)
        ]

    def _best(self, message: str, outputs: list[Generated]) -> str:
        for output in outputs:
            fits = output.finished and 0 < len(output.text.split()) <= self.max_words
            if fits and stays_within(output.text, message, load_glossary()):
                return output.text
        return main_question(message, self.max_words)
