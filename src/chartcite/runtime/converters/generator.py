"""An encoder-decoder checkpoint to CTranslate2 in int8."""

from typing import Any

from ctranslate2.converters import TransformersConverter

from chartcite.runtime.checkpoints import load_checkpoint, save_tokenizer


def convert(out: str, base: str, weights: str | None) -> None:
    class TunedConverter(TransformersConverter):
        def load_model(self, model_class: Any, model_name_or_path: str, **_: Any) -> Any:
            model = load_checkpoint(model_class, base, weights)
            # CTranslate2 asks BART for this setting, which only older checkpoints state.
            model.config.normalize_before = getattr(model.config, "normalize_before", False)
            return model

    TunedConverter(base).convert(out, quantization="int8", force=True)
    save_tokenizer(base, out)
