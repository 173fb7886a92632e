"""Cited, checked answers to patients' questions from their own clinical notes."""

import os
from typing import TYPE_CHECKING, Any

from chartcite.errors import ChartciteError
from chartcite.version import __version__

if TYPE_CHECKING:
    from chartcite.api import Answerer, Message, Note, ReadOptions, Result, Verification, read_inbox, verify

__all__ = [
    "Answerer",
    "ChartciteError",
    "Message",
    "Note",
    "ReadOptions",
    "Result",
    "Verification",
    "__version__",
    "read_inbox",
    "verify",
]

# Each library reads its switch as it loads, here and in the converters' processes.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"


def __getattr__(name: str) -> Any:
    """Import the API on first use, so that the command line starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'chartcite' has no attribute '{name}'")
    from chartcite import api

    return getattr(api, name)
