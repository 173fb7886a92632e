"""The 2025 answer format: one sentence a line, each ending in its citations, as in `He improved. |2,3|`."""

from collections.abc import Sequence

from chartcite.data.records import DraftSentence

NO_SENTENCE = "none"
"""Cited by an answer that rests on no sentence, since the scorer rejects a whole submission over one uncited case."""


def with_full_stop(text: str) -> str:
    return text if text.rstrip('”"').endswith((".", "!", "?")) else f"{text}."


def format_lines(sentences: Sequence[DraftSentence]) -> str:
    """A line for each sentence, with what it rests on and nothing else."""
    uncited = "" if any(sentence.citations for sentence in sentences) else NO_SENTENCE
    # Even an uncited line ends in two pipes, so that pipes within its text are never read as citations.
    return "\n".join(f"{' '.join(item.text.split())} |{','.join(item.citations) or uncited}|" for item in sentences)


def parse_lines(answer: str) -> tuple[str, set[str]]:
    """The text, not yet cut, and the citations, as the scorer reads them: `|1, 2|` cites "1" and " 2"."""
    texts, citations = [], set()
    for line in answer.split("\n"):
        text, ids, _ = line.rsplit("|", 2) if line.count("|") >= 2 else (line, "", "")
        citations |= {cited for cited in ids.split(",") if cited.strip()}
        if text.strip():
            texts.append(with_full_stop(text.strip()))
    return " ".join(texts), citations
