"""A table's row as a sentence that keeps each value with its column."""

import re

from chartcite.clinical.rules import pattern

_RULES = "rows.yaml"
_MONTH = "(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_DATE = re.compile(rf"\d{{1,4}}[/-]\d\d?(?:[/-]\d{{2,4}})?(?: \d\d:?\d\d)?|{_MONTH} \d\d?(?:,? \d{{4}})?")


def row_in_words(row: str) -> str:
    """ "Test: Potassium; 03/01: 6.1; Ref: 3.5-5.0" as "Potassium: 6.1 on 03/01; reference range: 3.5-5.0"."""
    first, *rest = (cell.partition(": ") for cell in row.split("; "))
    if not rest:
        return row
    subject = first[2] if first[2] and pattern(_RULES, "names_the_row", "{}").fullmatch(first[0]) else "".join(first)
    cells = []
    for name, colon, value in rest:
        if colon and _DATE.fullmatch(name):
            cells.append(f"{value} on {name}")
        elif colon and pattern(_RULES, "holds_the_value", "{}").fullmatch(name):
            cells.insert(0, value)
        elif colon and pattern(_RULES, "holds_the_range", "{}").fullmatch(name):
            cells.append(f"reference range {value}")
        elif not (colon and pattern(_RULES, "for_staff", "{}").fullmatch(name)):
            cells.append(f"{name.lower() if name.istitle() else name}{colon}{value}")
    cells.sort(key=lambda cell: cell.startswith("reference range"))
    return f"{subject}{';' if ':' in subject else ':'} {'; '.join(cells)}" if cells else subject
