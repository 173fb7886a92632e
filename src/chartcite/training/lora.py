"""LoRA through peft, on a base that stays frozen."""

from pathlib import Path

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from safetensors.torch import load_file

from chartcite.training.loop import fast_dtype


def add_lora(model: torch.nn.Module, rank: int, targets: str | list[str], start_from: Path | None = None) -> None:
    """Freeze `model` and add factors to the layers that `targets` matches: new ones, or those saved in `start_from`."""
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=targets), model)
    saved = load_file(start_from) if start_from else {}
    for name, layer in model.named_modules():
        if isinstance(layer, LoraLayer):
            # Frozen weights are cast once here, not at every step.
            layer.base_layer.to(fast_dtype())
            layer.cast_input_dtype_enabled = False
            if saved:
                layer.lora_A["default"].weight.data.copy_(saved[f"{name}.lora_A"])
                layer.lora_B["default"].weight.data.copy_(saved[f"{name}.lora_B"])
