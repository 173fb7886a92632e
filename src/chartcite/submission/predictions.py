"""From a case that has been through the pipeline to one task's prediction."""

from collections.abc import Sequence
from typing import Any

from chartcite.composing.length import count_words, fit
from chartcite.data.records import Case, DraftSentence
from chartcite.submission.cited_lines import format_lines, with_full_stop
from chartcite.submission.fallback import quotes
from chartcite.submission.tasks import Task

NO_ANSWER = DraftSentence("No answer could be given within the word limit.")


def predict(task: Task, case: Case, answer_ids: Sequence[str] = ()) -> Any:
    """The prediction. For subtask 4, `answer_ids` names each sentence of the draft."""
    if task.name == "2026-1":
        return _question(case.question, task.max_words)
    if task.name == "2026-2":
        return [item.sentence.id for item in case.essential]
    if task.name == "2026-4":
        return [
            {"answer_id": answer_id, "evidence_id": list(sentence.citations)}
            for answer_id, sentence in zip(answer_ids, case.draft, strict=True)
        ]
    sentences = within_limit(case, task) or (NO_ANSWER,)
    if task.name == "2026-3":
        return " ".join(with_full_stop(" ".join(sentence.text.split())) for sentence in sentences)
    return format_lines(sentences)


def within_limit(case: Case, task: Task) -> tuple[DraftSentence, ...]:
    """Whole sentences that the scorer will not cut: of the draft or, if none of those will do, of the evidence."""
    scores = {item.sentence.id: item.score for item in case.evidence}
    for draft in (case.draft, quotes(case.essential), quotes(case.evidence)):
        kept = fit([sentence for sentence in draft if sentence.text.strip()], scores, task.max_words)
        cites = task.name != "2025" or any(sentence.citations for sentence in kept)
        if cites and 0 < count_words(kept) <= task.max_words:
            return kept
    return ()


def _question(question: str, max_words: int) -> str:
    words = question.split()
    return " ".join(words) if len(words) <= max_words else " ".join(words[:max_words]).rstrip(",;:.?") + "?"
