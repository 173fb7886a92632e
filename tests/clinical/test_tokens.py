from hypothesis import given
from hypothesis import strategies as st

from chartcite.clinical.tokens import tokens, whole_words


def test_a_word_or_value_is_whole_and_a_unit_is_apart():
    assert [word.words for word in whole_words("A1c isn't 7.5%, BP 120/80, 5mg.")] == [
        *("A1c", "isn't", "7.5", "%", ",", "BP", "120/80", ",", "5", "mg", ".")
    ]


@given(st.text("aé1.,/' \n-", max_size=20))
def test_tokens_and_words_are_exact_and_lose_nothing(text):
    for found in (tokens(text), whole_words(text)):
        assert all(text[start:end] == words for start, end, words in found)
        assert "".join(token.words for token in found) == "".join(text.split())
