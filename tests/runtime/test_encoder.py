import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartcite.runtime.encoder import length_batches, load_encoder, windows_of

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def encoder():
    return load_encoder(MINILM)


def test_int8_embeddings_agree_with_torch(encoder):
    import torch
    from transformers import AutoModel

    from chartcite.runtime.checkpoints import load_checkpoint

    texts = ["Aspirin was stopped because of bleeding.", "No fever."]
    model = load_checkpoint(AutoModel, MINILM)
    for text, vector in zip(texts, encoder.embed(texts), strict=True):
        expected = model(torch.tensor([encoder.tokenizer.encode(text).ids]))[0][0].mean(0).detach().numpy()
        assert vector @ expected / np.linalg.norm(expected) > 0.98


def test_the_end_of_a_text_past_the_window_is_read(encoder):
    filler = "The weather was mild. " * 150
    first, second = encoder.token_states([filler + "Warfarin.", filler + "Insulin."])
    assert len(first) > encoder.window
    assert not np.allclose(first[-3], second[-3], atol=0.1)


def test_a_special_token_in_a_note_is_text(encoder):
    assert encoder.tokenizer.encode("a [SEP] b").ids.count(encoder.tokenizer.token_to_id("[SEP]")) == 1


@given(st.integers(0, 80), st.integers(0, 80))
def test_windows_of_a_pair_fit_and_hold_every_token(encoder, first, second):
    texts = [" ".join(map(str, range(start, start + count))) for start, count in ((0, first), (100, second))]
    windows = windows_of(encoder.tokenizer, 24, *texts)
    assert all(len(window) <= 24 for window in windows)
    assert {token for window in windows for token in window.tokens} >= set(" ".join(texts).split())


@given(st.lists(st.integers(1, 512)))
def test_batches_hold_each_position_once(lengths):
    assert sorted(at for batch in length_batches(lengths) for at in batch) == list(range(len(lengths)))
