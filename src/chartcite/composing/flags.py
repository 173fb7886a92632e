"""What the reviewer must notice about a draft. Each flag is `code` or `code: detail`."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from chartcite.clinical.glossary import Glossary, load_glossary
from chartcite.clinical.rules import load_yaml
from chartcite.composing.asker import find_asker
from chartcite.composing.open_questions import open_flag, open_questions
from chartcite.data.records import Case, DraftSentence, Sentence


def message_flags(case: Case) -> Iterator[str]:
    """The flags that need no draft: who writes, and what the message and its evidence touch on."""
    asker = find_asker(case)
    if asker.role == "relative":
        yield f"not_the_patient: writes about their {asker.relation}" if asker.relation else "not_the_patient"
    elif asker.role == "unsure":
        yield "not_the_patient: possibly"
    sentences = [item.sentence for item in case.essential] + cited_sentences(case)
    texts = dict.fromkeys((case.message.message, *(part for item in sentences for part in (item.heading, item.text))))
    written = " \n ".join(
        (*texts, *(sentence.text for sentence in case.draft if sentence.check not in ("quoted", "edited")))
    )
    spelled = " \n ".join(
        words for item in dict.fromkeys(sentences) for *_, words in load_glossary().expansions(item.text, item.heading)
    )
    yield from (f"sensitive: {topic}" for topic, pattern in _topics() if pattern.search(f"{written} \n {spelled}"))


def draft_flags(case: Case, uncut: Sequence[DraftSentence]) -> Iterator[str]:
    """The flags on a finished draft. `uncut` is the draft before the length limit."""
    cited = {citation for sentence in case.draft for citation in sentence.citations}
    dropped = {citation for sentence in set(uncut) - set(case.draft) for citation in sentence.citations}
    cut = [
        item.sentence.id
        for item in case.essential
        if item.sentence.id in dropped and not (item.sentence.id in cited and item.sentence.is_heading)
    ]
    if cut:
        yield f"cut_for_length: evidence {', '.join(cut)}"
    yield from map(open_flag, open_questions(case))
    if any(sentence.date is None for sentence in cited_sentences(case)):
        yield "undated_note"


def unclear_shorthand(case: Case, glossary: Glossary) -> Iterator[str]:
    """Shorthand in the cited evidence that has several senses, none of them settled."""
    for sentence in cited_sentences(case):
        for match in glossary.abbreviations(sentence.text, sentence.heading):
            if match.entry is None:
                yield f"unclear_shorthand: {match.words} ({' or '.join(dict.fromkeys(match.senses))})"


def cited_sentences(case: Case) -> list[Sentence]:
    cited = {citation for sentence in case.draft for citation in sentence.citations}
    return [item.sentence for item in case.evidence if item.sentence.id in cited]


@cache
def _topics() -> list[tuple[str, re.Pattern[str]]]:
    topics = load_yaml("sensitive.yaml").items()
    return [(topic, re.compile(rf"\b(?=\w)(?:{'|'.join(patterns)})\b", re.IGNORECASE)) for topic, patterns in topics]
