"""What the triage model trains on: labelled messages, and longer ones made by burying one inside another."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from chartcite.clinical.threads import new_words
from chartcite.data.labelled_messages import LABELS, LabelledMessage, read_labelled_messages
from chartcite.training.quoted_charts import is_quoted, read_charts_messages
from chartcite.training.split import originals, read_sets
from chartcite.triage.windows import WINDOW_WORDS, sentences

MessageSet = Sequence[LabelledMessage]
_STEP = 16
_QUESTIONS_SHARE = 0.15
_BURIED_SHARE = 0.12
_UNPUNCTUATED_SHARE = 0.15


def read_messages(path: Path) -> list[LabelledMessage]:
    """A file of labelled messages, charts with an inbox, or a set of cases, whose messages all count as questions."""
    is_inbox = path.suffix.lower() == ".jsonl" and is_quoted(path)
    if is_inbox or path.suffix.lower() in (".tsv", ".csv", ".txt"):
        messages = read_charts_messages(path) if is_inbox else read_labelled_messages(path)
        return [replace(message, text=new_words(message.text)) for message in messages]
    cases = originals(read_sets([path]))
    return [LabelledMessage("question", item.case.message.message, item.note_id) for item in cases]


def only_questions(messages: MessageSet) -> bool:
    """Such a set was not read for danger, and is usually large, so each of its messages counts for less."""
    return all(message.label == "question" for message in messages)


def fold_numbers(messages: MessageSet, count: int, seed: int) -> list[int]:
    """Each message's fold. Labels are spread evenly, and a note or a repeated text is in one fold."""
    label_of = {message.note_id or message.text: message.label for message in messages}
    groups = random.Random(seed).sample(list(label_of), len(label_of))
    fold_of = {group: position % count for position, group in enumerate(sorted(groups, key=label_of.__getitem__))}
    return [fold_of[message.note_id or message.text] for message in messages]


def buried(messages: MessageSet, count: int, rng: random.Random) -> list[LabelledMessage]:
    """Short messages of every label set among calm ones, so that length says nothing about the label."""
    short = [message for message in messages if len(message.text.split()) <= WINDOW_WORDS // 3] or messages
    fillers = [message for message in messages if message.label == "no_question"]
    fillers += [message for message in messages if message.label == "question"][: len(fillers) // 3]
    made = []
    for core in rng.choices(short, k=count):
        around = rng.choices(fillers, k=rng.choice((1, 1, 2)))
        parts = [sentence for filler in around for sentence in sentences(filler.text)]
        parts.insert(rng.randint(0, len(parts)), core.text + "." * core.text[-1].isalnum())
        made.append(LabelledMessage(max((item.label for item in (core, *around)), key=LABELS.index), " ".join(parts)))
    return made


def epoch_steps(labelled: MessageSet, questions: MessageSet, rng: random.Random) -> list[list[LabelledMessage]]:
    """All of `labelled`, and fresh samples of the rest, in steps of similar length."""
    drawn = [
        *labelled,
        *rng.sample(questions, min(len(questions), int(_QUESTIONS_SHARE * len(labelled)))),
        *buried(labelled, int(_BURIED_SHARE * len(labelled)), rng),
    ]
    drawn = [_unpunctuated(message) if rng.random() < _UNPUNCTUATED_SHARE else message for message in drawn]
    drawn.sort(key=lambda message: len(message.text) * rng.uniform(0.9, 1.1))
    steps = [drawn[start : start + _STEP] for start in range(0, len(drawn), _STEP)]
    return rng.sample(steps, len(steps))


def _unpunctuated(message: LabelledMessage) -> LabelledMessage:
    text = " ".join(word.rstrip(".,?!") or word for word in message.text.replace("'", "").split())
    return replace(message, text=text or message.text)
