"""Has the tuned model rewrite statements, and keeps only what is faithful."""

from collections.abc import Sequence

from chartcite.clinical.glossary import Glossary
from chartcite.generation.faithfulness import faithful_part
from chartcite.generation.prompts import readable, rewrite_prompt
from chartcite.runtime.generator import Decoding, Generator

Statement = tuple[str, str]
"""A text, and the sex of its patient."""
_MOST_TOKENS = 96  # The model is trained on single sentences.
_GROWTH = 1.5
_QUOTATION = "“"  # What the composer quotes must stay as it was written.


def rewrites(
    generator: Generator, statements: Sequence[Statement], glossary: Glossary, beams: int
) -> dict[Statement, str]:
    """For each statement, the faithful part of the likeliest of its `beams` rewrites that has one."""
    prompts = {statement: rewrite_prompt(*statement) for statement in statements if _QUOTATION not in statement[0]}
    lengths = {statement: len(generator.tokenizer.encode(prompt)) for statement, prompt in prompts.items()}
    usable = [one for one, prompt in prompts.items() if lengths[one] <= _MOST_TOKENS and generator.can_read(prompt)]
    decoding = Decoding(beams, max_tokens=round(_GROWTH * _MOST_TOKENS), candidates=beams)
    found = {}
    for (text, sex), outputs in zip(
        usable, generator.generate([prompts[one] for one in usable], decoding), strict=True
    ):
        parts = (faithful_part(readable(text), output.text, sex, glossary) for output in outputs if output.finished)
        if best := next(filter(None, parts), None):
            found[text, sex] = text if best == readable(text) else best
    return found
