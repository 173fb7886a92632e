"""The 2025 answer format: one sentence a line, each ending in its citations, as in `He improved. |2,3|`."""

from collections.abc import Iterable, Sequence

from chartcite.data.records import DraftSentence

NO_SENTENCE = "none"
"""Cited for a case without note sentences, since the scorer rejects a whole submission over one uncited case."""


def with_full_stop(text: str) -> str:
    return text if text.rstrip('”"').endswith((".", "!", "?")) else f"{text}."


def format_lines(sentences: Sequence[DraftSentence], evidence_ids: Iterable[str]) -> str:
    """A line for each sentence. Evidence that none of them cites goes on a last line, which has no text."""
    # Even an uncited line ends in two pipes, so that pipes within its text are never read as citations.
    lines = [f"{' '.join(sentence.text.split())} |{','.join(sentence.citations)}|" for sentence in sentences]
    cited = {cited for sentence in sentences for cited in sentence.citations}
    if rest := [sentence_id for sentence_id in dict.fromkeys(evidence_ids) if sentence_id not in cited]:
        lines.append(f"|{','.join(rest)}|")
    elif not cited:
        lines.append(f"|{NO_SENTENCE}|")
    return "\n".join(lines)


def parse_lines(answer: str) -> tuple[str, set[str]]:
    """The text, not yet cut, and the citations, as the scorer reads them: `|1, 2|` cites "1" and " 2"."""
    texts, citations = [], set()
    for line in answer.split("\n"):
        text, ids, _ = line.rsplit("|", 2) if line.count("|") >= 2 else (line, "", "")
        citations |= {cited for cited in ids.split(",") if cited.strip()}
        if text.strip():
            texts.append(with_full_stop(text.strip()))
    return " ".join(texts), citations
