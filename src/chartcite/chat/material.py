"""A case as a chat model sees it, in windows that fit a prompt."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from chartcite.clinical.glossary import Glossary
from chartcite.clinical.parsing import parse
from chartcite.data.records import Message, Sentence
from chartcite.runtime.chat import ChatRequest, as_json

Shown = dict[str, str]
TOO_LONG = "the message or a note sentence is longer than prompt_chars allows"


@cache
def load_prompt(name: str) -> dict[str, Any]:
    return dict(yaml.safe_load(Path(__file__).with_name("prompts.yaml").read_text("utf-8"))[name])


def shown_message(message: Message) -> Shown:
    asked = {"clinician_question": message.clinician_question} if message.clinician_question else {}
    return {"message": message.message, **asked}


def shown_sentences(sentences: Iterable[Sentence], glossary: Glossary) -> list[Shown]:
    """Each carries its date and heading, so that it reads the same in any window. Shorthand is spelled out."""
    fields = (
        {
            "id": sentence.id,
            "date": str(sentence.date or ""),
            "heading": "" if sentence.heading_id == sentence.id else sentence.heading,
            "text": parse(sentence, glossary).plain,
        }
        for sentence in sentences
    )
    return [{name: value for name, value in item.items() if value} for item in fields]


def size_of(request: ChatRequest) -> int:
    """In characters."""
    examples = sum(len(as_json(material)) + len(reply) for material, reply in request.examples)
    return len(request.instructions) + examples + len(as_json(request.material))


def windows(sentences: Sequence[Shown], room: int) -> list[list[Shown]] | None:
    """All the sentences, in runs of at most `room` characters. None if one of them alone is longer."""
    found: list[list[Shown]] = []
    left = 0
    for sentence in sentences:
        size = len(as_json(sentence)) + len(", ")
        if size > room:
            return None
        if size > left:
            found.append([])
            left = room
        found[-1].append(sentence)
        left -= size
    return found
