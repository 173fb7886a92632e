"""Writing a torch module as an ONNX graph."""

from pathlib import Path

import torch


def export(
    module: torch.nn.Module, example: dict[str, torch.Tensor], free_axes: dict[str, list[int]], out: Path
) -> None:
    """Trace `module` on the example inputs; `free_axes` names the axes of each input whose size varies."""
    axes = {name: {axis: f"{name}_{axis}" for axis in free} for name, free in free_axes.items()}
    torch.onnx.export(
        module.eval(),
        tuple(example.values()),
        str(out),
        input_names=list(example),
        dynamic_axes=axes,
        opset_version=20,
        dynamo=False,
    )
