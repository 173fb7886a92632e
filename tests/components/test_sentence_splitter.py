from chartcite.components.sentence_splitter import SentenceSplitter


def test_a_chart_is_split_once_and_charts_with_the_same_note_ids_stay_apart(make_case):
    splitter = SentenceSplitter()
    first, other = splitter.run([make_case("Why?", "He fell. He is well."), make_case("Why?", "She is well.")])["cases"]
    [again] = splitter.run([make_case("When?", "He fell. He is well.")])["cases"]
    assert [sentence.text for sentence in first.candidates] == ["He fell.", "He is well."]
    assert [sentence.text for sentence in other.sentences] == ["She is well."]
    assert again.sentences is first.sentences
