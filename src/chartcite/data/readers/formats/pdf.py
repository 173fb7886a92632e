"""PDF, line by line as it is printed, with each column at its place."""

import contextlib
import ctypes
import math
import statistics
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from chartcite.data.readers import limits
from chartcite.data.readers.formats import boxes, fonts, marks
from chartcite.data.readers.limits import Unreadable

if TYPE_CHECKING:
    from chartcite.data.readers.formats.pdf_drawing import Drawing

_TICKS = "xX✓✔✗✘✕×√•●"
_WIDEST = 400


class _Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float


def read(data: bytes) -> tuple[str, str | None]:
    """Its text, and what part of it was not read."""
    import pypdfium2

    texts, scans, marked, size = [], [], [], 0
    with contextlib.closing(pypdfium2.PdfDocument(data)) as pdf:
        if pdf.get_formtype() > pypdfium2.raw.FORMTYPE_ACRO_FORM:
            marked.append("1")  # An XFA form keeps its values outside the pages.
        else:
            pdf.init_forms()
        if len(pdf) > limits.PDF_PAGES:
            raise Unreadable(f"over the limit of {limits.PDF_PAGES:,} pages. Split the file.")
        for number, page in enumerate(pdf, start=1):
            characters = page.get_textpage()
            limits.check_length(size := size + characters.count_chars())
            text, drawing = _page(page, characters)
            # A scanned page may carry a line of real text, such as a fax stamp.
            scans += [str(number)] * (len("".join(text.split())) < 90 and drawing.has_picture)
            marked += [str(number)] * drawing.has_unread_marks
            texts.append(text)
            page.close()
    if not size and not "".join(texts).strip():
        raise Unreadable("has no text, and may be a scan. Read it yourself, or run OCR on it.")
    unread = [
        scans and f"has a scan or picture on page {', '.join(scans[:20])}. Read it yourself, or run OCR on it.",
        marked and f"has comments or marks that cannot be read on page {', '.join(marked[:20])}. Read it yourself.",
    ]
    return marks.finished("\n".join(filter(None, texts))), unread[0] or unread[1] or None


def _page(page: Any, characters: Any) -> tuple[str, "Drawing"]:
    import pypdfium2

    from chartcite.data.readers.formats.pdf_drawing import Drawing

    sample = range(0, characters.count_chars(), 10)
    turns = Counter(round(math.degrees(pypdfium2.raw.FPDFText_GetCharAngle(characters, at)) / 90) % 4 for at in sample)
    upright = pypdfium2.PdfMatrix().rotate(90 * max(turns, key=turns.__getitem__, default=0), ccw=True)
    drawing = Drawing(page, upright)
    slanted: list[str] = []
    glyphs = list(_glyphs(page, characters, upright, drawing, slanted))
    size = statistics.median([glyph.size for glyph in glyphs] or [10])
    values = list(drawing.values)
    for area, is_marked in drawing.drawn_boxes:
        inside = [
            glyph for glyph in glyphs if area.holds((glyph.left + glyph.right) / 2, glyph.baseline + glyph.size / 3)
        ]
        if all(glyph.text in f"{_TICKS} " for glyph in inside):
            glyphs = [glyph for glyph in glyphs if glyph not in inside] if inside else glyphs
            values.append((area, boxes.box(is_marked or any(glyph.text != " " for glyph in inside))))
    columns = list(_columns(glyphs))
    for area, value in values:
        baseline = max(area.middle[1] - size / 3, area.top - 1.5 * size)
        right = min(area.right, area.left + size * len(value))
        nearest = min(columns, key=lambda column: _distance(column, area.left, baseline)) if columns[1:] else columns[0]
        nearest += [_Glyph(f" {value} ", area.left, right, baseline, size)] if value else []
    return "\n".join(filter(None, [*map(_laid_out, columns), "".join(slanted).strip()])), drawing


def _distance(glyphs: list[_Glyph], x: float, y: float) -> float:
    return min(abs(glyph.left - x) + 5 * abs(glyph.baseline - y) for glyph in glyphs)


def _glyphs(page: Any, characters: Any, upright: Any, drawing: "Drawing", slanted: list[str]) -> Iterator[_Glyph]:
    """The characters in the order of drawing. Those at another angle go to `slanted`."""
    from pypdfium2 import PdfMatrix, raw

    from chartcite.data.readers.formats.pdf_drawing import Area, colour_of

    paper, address = Area(*upright.on_rect(*page.get_bbox())), 0
    x, y, edges, name = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF(), ctypes.create_string_buffer(200)
    handle, (a, b, c, d, _, _) = characters.raw, upright.get()
    for at in range(characters.count_chars()):
        item = raw.FPDFText_GetTextObject(handle, at)
        if not item or raw.FPDFText_IsGenerated(handle, at):
            continue
        if address != (address := ctypes.addressof(item.contents)):
            raw.FPDFText_GetMatrix(handle, at, matrix := raw.FS_MATRIX())
            turned = PdfMatrix.from_raw(matrix).multiply(upright)
            size = abs(raw.FPDFText_GetFontSize(handle, at)) * math.hypot(turned.c, turned.d)
            name.value = b""
            raw.FPDFText_GetFontInfo(handle, at, name, len(name), None)
            mode, (*fill, opacity) = raw.FPDFTextObj_GetTextRenderMode(item), colour_of(item)
            colour = None if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE else tuple(fill) if opacity or mode else None
        text = _character(raw.FPDFText_GetUnicode(handle, at), name.value)
        raw.FPDFText_GetCharOrigin(handle, at, x, y)
        raw.FPDFText_GetLooseCharBox(handle, at, edges)
        left, baseline = a * x.value + c * y.value, b * x.value + d * y.value
        right = max(a * edges.left + c * edges.bottom, a * edges.right + c * edges.top)
        if size < 1.5 or (not paper.holds(right, baseline) and not paper.holds(left, baseline)):
            continue
        is_hidden = drawing.hides((left + right) / 2, baseline, size, drawing.order.get(address, 0), colour)
        if abs(turned.b) > turned.a / 10:
            slanted += [] if is_hidden else [text]
        elif not is_hidden or text != " ":
            yield _Glyph(marks.CUT if is_hidden else text, left, right, baseline, size)


