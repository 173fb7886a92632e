"""Generating models of each architecture, with random weights and real tokenizers."""

import torch
import transformers as hub

_BART = {"d_model": 16, "encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 16, "decoder_ffn_dim": 16}
_BART |= {"encoder_attention_heads": 2, "decoder_attention_heads": 2}
_T5 = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2, "decoder_start_token_id": 0}
_LLAMA = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
_PIECES, _BYTES = "google/flan-t5-small", "facebook/bart-large-cnn"

ARCHITECTURES = {
    "bart": (hub.BartForConditionalGeneration, _BART, _BYTES),
    "t5": (hub.T5ForConditionalGeneration, _T5, _PIECES),
    "longt5": (hub.LongT5ForConditionalGeneration, _T5 | {"encoder_attention_type": "transient-global"}, _PIECES),
    "led": (hub.LEDForConditionalGeneration, _BART | {"attention_window": 8}, _BYTES),
    "llama": (hub.LlamaForCausalLM, _LLAMA | {"vocab_size": 32128}, _PIECES),
    "gpt2": (hub.GPT2LMHeadModel, {"n_embd": 16, "n_layer": 1, "n_head": 2}, _PIECES),
}


def tiny_writer(architecture, folder):
    kind, settings, tokenizer = ARCHITECTURES[architecture]
    torch.manual_seed(0)
    kind(kind.config_class(**settings)).save_pretrained(folder)
    hub.AutoTokenizer.from_pretrained(tokenizer).save_pretrained(folder)
    return folder
