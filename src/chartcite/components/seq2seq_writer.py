"""Writes the draft with an encoder-decoder model."""

from collections.abc import Iterator
from dataclasses import replace

from haystack import component

from chartcite.clinical.sentences import sentence_spans
from chartcite.clinical.symbols import spell_symbols
from chartcite.components.stage import Stage
from chartcite.data.records import Case, DraftSentence, Sentence
from chartcite.errors import ChartciteError
from chartcite.runtime.generator import Decoding, Generated, Generator, load_generator
from chartcite.runtime.tuned import open_tuned

WISPERMED_PROMPT = "{context} Based on the text above, answer the question: {question}\nAnswer:"


@component
class Seq2SeqWriter(Stage):
    """Generates uncited, unchecked sentences from the essential evidence with any BART, T5 or LongT5 checkpoint.

    Evidence past the model's window goes into further prompts. A sentence that the model cannot read, or that fills
    more than a window alone, is quoted instead.
    """

    def __init__(
        self,
        model: str = "Mahalingam/DistilBart-Med-Summary",
        adapter: str | None = None,
        needs_adapter: bool = False,
        prompt: str = WISPERMED_PROMPT,
        beams: int = 5,
        repetition_penalty: float = 1.2,
        max_tokens: int = 75,
    ) -> None:
        try:
            prompt.format(context="", question="")
        except (KeyError, IndexError, ValueError, AttributeError):
            raise ChartciteError("The prompt may hold only {context} and {question} in braces.") from None
        self.model = model
        self.adapter = adapter
        self.needs_adapter = needs_adapter
        self.prompt = prompt
        self.beams = beams
        self.repetition_penalty = repetition_penalty
        self.max_tokens = max_tokens

    def warm_up(self) -> None:
        if self.needs_adapter and not self.adapter:
            raise ChartciteError(
                f"This writer needs an adapter. Train one with `chartcite train writer CASES --base {self.model} "
                "-o my-writer`, then add `--set writer.adapter=my-writer`."
            )
        weights = open_tuned(self.adapter, "writer").folder / "weights.safetensors" if self.adapter else None
        self._generator: Generator = load_generator(self.model, weights)

    def process(self, cases: list[Case]) -> list[Case]:
        plans = [list(self._plan(case)) for case in cases]
        prompts = [part for plan in plans for part in plan if isinstance(part, str)]
        decoding = Decoding(self.beams, self.repetition_penalty, self.max_tokens)
        outputs = iter(self._generator.generate(prompts, decoding))
        written = []
        for case, plan in zip(cases, plans, strict=True):
            draft: list[DraftSentence] = []
            for part in plan:
                draft += _whole_sentences(next(outputs)[0]) if isinstance(part, str) else [_quotation(part)]
            written.append(replace(case, draft=tuple(draft or (_quotation(item.sentence) for item in case.essential))))
        return written

    def _plan(self, case: Case) -> Iterator[str | Sentence]:
        """Prompts that together hold the evidence, and between them the sentences that must be quoted."""
        question = spell_symbols(case.message.clinician_question or case.question)
        context: list[str] = []

        def prompt(*texts: str) -> str:
            return self.prompt.format(context=" ".join(texts), question=question)

        for item in case.essential:
            text = spell_symbols(" ".join(item.sentence.text.split()))
            readable = self._generator.can_read(prompt(text)) and self._generator.fits(prompt(text))
            if context and not (readable and self._generator.fits(prompt(*context, text))):
                yield prompt(*context)
                context = []
            if readable:
                context.append(text)
            else:
                yield item.sentence
        if context:
            yield prompt(*context)


def _whole_sentences(output: Generated) -> list[DraftSentence]:
    spans = sentence_spans(output.text)
    return [DraftSentence(output.text[start:end]) for start, end in (spans if output.finished else spans[:-1])]


def _quotation(sentence: Sentence) -> DraftSentence:
    return DraftSentence(sentence.text, (sentence.id,), "quoted")
