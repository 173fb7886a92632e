"""Writes the draft freely with a generating model."""

from collections.abc import Iterator
from pathlib import Path

from haystack import component

from chartcite.clinical.glossary import load_glossary
from chartcite.clinical.layout.lead_ins import BINDING
from chartcite.clinical.layout.notes import sentence_spans
from chartcite.components.stage import Stage
from chartcite.composing.context import gather, with_draft
from chartcite.composing.quoting import quote
from chartcite.data.records import Case, DraftSentence, Evidence, Sentence
from chartcite.errors import ChartciteError
from chartcite.generation.adapters import load_adapted
from chartcite.generation.prompts import ANSWER_PROMPT, readable
from chartcite.runtime.causal import load_writer
from chartcite.runtime.generator import Decoding, Generated


@component
class Seq2SeqWriter(Stage):
    """Generates uncited, unchecked sentences from the essential evidence with any encoder-decoder or causal model.

    Evidence past the model's window goes into further prompts. A sentence that the model cannot read, or that fills
    more than a window alone, is quoted instead. An `adapter` runs on the base that it was trained on, unless `model`
    names a folder with a copy of it.
    """

    generates = True

    def __init__(
        self,
        model: str = "Mahalingam/DistilBart-Med-Summary",
        adapter: str | None = None,
        needs_adapter: bool = False,
        prompt: str = ANSWER_PROMPT,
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
        copy = self.model if Path(self.model).expanduser().is_dir() else None
        self._generator = load_adapted(self.adapter, "answer", copy) if self.adapter else load_writer(self.model)

    def process(self, cases: list[Case]) -> list[Case]:
        plans = [list(self._plan(case)) for case in cases]
        prompts = [part for plan in plans for part in plan if isinstance(part, str)]
        decoding = Decoding(self.beams, self.repetition_penalty, self.max_tokens)
        outputs = iter(self._generator.generate(prompts, decoding))
        written = []
        for case, plan in zip(cases, plans, strict=True):
            draft: list[DraftSentence] = []
            for part in plan:
                draft += _whole_sentences(next(outputs)[0]) if isinstance(part, str) else _quoted(case, [part])
            written.append(with_draft(case, draft or _quoted(case, [item.sentence for item in case.essential])))
        return written

    def _plan(self, case: Case) -> Iterator[str | Sentence]:
        """Prompts that together hold the evidence, and between them the sentences that must be quoted."""
        question = readable(case.message.clinician_question or case.question)
        context: list[str] = []

        def prompt(*texts: str) -> str:
            return self.prompt.format(context=" ".join(texts), question=question)

        for sentence, *_ in gather(case, case.essential, load_glossary()):
            is_bound = sentence.section in BINDING and sentence.heading_id != sentence.id
            text = readable(f"{sentence.heading}: " * is_bound + sentence.statement)
            usable = self._generator.can_read(prompt(text)) and self._generator.fits(prompt(text))
            if context and not (usable and self._generator.fits(prompt(*context, text))):
                yield prompt(*context)
                context = []
            if usable:
                context.append(text)
            else:
                yield sentence
        if context:
            yield prompt(*context)


def _whole_sentences(output: Generated) -> list[DraftSentence]:
    spans = sentence_spans(output.text)
    return [DraftSentence(output.text[start:end]) for start, end in (spans if output.finished else spans[:-1])]


def _quoted(case: Case, sentences: list[Sentence]) -> tuple[DraftSentence, ...]:
    return quote(gather(case, [Evidence(sentence, "essential", 1.0) for sentence in sentences], load_glossary()))
