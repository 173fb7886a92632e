"""A transformers encoder to ONNX, in int8 or float32."""

import json
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModel, AutoModelForSequenceClassification

from chartcite.runtime.checkpoints import load_checkpoint, save_tokenizer
from chartcite.runtime.converters.onnx_export import export


class _FirstOutput(torch.nn.Module):
    """Token states of an encoder, or logits of a classifier."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor, mask: torch.Tensor, types: torch.Tensor) -> torch.Tensor:
        typed = {"token_type_ids": types} if getattr(self.model.config, "type_vocab_size", 0) > 1 else {}
        return self.model(input_ids=ids, attention_mask=mask, **typed)[0]


class _HalfTable(torch.nn.Module):
    """Word embeddings stored as float16. In DeBERTa they are most of the file, and so of the time to load it."""

    def __init__(self, table: torch.nn.Module) -> None:
        super().__init__()
        self.weight = torch.nn.Parameter(table.weight.half())

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.embedding(ids, self.weight).float()


def _quantize_blocks(graph: Path) -> None:
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    quantizer = MatMulNBitsQuantizer(str(graph), bits=8, block_size=128, is_symmetric=True, accuracy_level=4)
    quantizer.process()
    quantizer.model.save_model_to_file(str(graph))


def convert(out: str, base: str, weights: str | None, layers: int | None, int8: bool | str, classifier: bool) -> None:
    settings = {} if layers is None else {"num_hidden_layers": layers}
    kind = AutoModelForSequenceClassification if classifier else AutoModel
    model = load_checkpoint(kind, base, weights, attn_implementation="eager", **settings)
    write_encoder(model, out, base, int8)


def write_encoder(model: torch.nn.Module, out: str, base: str, int8: bool | str) -> None:
    """The folder that `Encoder` opens, with the model's first output as the graph's."""
    if int8 == "blocks" and type(model.get_input_embeddings()) is torch.nn.Embedding:
        model.set_input_embeddings(_HalfTable(model.get_input_embeddings()))
    ids = torch.full((2, 9), 5)
    mask = torch.ones_like(ids)
    mask[1, 5:] = 0
    example = {"ids": ids, "mask": mask, "types": torch.zeros_like(ids)}
    graph = Path(out, "model.onnx")
    export(_FirstOutput(model), example, {name: [0, 1] for name in example}, graph)
    if int8 == "blocks":
        _quantize_blocks(graph)
    elif int8:
        # Seven-bit weights cannot overflow on processors without VNNI, so every machine gives the same answers.
        quantize_dynamic(
            graph,
            graph,
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
            op_types_to_quantize=["MatMul"],
        )
    tokenizer = save_tokenizer(base, out)
    # RoBERTa's two extra positions are not for text.
    window = min(tokenizer.model_max_length, model.config.max_position_embeddings // 8 * 8)
    labels = [label for _, label in sorted(model.config.id2label.items())]
    Path(out, "encoder.json").write_text(json.dumps({"window": window, "labels": labels}))
