"""An encoder that scores each token, as a tagger or an extractive question answerer does, to ONNX."""

import torch
from transformers import AutoModelForQuestionAnswering, AutoModelForTokenClassification

from chartcite.runtime.checkpoints import load_checkpoint
from chartcite.runtime.converters.encoder import write_encoder


def convert(out: str, base: str, weights: str | None, answers: bool) -> None:
    kind = AutoModelForQuestionAnswering if answers else AutoModelForTokenClassification
    model = load_checkpoint(kind, base, weights, attn_implementation="eager")
    if answers:
        if not any("QuestionAnswering" in name for name in model.config.architectures or ()):
            raise ValueError("it was not trained to answer questions")
        model.register_forward_hook(lambda _, __, logits: (torch.stack([logits[0], logits[1]], dim=-1),))
    write_encoder(model, out, base, int8=True)
