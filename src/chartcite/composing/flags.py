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
    texts = [case.message.subject or "", case.message.message, *(item.heading for item in sentences)]
    texts += [sentence.text for sentence in case.draft if sentence.check not in ("quoted", "edited")]
    found = {topic for text in set(texts) for topic, *_ in sensitive_words(text)}
    found |= {topic for item in set(sentences) for topic, *_ in sensitive_words(item.text, item.heading)}
    yield from (f"sensitive: {topic}" for topic in load_yaml("sensitive.yaml") if topic in found)


def sensitive_words(text: str, heading: str | None = None) -> Iterator[tuple[str, int, int]]:
    """Each topic with the start and end of its words. A note's sentence, given with its heading, may use shorthand."""
    shorthand = [] if heading is None else list(load_glossary().expansions(text, heading))
    for topic, pattern in sensitive_patterns():
        yield from ((topic, *match.span()) for match in pattern.finditer(text.replace("’", "'")))
        yield from ((topic, start, end) for start, end, words in shorthand if pattern.search(words))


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
        for match in glossary.abbreviations(sentence.statement, sentence.heading):
            if match.entry is None:
                yield f"unclear_shorthand: {match.words} ({' or '.join(dict.fromkeys(match.senses))})"


def cited_sentences(case: Case) -> list[Sentence]:
    cited = {citation for sentence in case.draft for citation in sentence.citations}
    return [item.sentence for item in case.evidence if item.sentence.id in cited]


@cache
def sensitive_patterns() -> list[tuple[str, re.Pattern[str]]]:
    """The review page runs the same patterns on the reply as it stands."""
    return [
        (topic, re.compile(rf"\b(?:{pattern})\b", case))
        for topic, rules in load_yaml("sensitive.yaml").items()
        for pattern, case in (("|".join(rules["words"]), re.IGNORECASE), (rules.get("capitals"), re.NOFLAG))
        if pattern
    ]
