"""Encoder-decoder generators: CTranslate2 in int8, or torch for the architectures that it lacks."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, cast

from tokenizers import Tokenizer

from chartcite.errors import ChartciteError
from chartcite.runtime.conversion import converted
from chartcite.runtime.hub import locate
from chartcite.runtime.sessions import cores

_CTRANSLATE2_TYPES = {"bart", "t5", "mt5", "pegasus"}
_TRAINED_WINDOWS = {"t5": 512, "mt5": 512, "longt5": 4096}  # relative positions set no limit of their own
_BATCH_SIZE = 8


@dataclass(frozen=True)
class Decoding:
    beams: int = 1
    repetition_penalty: float = 1.0
    max_tokens: int = 75
    candidates: int = 1
    prefix: str = ""
    """Words that every output is made to begin with."""
    length_penalty: float = 1.0


@dataclass(frozen=True, repr=False)
class Generated:
    text: str
    finished: bool
    """False if decoding stopped at `max_tokens`, so that the last sentence may be half a sentence."""


class Generator:
    """What both back ends share. Callers keep each prompt within `window` tokens."""

    def __init__(self, tokenizer: Tokenizer, window: int) -> None:
        self.tokenizer = tokenizer
        self.tokenizer.encode_special_tokens = True  # "</s>" in a note is text
        self.window = window

    def fits(self, prompt: str) -> bool:
        return len(self.tokenizer.encode(prompt)) <= self.window

    def can_read(self, text: str) -> bool:
        """False if the tokenizer lacks some character, as T5's lacks `<` and `µ`."""
        return self.tokenizer.token_to_id("<unk>") not in self.tokenizer.encode(text).ids

    def generate(self, prompts: Sequence[str], decoding: Decoding) -> list[list[Generated]]:
        """The best `decoding.candidates` outputs for each prompt."""
        end = self.tokenizer.token_to_id("</s>")
        outputs = self._generate([self.tokenizer.encode(prompt).ids for prompt in prompts], decoding)
        return [[Generated(self.tokenizer.decode(ids).strip(), end in ids) for ids in best] for best in outputs]

    def score(self, pairs: Sequence[tuple[str, str]]) -> list[list[float]]:
        """For each prompt and given output, the log-probability of each of the output's tokens and of its end."""
        encoded = [(self.tokenizer.encode(prompt).ids, self.tokenizer.encode(output).ids) for prompt, output in pairs]
        return self._score(encoded) if encoded else []

    def _prefix(self, decoding: Decoding) -> list[int]:
        ids: list[int] = self.tokenizer.encode(decoding.prefix).ids[:-1] if decoding.prefix else []
        return ids

    def _generate(self, prompts: list[list[int]], decoding: Decoding) -> list[list[list[int]]]:
        raise NotImplementedError

    def _score(self, pairs: list[tuple[list[int], list[int]]]) -> list[list[float]]:
        raise NotImplementedError


