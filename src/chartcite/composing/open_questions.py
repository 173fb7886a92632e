"""The questions of a message that its draft seems to leave open, judged by their words."""

import re
from collections import Counter

from chartcite.clinical.keywords import explained, keywords
from chartcite.clinical.questions import questions_in
from chartcite.clinical.rules import load_yaml
from chartcite.data.records import Case

_MOST_QUESTIONS = 10
_MOST_WORDS = 25


def open_questions(case: Case) -> list[str]:
    """Each question that shares no topic word with the draft, or asks for a time or amount that it lacks.

    The best-covered question is taken as answered, since the ranker found evidence for something.
    """
    questions = questions_in(case.message.message)[:_MOST_QUESTIONS]
    cited = {citation for sentence in case.draft for citation in sentence.citations}
    sources = [item.sentence for item in case.evidence if item.sentence.id in cited]
    said = " ".join(
        [*(sentence.text for sentence in case.draft), *(explained(source.text, source.heading) for source in sources)]
    )
    rules = load_yaml("open_questions.yaml")
    known, vague = set(keywords(said)), set(keywords(rules["vague_words"]))
    topics = [set(keywords(question)) - vague for question in questions]
    best = max(range(len(questions)), key=lambda at: len(topics[at] & known), default=0)
    story = keywords(case.message.message)
    told = [set(Counter(story) - Counter(keywords(question))) for question in questions]
    found = []
    for position, (question, topic) in enumerate(zip(questions, topics, strict=True)):
        needs = [
            need["answer"]
            for need in rules["needs"]
            if re.search(rf"\b(?:{need['question']})\b", question, re.IGNORECASE)
        ]
        met = [bool(re.search(rf"\b(?:{answer})", said, re.IGNORECASE)) for answer in needs]
        new_subject = not re.search(rules["refers_back"], question, re.IGNORECASE) and not topic <= told[position]
        off_topic = position != best and new_subject and not topic & known and not any(met)
        if off_topic or not all(met):
            words = question.split()
            found.append(" ".join(words[:_MOST_WORDS]) + "..." * (len(words) > _MOST_WORDS))
    return found
