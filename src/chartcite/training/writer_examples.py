"""A writer's examples for each task, from ArchEHR-QA sets and from plain pairs."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from chartcite.clinical.layout.notes import split_notes
from chartcite.clinical.people import PRONOUNS
from chartcite.clinical.questions import MAX_WORDS
from chartcite.composing.asker import find_asker
from chartcite.composing.compose import compose
from chartcite.data.archehr import LabelledCase, read_labelled
from chartcite.data.archehr_key import read_bytes
from chartcite.data.pairs import Pair, read_pairs
from chartcite.data.records import Evidence, Record
from chartcite.generation.faithfulness import keeps_words
from chartcite.generation.projection import projected
from chartcite.generation.prompts import Task, answer_prompt, question_prompt, readable, rewrite_prompt
from chartcite.training.plain_pairs import read_plain_pairs


@dataclass(frozen=True, repr=False)
class Example(Record):
    prompt: str
    target: str
    source: str
    """What the target must be faithful to."""
    note_id: str


def read_examples(paths: Iterable[Path], task: Task) -> list[Example]:
    of_case = {"answer": _answers, "rewrite": _rewrites, "question": _questions}[task]
    examples: list[Example] = []
    for path in paths:
        if (
            task == "rewrite"
            and path.suffix.lower() == ".jsonl"
            and b'"rewrites"' in read_bytes(path).partition(b"\n")[0]
        ):
            examples += [_of_pair(pair, task) for pair in _annotated_pairs(path)]
        elif path.suffix.lower() == ".jsonl":
            examples += [_of_pair(pair, task) for pair in read_pairs(path)]
        else:
            examples += [example for item in read_labelled(path) for example in of_case(item)]
    return [example for example in examples if task != "question" or len(example.target.split()) <= MAX_WORDS]


def _annotated_pairs(path: Path) -> Iterator[Pair]:
    for statement, rewrite, note_id in read_plain_pairs(path):
        yield Pair((statement.body.text,), rewrite, note_id=note_id)


def _of_pair(pair: Pair, task: Task) -> Example:
    if task == "rewrite":
        prompt = rewrite_prompt(pair.source, _sex_in(f"{pair.source} {pair.target}"))
    else:
        prompt = question_prompt(pair.source) if task == "question" else answer_prompt(pair.source, pair.question)
    return Example(prompt, readable(pair.target), pair.source, pair.note_id)


def _sex_in(text: str) -> str:
    """By the text's pronouns. Without any it is drawn, so that knowing the sex never tells the model to use it."""
    words = set(re.findall(r"\w+", text.lower()))
    named = [sex for sex, pronouns in PRONOUNS.items() if words.intersection(pronouns)]
    return named[0] if named else "any" if "patient" in words else random.Random(text).choice([*PRONOUNS, "any"])


def _answers(item: LabelledCase) -> Iterator[Example]:
    sentences, message = split_notes(item.case.notes), item.case.message
    essential = tuple(sentence.text for sentence in sentences if item.relevance.get(sentence.id) == "essential")
    answer = " ".join(sentence.text for sentence in item.answer_sentences) or re.sub(r" ?\[[\d, ]+\]", "", item.answer)
    if essential and answer:
        yield _of_pair(Pair(essential, answer, message.clinician_question or message.message, item.note_id), "answer")


def _questions(item: LabelledCase) -> Iterator[Example]:
    message = item.case.message
    if message.clinician_question:
        yield _of_pair(Pair((message.message,), message.clinician_question, note_id=item.note_id), "question")


def _rewrites(item: LabelledCase) -> Iterator[Example]:
    """Each composed statement of the cited evidence, against the answer sentences that cite it."""
    case = replace(item.case, sentences=split_notes(item.case.notes), audience="clinician")
    cited = {citation for answer in item.answer_sentences for citation in answer.citations}
    evidence = tuple(Evidence(sentence, "essential", 1.0) for sentence in case.sentences if sentence.id in cited)
    sex = find_asker(case).sex
    for statement in compose(replace(case, evidence=evidence), evidence):
        answers = [readable(one.text) for one in item.answer_sentences if statement.citations[-1] in one.citations]
        pair = projected(readable(statement.text), answers, sex)
        if pair and keeps_words(*pair, sex):
            yield Example(rewrite_prompt(pair[0], sex), pair[1], pair[0], item.note_id)
