"""What a writer is asked in each task. Training and answering must ask alike."""

import re
from typing import Literal

from chartcite.clinical.symbols import spell_symbols

Task = Literal["answer", "rewrite", "question"]

ANSWER_PROMPT = "{context} Based on the text above, answer the question: {question}\nAnswer:"
_SUMMARY_PROMPT = "{context} Summarize the text above.\nSummary:"
_PERSONS = {"male": "him", "female": "her", "any": "the patient"}
_FORM_LABEL = re.compile(r"^(?:SUBJECT|MESSAGE):", re.MULTILINE)
_QUOTES = str.maketrans("‘’“”", "''\"\"")


def readable(text: str) -> str:
    """The text on one line, without the signs that small tokenizers lack."""
    return spell_symbols(" ".join(text.translate(_QUOTES).split()))


def answer_prompt(context: str, question: str) -> str:
    template = ANSWER_PROMPT if question else _SUMMARY_PROMPT
    return template.format(context=readable(context), question=readable(question))


def rewrite_prompt(statement: str, sex: str) -> str:
    return f"Rewrite about {_PERSONS[sex]}: {readable(statement)}"


def question_prompt(message: str) -> str:
    return f"{readable(_FORM_LABEL.sub('', message))} Summarize the question:"
