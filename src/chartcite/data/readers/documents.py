"""The text of one document: plain text, HTML, RTF, DOCX, PDF or C-CDA."""

import re
from collections.abc import Callable
from typing import NamedTuple

from chartcite.data.readers import ccda
from chartcite.data.readers.formats import docx, fonts, markup, pdf, rtf
from chartcite.data.readers.limits import Unreadable, library_errors
from chartcite.data.readers.options import ReadOptions
from chartcite.errors import ChartciteError


class Document(NamedTuple):
    text: str
    unread: str | None = None
    """What part of it could not be read."""
    restriction: str | None = None


def _plain(data: bytes, options: ReadOptions) -> Document:
    with library_errors(options.wrong_encoding):
        text = data.decode(options.codec)
    if text.count("\0") > len(text) // 4:
        raise Unreadable(options.wrong_encoding)
    return Document(fonts.shown(text))


def _html(data: bytes, options: ReadOptions) -> Document:
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=[options.codec], is_html=True).unicode_markup
    return Document(markup.html_text(text or ""))


def _xml(data: bytes, options: ReadOptions) -> Document:
    document = ccda.parse(data)
    if document is None:
        raise Unreadable("is XML but not C-CDA. Export it as C-CDA or text.")
    if attached := ccda.attachment(document):
        content_type, content = attached
        if MEDIA_TYPES.get(media_type(content_type)) == ".xml":
            raise Unreadable("wraps another XML document. Export that one.")
        found = read_attachment(content, content_type, options)
    else:
        found = Document(ccda.narrative(document))
    return found._replace(restriction=ccda.restriction(document))


READERS: dict[str, Callable[[bytes, ReadOptions], Document]] = {
    ".txt": _plain,
    ".text": _plain,
    ".md": _plain,
    ".html": _html,
    ".htm": _html,
    ".xhtml": _html,
    ".rtf": lambda data, _: Document(*rtf.read(data)),
    ".docx": lambda data, _: Document(*docx.read(data)),
    ".pdf": lambda data, _: Document(*pdf.read(data)),
    ".xml": _xml,
}
MEDIA_TYPES = {  # Of one document's several forms, the first here is read.
    "text/plain": ".txt",
    "text/markdown": ".txt",
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "application/xml": ".xml",
    "text/xml": ".xml",
    "application/hl7-cda+xml": ".xml",
    "application/cda+xml": ".xml",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "text/rtf": ".rtf",
    "application/rtf": ".rtf",
    "application/pdf": ".pdf",
}


def read_document(data: bytes, extension: str, options: ReadOptions) -> Document:
    """Raises `Unreadable` if nothing of it can be read."""
    if extension not in READERS:
        raise Unreadable(
            "is not in a format that can be read, and may be a scan. Read it yourself, or save it as text."
        )
    with library_errors("is damaged, locked or nested too deeply. Save it again without a password."):
        document = READERS[extension](data, options)
    if not document.unread and re.search(f"[{fonts.UNKNOWN}\ue000-\uf8ff]", document.text):
        return document._replace(unread="has symbols that cannot be read. Read it yourself.")
    return document


def read_attachment(data: bytes, content_type: str, options: ReadOptions) -> Document:
    """A document inside another, with a type such as `text/plain; charset=utf-8`."""
    if charset := re.search(r"charset=\"?([\w-]+)", content_type, re.IGNORECASE):
        try:
            options = ReadOptions(encoding=charset[1])
        except ChartciteError:
            raise Unreadable("names an unknown character set. Export it as UTF-8.") from None
    return read_document(data, MEDIA_TYPES.get(media_type(content_type), ""), options)


def media_type(content_type: str) -> str:
    return content_type.partition(";")[0].strip().lower()


def cell_text(text: str, options: ReadOptions) -> Document:
    """A table's cell may hold a whole RTF or HTML document."""
    start = text[:100].lstrip().lower()
    if start.startswith("{\\rtf"):
        source = re.sub(r"[^\0-\x7f]", lambda character: f"{{\\uc0\\u{ord(character[0])} }}", text)
        return read_document(source.encode(), ".rtf", options)
    if start.startswith(("<html", "<!doctype html")):
        return read_document(text.encode(), ".html", ReadOptions())
    return Document(fonts.shown(text))