@lru_cache(maxsize=5_000)
def _character(code: int, font: bytes) -> str:
    text = "-" if code in (2, 0xFFFE) else " " if code in (9, 10, 13) else chr(code) if code > 31 else fonts.UNKNOWN
    # Most files give a symbol's own character, and only a few can still stand for another.
    is_coded = text.isascii() or text in "£³þý¨ü" or code > 0xE000
    return marks.visible(text, font.decode("latin-1") if is_coded else "")


def _columns(glyphs: list[_Glyph]) -> Iterator[list[_Glyph]]:
    """Columns of running text are read one after the other. Each shows as a long jump up between long lines."""
    starts = [0, *(at for at, (a, b) in enumerate(pairwise(glyphs), start=1) if abs(a.baseline - b.baseline) > a.size)]
    lengths = [end - begin for begin, end in pairwise([*starts, len(glyphs)])]
    start = 0
    for number, at in enumerate(starts[1:], start=1):
        before, after = glyphs[at - 1], glyphs[at]
        is_jump = number > 3 and after.baseline - before.baseline > 3 * before.size and after.left > before.right
        if is_jump and min(statistics.median(lengths[number - 4 : number]), max(lengths[number : number + 3])) >= 28:
            yield glyphs[start:at]
            start = at
    yield glyphs[start:]


def _laid_out(glyphs: list[_Glyph]) -> str:
    lines: list[list[_Glyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: -glyph.baseline):
        if not lines or lines[-1][0].baseline - glyph.baseline > 0.6 * max(glyph.size, lines[-1][0].size):
            lines.append([])
        lines[-1].append(glyph)
    rows = [(line[len(line) // 2], cells) for line in lines if (cells := list(_cells(line)))]
    if not rows:
        return ""
    # With the narrowest character as the unit, no cell pushes the next from its column.
    widths = [
        (cell.right - cell.left) / len(cell.text) for _, cells in rows for cell in cells[:-1] if len(cell.text) > 3
    ]
    unit, margin = max(min(widths, default=5), 2), min(cells[0].left for _, cells in rows)
    steps = [above.baseline - below.baseline for (above, _), (below, _) in pairwise(rows)]
    usual = sorted(steps)[len(steps) // 3] if steps else 0
    size = statistics.median(glyph.size for glyph in glyphs)
    places = {}
    start = -math.inf
    for left in sorted({cell.left for _, cells in rows for cell in cells}):
        start = left if left - start > size * 0.45 else start  # Padding may differ between the cells of one column.
        places[left] = min(round((start - margin) / unit), _WIDEST)
    texts: list[str] = []
    heading_size = 0.0  # That of the line above, if it is a heading.
    for step, (middle, cells) in zip([0, *steps], rows, strict=True):
        text = ""
        for cell in cells:
            text = (text and f"{text}  ").ljust(places[cell.left]) + cell.text
        is_heading = len(cells) == 1 and middle.size > 1.15 * size and len(cells[0].text) < 60
        is_apart = step > max(1.5 * usual, 1.9 * middle.size) and not (heading_size or cells[0].text[0] in "•●▪-")
        texts += [""] * (is_apart or (is_heading and not heading_size))
        if is_heading and abs(middle.size - heading_size) < 0.1:  # A heading that wraps.
            texts[-1] = texts[-1].removesuffix(":")
        texts.append(marks.as_heading(cells[0].text) if is_heading else text)
        heading_size = middle.size if is_heading else 0
    return marks.with_footnotes("\n".join(texts))


def _cells(line: list[_Glyph]) -> Iterator[_Glyph]:
    """A line's runs of words, which wide gaps set apart."""
    main = max(line, key=lambda glyph: (glyph.text.isalnum(), round(glyph.size), -glyph.baseline))
    runs: list[list[_Glyph]] = []
    is_spaced = False
    for glyph in sorted(line, key=lambda glyph: glyph.left):
        if not glyph.text.strip():
            is_spaced = bool(glyph.text) or is_spaced
            continue
        last = runs[-1][-1] if runs else None
        gap = glyph.left - last.right if last else math.inf
        follows_bullet = last and len(runs[-1]) == 1 and not last.text.isalnum()
        fills_label = last and last.text == ":" and len(glyph.text) > 1
        if gap > 0.9 * min(main.size, 14) and not (follows_bullet or fills_label):
            runs.append([glyph])
        else:
            runs[-1].append(glyph._replace(text=" " + glyph.text) if is_spaced or gap > glyph.size / 6 else glyph)
        is_spaced = False
    for run in runs:
        parts = groupby(
            run, lambda glyph: glyph.size < 0.9 * main.size and glyph.baseline > main.baseline + main.size / 6
        )
        texts = ((is_raised, "".join(glyph.text for glyph in part)) for is_raised, part in parts)
        text = "".join(marks.raised(text) if is_raised else text for is_raised, text in texts)
        if text := " ".join(text.replace(marks.CUT, "").split()):
            yield run[0]._replace(text=text, right=run[-1].right)
