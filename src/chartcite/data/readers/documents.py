"""The text of one document: plain text, HTML, RTF, DOCX, PDF or C-CDA."""

import contextlib
import io
import re
import zipfile
from collections.abc import Callable
from typing import NamedTuple

from chartcite.data.readers import ccda, limits
from chartcite.data.readers.limits import Unreadable, library_errors
from chartcite.data.readers.options import ReadOptions
from chartcite.data.readers.text_layout import markup_text, table_lines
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
    return Document(text)


def _html(data: bytes, options: ReadOptions) -> Document:
    from bs4.dammit import UnicodeDammit

    return Document(html_text(UnicodeDammit(data, user_encodings=[options.codec], is_html=True).unicode_markup or ""))


def html_text(markup: str) -> str:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", no_network=True)
    root = etree.fromstring(markup.encode(errors="replace"), parser) if markup.strip() else None
    if parser.error_log.filter_from_fatals():  # The parser would return only what came before.
        raise Unreadable("is nested over 256 levels deep, or has over 10 MB in one element. Save it as text.")
    return "" if root is None else markup_text(root)


_ROW_START, _CELL_END, _ROW_END = "\ue000", "\ue001", "\ue002"
_RTF_MARKS = {"trowd": _ROW_START, "intbl": _ROW_START, "cell": _CELL_END, "row": _ROW_END, "super": "^"}
_RTF_MARK = re.compile(rf"\\\\|\\({'|'.join(_RTF_MARKS)})(?![a-z]) ?")
_RTF_STRUCK = re.compile(
    r"(?<!\\)\\(?:striked?1?|deleted)(?![a-z0-9])[^{}]*?(?=\\(?:striked?0|deleted0|plain|cell)|[{}]|\Z)"
)


def _rtf(data: bytes, _: ReadOptions) -> Document:
    from striprtf.striprtf import rtf_to_text

    source = _RTF_STRUCK.sub("", data.decode("latin-1"))
    if "{\\rtf" not in source[:20]:
        raise Unreadable("is not RTF. Give it the extension of its format.")
    text = rtf_to_text(_RTF_MARK.sub(lambda word: _RTF_MARKS.get(word[1], word[0]), source), errors="replace")
    parts: list[str] = []
    table: list[list[str]] = []
    for piece in text.split(_ROW_END):
        before, _start, row = piece.partition(_ROW_START) if _CELL_END in piece else (piece, "", "")
        if before.strip() or not row:
            parts += [*table_lines(table), before.replace(_ROW_START, "").replace(_CELL_END, "; ").strip("\n")]
            table = []
        if row:
            table.append(row.replace(_ROW_START, "").rstrip().removesuffix(_CELL_END).split(_CELL_END))
    joined = "\n".join([*parts, *table_lines(table)])
    return Document(joined.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))  # RTF splits an emoji in two.


def _docx(data: bytes, _: ReadOptions) -> Document:
    import mammoth

    limits.check_archive(
        io.BytesIO(data), limits.DOCX_XML_BYTES, ignoring=r"word/media/.*\.(?:png|jpe?g|gif|[ew]mf|tiff?)"
    )
    slim = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as whole, zipfile.ZipFile(slim, "w") as kept:
        for name in set(whole.namelist()):
            # Style definitions hold no text, and parsing them can take ten times as long as the note.
            if not name.startswith(("word/styles", "word/media/")):
                kept.writestr(name, whole.read(name))
    html = mammoth.convert_to_html(slim, convert_image=lambda _: [], include_embedded_style_map=False)
    return Document(html_text(html.value))


def _pdf(data: bytes, _: ReadOptions) -> Document:
    import pypdfium2

    texts, scans = [], []
    with contextlib.closing(pypdfium2.PdfDocument(data)) as pdf:
        if len(pdf) > limits.PDF_PAGES:
            raise Unreadable(f"over the limit of {limits.PDF_PAGES:,} pages. Split the file.")
        for number, page in enumerate(pdf, start=1):
            text = page.get_textpage().get_text_bounded()
            # A scanned page may carry a line of real text, such as a fax stamp.
            if len(text.strip()) < 100 and any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])):
                scans.append(str(number))
            texts.append(re.sub("[\x02\ufffe]", "-", text.replace("\r\n", "\n")))
            page.close()
    if not "".join(texts).strip():
        raise Unreadable("has no text, and may be a scan. Read it yourself, or run OCR on it.")
    unread = f"has a scan or picture on page {', '.join(scans[:20])}. Read it yourself, or run OCR on it."
    return Document("\n".join(texts), unread if scans else None)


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
    ".rtf": _rtf,
    ".docx": _docx,
    ".pdf": _pdf,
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
        return READERS[extension](data, options)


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
    return Document(text)