class _CTranslate2Generator(Generator):
    def __init__(self, folder: Path, window: int) -> None:
        import ctranslate2

        super().__init__(Tokenizer.from_file(str(folder / "tokenizer.json")), window)
        self._translator = ctranslate2.Translator(
            str(folder), compute_type="int8", inter_threads=cores(), intra_threads=1
        )

    def _generate(self, prompts: list[list[int]], decoding: Decoding) -> list[list[list[int]]]:
        results = self._translator.translate_batch(
            [self._tokens(prompt) for prompt in prompts],
            target_prefix=[self._tokens(self._prefix(decoding))] * len(prompts) if decoding.prefix else None,
            length_penalty=decoding.length_penalty,
            max_batch_size=max(1, min(_BATCH_SIZE, len(prompts) // cores())),
            beam_size=decoding.beams,
            num_hypotheses=decoding.candidates,
            repetition_penalty=decoding.repetition_penalty,
            max_input_length=0,
            max_decoding_length=decoding.max_tokens,
            return_end_token=True,
            disable_unk=True,
        )
        return [
            [[cast(int, self.tokenizer.token_to_id(token)) for token in best] for best in result.hypotheses]
            for result in results
        ]

    def _score(self, pairs: list[tuple[list[int], list[int]]]) -> list[list[float]]:
        results = self._translator.score_batch(
            [self._tokens(prompt) for prompt, _ in pairs],
            [self._tokens(output[:-1]) for _, output in pairs],  # CTranslate2 adds the end token.
            max_batch_size=max(1, min(_BATCH_SIZE, len(pairs) // cores())),
            max_input_length=0,
        )
        return [result.log_probs for result in results]

    def _tokens(self, ids: list[int]) -> list[str]:
        return [cast(str, self.tokenizer.id_to_token(token)) for token in ids]


class _TorchGenerator(Generator):
    def __init__(self, base: Path, weights: Path | None, window: int) -> None:
        import torch
        from transformers import AutoModelForSeq2SeqLM

        from chartcite.runtime.checkpoints import load_checkpoint, load_tokenizer

        super().__init__(load_tokenizer(str(base)).backend_tokenizer, window)
        device = "cuda" if torch.cuda.is_available() else "cpu"
        self._model = load_checkpoint(AutoModelForSeq2SeqLM, str(base), weights).to(device)

    def _generate(self, prompts: list[list[int]], decoding: Decoding) -> list[list[list[int]]]:
        import torch
        from torch.nn.utils.rnn import pad_sequence

        outputs = []
        opening = [self._model.config.decoder_start_token_id, *self._prefix(decoding)]
        for start in range(0, len(prompts), _BATCH_SIZE):
            rows = [torch.tensor(prompt, device=self._model.device) for prompt in prompts[start : start + _BATCH_SIZE]]
            ids = pad_sequence(rows, batch_first=True, padding_value=self._model.config.pad_token_id)
            generated = self._model.generate(
                input_ids=ids,
                **global_attention(self._model.config, ids),
                attention_mask=pad_sequence([torch.ones_like(row) for row in rows], batch_first=True),
                decoder_input_ids=torch.tensor([opening] * len(rows), device=self._model.device),
                length_penalty=decoding.length_penalty,
                num_beams=decoding.beams,
                num_return_sequences=decoding.candidates,
                repetition_penalty=decoding.repetition_penalty,
                max_new_tokens=decoding.max_tokens,
                forced_eos_token_id=None,
                do_sample=False,
            )
            # The first position holds the decoder's start token, which for BART is also its end token.
            outputs += generated[:, 1:].reshape(len(rows), decoding.candidates, -1).tolist()
        return outputs

    def _score(self, pairs: list[tuple[list[int], list[int]]]) -> list[list[float]]:
        import torch

        scores = []
        for pair in pairs:
            prompt, output = (torch.tensor([ids], device=self._model.device) for ids in pair)
            with torch.no_grad():
                logits = self._model(input_ids=prompt, labels=output).logits
            scores.append(logits.log_softmax(-1).gather(2, output[..., None]).flatten().tolist())
        return scores


def global_attention(config: Any, ids: Any) -> dict[str, Any]:
    """For LED, which otherwise sees only nearby tokens, the mask that lets its first token see them all."""
    if config.model_type != "led":
        return {}
    mask = ids.new_zeros(ids.shape)
    mask[:, 0] = 1
    return {"global_attention_mask": mask}


def window_of(model: str) -> int:
    """The most tokens that `model` reads at once."""
    config = _config(model)
    limit = _TRAINED_WINDOWS.get(config["model_type"]) or config.get("max_encoder_position_embeddings")
    return int(limit or config["max_position_embeddings"])


def _config(model: str) -> dict[str, Any]:
    config: dict[str, Any] = json.loads((locate(model) / "config.json").read_text(encoding="utf-8"))
    if not config.get("is_encoder_decoder"):
        raise ChartciteError(f"'{model}' is not an encoder-decoder model. Name a BART, T5 or LongT5 checkpoint.")
    return config


@cache
def load_generator(model: str, weights: Path | None = None) -> Generator:
    """`model` from the hub or a folder, with tuned `weights` merged in."""
    base, window = locate(model), window_of(model)
    if _config(model)["model_type"] in _CTRANSLATE2_TYPES:
        return _CTranslate2Generator(converted("generator", base=base, weights=weights), window)
    return _TorchGenerator(base, weights, window)
