"""Flags in plain words."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml


class Flag(NamedTuple):
    """A flag with its entry in `flags.yaml`."""

    code: str
    detail: str
    label: str
    do: str = ""
    words: str = "quoted"
    stop: bool = False

    def __str__(self) -> str:
        return f"{self.label}: {self.detail}" if self.detail else self.label


def explain(flag: str) -> Flag:
    """Take `code` or `code: detail` apart. The code of a user's own stage is its own label."""
    code, _, detail = flag.partition(":")
    return Flag(code, detail.strip(), **_entries().get(code, {"label": code}))


@cache
def _entries() -> dict[str, dict[str, Any]]:
    return dict(yaml.safe_load(Path(__file__).with_name("flags.yaml").read_text("utf-8")))
