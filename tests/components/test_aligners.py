from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from chartcite.citation.similarity import rouge_l
from chartcite.components.citation_aligner import CitationAligner
from chartcite.components.sentence_splitter import SentenceSplitter
from chartcite.components.tuned_aligner import TunedAligner
from chartcite.data.records import DraftSentence

NOTE = "Cr peaked at 2.1. Diet is regular. Lasix was held for 3 days. Walks with a cane."


def citations(aligner, case, *draft):
    aligner.warm_up()
    [case] = aligner.process([replace(SentenceSplitter().process([case])[0], draft=draft)])
    assert {item.sentence.id for item in case.evidence} == {id_ for item in case.draft for id_ in item.citations}
    return [sentence.citations for sentence in case.draft]


@pytest.mark.parametrize("aligner", [CitationAligner, TunedAligner])
def test_a_sentence_cites_its_source_and_an_unsupported_one_cites_nothing(aligner, make_case):
    draft = [DraftSentence("Lasix was held for three days."), DraftSentence("Her mammogram showed calcifications.")]
    assert citations(aligner(), make_case("Why?", NOTE), *draft) == [("3",), ()]


def test_the_tuned_aligner_cites_both_sources_through_shorthand_and_brands(make_case):
    sentence = DraftSentence("His creatinine peaked at 2.1, and furosemide was held for three days.")
    assert citations(TunedAligner(), make_case("Why?", NOTE), sentence) == [("1", "3")]


def test_given_citations_are_left_alone(make_case):
    draft = [DraftSentence("Walks with a cane.", ("2",)), DraftSentence("He walks with a cane.")]
    assert citations(TunedAligner(), make_case("Why?", NOTE), *draft) == [("2",), ("4",)]


@given(*[st.lists(st.sampled_from(["a", "B", "2.5", "mg,", "x-ray"])).map(" ".join)] * 2)
def test_rouge_l_agrees_with_rouge_score(answer, source):
    expected = RougeScorer(["rougeL"]).score(source, answer)["rougeL"].fmeasure
    assert rouge_l([answer], [source])[0, 0] == pytest.approx(expected)
