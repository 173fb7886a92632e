from hypothesis import given, settings
from hypothesis import strategies as st

from chartcite.data.records import Case, DraftSentence, Evidence, Message, Sentence
from chartcite.submission.cited_lines import parse_lines
from chartcite.submission.fallback import quotes
from chartcite.submission.predictions import NO_ANSWER, predict
from chartcite.submission.tasks import TASKS


def case_with(*texts, draft=None):
    evidence = tuple(
        Evidence(Sentence(str(number), "n", 0, len(text), text), "essential", 1 / number)
        for number, text in enumerate(texts, 1)
    )
    return Case(Message("1", "Why?"), evidence=evidence, draft=draft or quotes(evidence))


def test_evidence_that_does_not_fit_is_not_cited():
    assert predict(TASKS["2025"], case_with("word " * 76, "He\n  improved.")) == "He improved. |2|"


def test_pipes_in_an_uncited_sentence_are_not_read_as_citations():
    answer = predict(
        TASKS["2025"], case_with("Na 140.", draft=(DraftSentence("Na |140| K"), DraftSentence("Ok", ("1",))))
    )
    assert parse_lines(answer) == ("Na |140| K. Ok.", {"1"})


def test_a_draft_that_cites_nothing_gives_way_to_its_evidence():
    assert predict(TASKS["2025"], case_with("Na 140.", draft=(DraftSentence("All is well."),))) == "Na 140. |1|"


def test_a_draft_that_is_too_long_gives_way_to_its_evidence():
    case = case_with("He improved", draft=(DraftSentence("word " * 76, ("1",)),))
    assert predict(TASKS["2026-3"], case) == "He improved."


def test_a_lone_sentence_over_the_limit_is_neither_cut_nor_cited():
    assert parse_lines(predict(TASKS["2025"], case_with("word " * 76))) == (NO_ANSWER.text, {"none"})


def test_a_long_question_is_cut_to_fifteen_words():
    case = Case(Message("1", ""), question="why, " * 20)
    assert predict(TASKS["2026-1"], case) == "why, " * 14 + "why?"


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(["a ", "b|2| ", "c\n", "|\xa0"]), st.integers(1, 90)), min_size=1, max_size=6)
)
def test_the_scorer_reads_whole_sentences_and_only_their_citations(shapes):
    texts = [f"{word * count}end{number}." for number, (word, count) in enumerate(shapes)]
    text, citations = parse_lines(predict(TASKS["2025"], case_with(*texts)))
    assert citations == ({str(at + 1) for at in range(len(texts)) if f"end{at}." in text} or {"none"})
    assert len(text.split()) <= 75
    whole = [" ".join(given.split()) for number, given in enumerate(texts) if f"end{number}." in text]
    assert text == (" ".join(whole) or NO_ANSWER.text)
