"""An untrained BERT of a few thousand weights, which converts and trains in moments."""

import torch
from transformers import BertConfig, BertTokenizer


def save_tiny_bert(kind, folder, words, window=32):
    """Write a model of the transformers class `kind` that knows only these words, and return it with its tokenizer."""
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set(words))]
    tokenizer = BertTokenizer(vocab={word: at for at, word in enumerate(vocabulary)}, model_max_length=window)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    torch.manual_seed(0)
    model = kind(BertConfig(vocab_size=len(vocabulary), max_position_embeddings=window, **sizes))
    with torch.no_grad():
        model.base_model.embeddings.position_embeddings.weight.zero_()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return model, tokenizer
