"""The ranker's head to ONNX. It is small, so it stays in float32."""

from pathlib import Path

import torch
from safetensors.torch import load_file

from chartcite.runtime.converters.onnx_export import export
from chartcite.runtime.ranker_head import RankerHead


def convert(out: str, weights: str, features: int) -> None:
    saved = load_file(weights)
    width = saved["sentence.weight"].shape[1]
    head = RankerHead(width, features)
    head.load_state_dict(saved)
    example = {
        "tokens": torch.rand(12, width),
        "members": torch.arange(12).reshape(3, 4),
        "lengths": torch.full((3,), 4.0),
        "query": torch.rand(5, width),
        "features": torch.rand(3, features),
    }
    export(head, example, {name: [0] for name in example} | {"members": [0, 1]}, Path(out, "model.onnx"))
