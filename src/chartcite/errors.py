"""The errors that users see."""

import difflib
from collections.abc import Iterable


class ChartciteError(Exception):
    """Unusable input or set-up. The text is one line that names the cause and the fix, and holds no patient text."""


def suggest(name: str, valid: Iterable[str]) -> str:
    """A sentence that names the valid choice nearest to a misspelt one."""
    nearest = difflib.get_close_matches(name, list(valid), n=1, cutoff=0)
    return f"Did you mean '{nearest[0]}'?" if nearest else "Remove it."
