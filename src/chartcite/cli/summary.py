"""The lines that close a batch. They hold counts and ids, and no patient text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from chartcite.data.records import Case, Status
from chartcite.data.results import Tally

_SHOWN = 5
_LOOKS_LIKE_AN_ID = re.compile(r"[!-~]{1,64}")


def summary(cases: Sequence[Case], tally: Tally) -> Iterator[str]:
    for error, count in tally.errors.most_common(_SHOWN):
        yield f"{count} failed: {error}"
    repeated = [id for id, uses in Counter(case.message.id for case in cases).items() if uses > 1]
    if repeated:
        # A wrongly chosen id column may hold prose.
        shown = list(filter(_LOOKS_LIKE_AN_ID.fullmatch, repeated))[:_SHOWN]
        examples = f" ({', '.join(shown)}{', ...' * (len(shown) < len(repeated))})" if shown else ""
        yield (
            f"{counted(len(repeated), 'duplicate message id')}{examples}. "
            "Each of those messages has its own result, flagged duplicate_id."
        )
    counts = ", ".join(f"{tally.statuses[status]} {status}" for status in get_args(Status))
    yield f"{counted(len(cases), 'message')}: {counts}; {tally.urgent} urgent."


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
