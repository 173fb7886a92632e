"""Whether every page of a FHIR search was given."""

import re
from collections import Counter
from typing import NamedTuple
from urllib.parse import unquote

from chartcite.data.readers.fhir import Resource, every, first
from chartcite.data.readers.folders import NoteFile

_ONE_PATIENT = re.compile(r"[?&](?:patient|subject)(?::Patient)?=[^&,]+(?:&|$)|/Patient/[^/?]+/")


class _Page(NamedTuple):
    file: NoteFile
    own: str
    next: str
    previous: str
    total: int


class Pages:
    def __init__(self) -> None:
        self._matches: Counter[_Page] = Counter()

    def see(self, file: NoteFile, bundle: Resource) -> None:
        """One page may come as several Bundles with the same links."""
        links = {first(link, "relation"): unquote(first(link, "url")) for link in every(bundle.data, "link")}
        total = "".join(map(str, every(bundle.data, "total")))[:12]
        previous = links.get("previous") or links.get("prev", "")
        page = _Page(
            file, links.get("self", ""), links.get("next", ""), previous, int(total) if total.isdecimal() else 0
        )
        modes = [first(entry, "search.mode") for entry in every(bundle.data, "entry") if every(entry, "resource")]
        self._matches[page] += modes.count("") + modes.count("match")

    def with_gaps(self) -> dict[NoteFile, bool]:
        """The files whose search lacks a page, each with whether the search was for one patient."""
        given = {page.own for page in self._matches}
        before = {page.previous for page in self._matches} - {""}
        after = {page.next for page in self._matches} - {""}
        found: Counter[int] = Counter()
        for page, count in self._matches.items():
            found[page.total] += count
        searches = Counter(page.total for page in self._matches if not page.next)

        def has_gap(page: _Page) -> bool:
            """Servers may spell one link in two ways, so reaching the total is enough."""
            if 0 < page.total * searches[page.total] <= found[page.total]:
                return False
            if page.next and page.next not in given and page.own not in before:
                return True
            if page.previous:
                return page.previous not in given and page.own not in after
            return bool(page.total and not page.next and page.own not in after)

        return {page.file: bool(_ONE_PATIENT.search(page.own or page.next)) for page in self._matches if has_gap(page)}
