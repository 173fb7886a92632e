"""Word's fields, which DOCX and RTF share."""

import re

from chartcite.data.readers.formats import marks


def symbol(instruction: str) -> str | None:
    """The character that a SYMBOL field shows, which is not stored as its result."""
    found = re.match(r"\s*SYMBOL\s+(0x[0-9a-f]{1,4}|\d{1,4})\b", instruction, re.IGNORECASE)
    if not found:
        return None
    font = re.search(r'\\f\s*(?:"([^"]*)"|(\w+))', instruction)
    code = int(found[1], 16 if "x" in found[1].lower() else 10)
    return marks.visible(chr(code), font[1] or font[2] or "" if font else "")
