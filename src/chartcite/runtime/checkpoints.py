"""Loading a base model into torch with tuned weights on top. Only converters and training import this."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from transformers import AutoTokenizer
from transformers.utils import logging

from chartcite.runtime.hub import locate

# Base models are loaded with other heads on purpose, which transformers reports at length.
logging.set_verbosity_error()
logging.disable_progress_bar()


def load_checkpoint(kind: Any, base: str, weights: str | Path | None = None, **settings: Any) -> Any:
    """`base` as the transformers class `kind`, in float32, with a file from `save_tuned` merged in."""
    if weights:
        with safe_open(weights, "pt") as file:
            settings = json.loads((file.metadata() or {}).get("settings", "{}")) | settings
    model = kind.from_pretrained(locate(base), dtype=torch.float32, **settings)
    if weights:
        tuned = load_file(weights)
        with torch.no_grad():
            for name, tensor in tuned.items():
                if name.endswith(".lora_A"):
                    layer = name.removesuffix(".lora_A")
                    model.get_parameter(f"{layer}.weight").add_(tuned[f"{layer}.lora_B"].float() @ tensor.float())
                elif not name.endswith(".lora_B"):
                    model.get_parameter(name).copy_(tensor)
    return model.eval()


def save_tuned(model: torch.nn.Module, path: Path, **settings: Any) -> None:
    """Write what training changed, as float16: LoRA factors, with their scale folded in, and other tuned tensors.

    `settings` are what `from_pretrained` needs to rebuild the model, such as a classifier's `id2label`.
    """
    tuned = {}
    for name, parameter in model.named_parameters():
        if not parameter.requires_grad:
            continue
        layer, marker, factor = name.partition(".lora_")
        scale = model.get_submodule(layer).scaling["default"] if factor.startswith("B") else 1
        tuned[f"{layer}{marker}{factor[:1]}".replace(".base_layer", "")] = (parameter.detach() * scale).half().cpu()
    save_file(tuned, path, metadata={"settings": json.dumps(settings)})


def load_tokenizer(base: str) -> Any:
    """The tokenizer of `base`, without the truncation that some checkpoints switch on."""
    tokenizer = AutoTokenizer.from_pretrained(locate(base))
    tokenizer.backend_tokenizer.no_truncation()
    tokenizer.backend_tokenizer.no_padding()
    return tokenizer


def save_tokenizer(base: str, out: str) -> Any:
    """Write the tokenizer of `base` as the one file that the `tokenizers` library reads."""
    tokenizer = load_tokenizer(base)
    tokenizer.backend_tokenizer.save(str(Path(out, "tokenizer.json")))
    return tokenizer
