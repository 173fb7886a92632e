"""Imports Haystack without torch, which it would load for its device helpers at the cost of a second or two."""

import importlib
import sys
import types
from typing import Any


class _DeferredTorch(types.ModuleType):
    """Stands in for torch in those helpers, and imports it if one of them is ever used."""

    def __getattr__(self, name: str) -> Any:
        self.step_aside()
        return getattr(importlib.import_module("torch"), name)

    def step_aside(self) -> None:
        if sys.modules.get("torch") is self:
            del sys.modules["torch"]


def import_haystack() -> None:
    stand_in = _DeferredTorch("torch")
    sys.modules.setdefault("torch", stand_in)
    try:
        importlib.import_module("haystack")
    finally:
        stand_in.step_aside()
