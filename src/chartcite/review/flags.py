"""Flags in plain words."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml


class Flag(NamedTuple):
    code: str
    label: str
    detail: str

    def __str__(self) -> str:
        return f"{self.label}: {self.detail}" if self.detail else self.label


def explain(flag: str) -> Flag:
    """Take `code` or `code: detail` apart. The code of a user's own stage is its own label."""
    code, _, detail = flag.partition(":")
    return Flag(code, _labels().get(code, code), detail.strip())


@cache
def _labels() -> dict[str, str]:
    return dict(yaml.safe_load(Path(__file__).with_name("flags.yaml").read_text("utf-8")))
