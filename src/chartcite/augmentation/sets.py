"""Reads several labelled sets as one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from chartcite.data.archehr import VARIANT_MARK, LabelledCase, read_labelled


def read_originals(paths: Sequence[Path]) -> list[LabelledCase]:
    """The cases, without earlier variants. If two sets share a case id, every id gains its set's number: "2-17"."""
    numbered = [
        (number, item)
        for number, path in enumerate(paths, 1)
        for item in read_labelled(path)
        if VARIANT_MARK not in item.case.message.id
    ]
    clash = any(count > 1 for count in Counter(item.case.message.id for _, item in numbered).values())
    return [_renamed(item, f"{number}-{item.case.message.id}") if clash else item for number, item in numbered]


def _renamed(item: LabelledCase, case_id: str) -> LabelledCase:
    return replace(item, case=replace(item.case, message=replace(item.case.message, id=case_id)))
