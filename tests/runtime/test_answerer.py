import pytest
import torch
from tiny_bert import save_tiny_bert
from transformers import BertForQuestionAnswering

from chartcite.runtime.answerer import load_answerer


@pytest.fixture(scope="module")
def answer(tmp_path_factory):
    """A model whose answers begin at "five" and end at "mg"."""
    folder = tmp_path_factory.mktemp("answerer")
    model, tokenizer = save_tiny_bert(BertForQuestionAnswering, folder, ["take", "five", "mg", "daily", "what"])
    with torch.no_grad():
        states = model.eval().bert(**tokenizer("what", "five mg", return_tensors="pt")).last_hidden_state
        model.qa_outputs.weight.copy_(states[0, 3:5])
    model.save_pretrained(folder)
    return load_answerer(str(folder))


@pytest.mark.parametrize("words_before", [0, 26, 27, 28, 300])
def test_an_answer_is_found_in_any_window_and_across_their_edges(answer, words_before):
    assert answer("what", "take " * words_before + "Five mg" + " daily" * 40) == "Five mg"


def test_the_answer_never_comes_from_the_question_or_from_nothing(answer):
    assert answer("five mg", "daily") == "daily"
    assert answer("what", " ") == ""
