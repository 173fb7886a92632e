"""What a PDF page draws besides its text: rules that strike it out, areas that hide it, boxes and form fields."""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from chartcite.data.readers.formats import boxes, marks

WHITE = (255, 255, 255)
_BAND = 20
_SEGMENTS = 5_000
_HARMLESS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_UNDERLINE, raw.FPDF_ANNOT_POPUP)


class Area(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    @property
    def is_box_sized(self) -> bool:
        return 5 < self.width < 17 and abs(self.width - self.height) < self.width / 5

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top


class Shape(NamedTuple):
    area: Area
    order: int = 0
    fill: tuple[int, ...] | None = None
    """Its colour, or () for a picture."""
    is_open: bool = False
    """True for a stroke, such as a tick, that does not come back to its start."""
    is_cover: bool = False
    """True for an opaque rectangle."""


class Drawing:
    """All places are turned by `upright`, so that the page's text runs from left to right."""

    def __init__(self, page: Any, upright: Any) -> None:
        self._upright = upright
        self.order: dict[int, int] = {}
        """When each text object is drawn, by its address."""
        self.values: list[tuple[Area, str]] = []
        self.has_picture = self.has_unread_marks = False
        self._struck: list[Area] = []
        self._bands: dict[int, list[Shape]] = defaultdict(list)
        matrices = [upright]
        shapes: list[Shape] = []
        for order, item in enumerate(page.get_objects()):
            del matrices[item.level + 1 :]
            if item.type == raw.FPDF_PAGEOBJ_TEXT:
                self.order[ctypes.addressof(item.raw.contents)] = order
            elif item.type == raw.FPDF_PAGEOBJ_FORM:
                matrices.append(item.get_matrix().multiply(matrices[-1]))
            elif item.type == raw.FPDF_PAGEOBJ_PATH:
                shapes += _shapes(item, item.get_matrix().multiply(matrices[-1]), order)
            else:
                shapes.append(Shape(Area(*matrices[-1].on_rect(*item.get_bounds())), order, ()))
                self.has_picture |= item.type == raw.FPDF_PAGEOBJ_IMAGE
                self.has_unread_marks |= shapes[-1].area.is_box_sized
        for shape in shapes:
            low, high = (int(max(-9_000, min(edge, 9_000)) // _BAND) for edge in (shape.area.bottom, shape.area.top))
            for band in range(low - 1, high + 1):
                self._bands[band].append(shape)
        for at in range(raw.FPDFPage_GetAnnotCount(page)):
            annotation = raw.FPDFPage_GetAnnot(page, at)
            self._annotation(annotation, page.formenv)
            raw.FPDFPage_CloseAnnot(annotation)
        self.drawn_boxes = list(self._boxes(shapes))

    def hides(self, x: float, baseline: float, size: float, order: int, colour: tuple[int, ...] | None) -> bool:
        """Whether a character is struck out, covered, or of its background's colour. Invisible ones have no colour."""
        y = baseline + size * 0.3
        background: tuple[int, ...] = WHITE
        for shape in self._bands.get(int(baseline // _BAND), ()):
            area = shape.area
            if not area.left <= x <= area.right:
                continue
            if (
                area.height < size / 5
                and area.width > size / 3
                and shape.fill != ()
                and abs(area.middle[1] - y) < size / 6
            ):
                return True
            if area.holds(x, y) and shape.fill is not None and area.height > size / 2:
                if shape.order > order and shape.is_cover:
                    self.has_unread_marks = True  # It may be clipped, and cover less than it seems to.
                    return True
                if shape.order < order or shape.fill == ():  # The text of a scan lies unseen on its picture.
                    is_plain = shape.fill == WHITE or (shape.is_cover and area.height < 4 * size)
                    background = shape.fill if is_plain else ()  # A larger shape may be only a frame.
        is_unseen = background != () and colour in (None, background)
        return is_unseen or any(area.holds(x, y) for area in self._struck)

    def _boxes(self, shapes: list[Shape]) -> Iterator[tuple[Area, bool]]:
        """Small squares and circles, each with whether a mark is drawn inside."""
        taken = [area for area, _ in self.values]
        for frame in sorted(
            (shape for shape in shapes if shape.area.is_box_sized), key=lambda shape: -shape.area.width
        )[:500]:
            area = frame.area
            if frame.fill == () or any(other.holds(*area.middle) for other in taken):
                continue
            inside = [
                shape
                for shape in self._bands.get(int(area.middle[1] // _BAND), ())
                if shape is not frame and area.holds(*shape.area.middle) and 2 < shape.area.height < area.height * 1.3
                if 2 < shape.area.width < area.width * 1.3
            ]
            paper = min((shape.order for shape in [frame, *inside] if shape.fill == WHITE), default=math.inf)
            is_marked = any(
                shape.is_open
                or (
                    shape.fill != WHITE
                    and (shape.area.width < area.width * 0.7 or (shape.fill and shape.order > paper))
                )
                for shape in inside
            )
            if not frame.is_open and (is_marked or inside or frame.fill in (None, WHITE)):
                taken.append(area)
                yield area, is_marked

    def _annotation(self, annotation: Any, form: Any) -> None:
        kind, edges = raw.FPDFAnnot_GetSubtype(annotation), raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(annotation, edges)
        area = Area(*self._upright.on_rect(edges.left, edges.bottom, edges.right, edges.top))
        if kind in _HARMLESS or raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
            return
        if kind in (raw.FPDF_ANNOT_STRIKEOUT, raw.FPDF_ANNOT_REDACT):
            self._struck += list(self._marked_lines(annotation)) or [area]
        elif kind == raw.FPDF_ANNOT_FREETEXT:
            self.values.append((area, _text(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")))
        elif kind == raw.FPDF_ANNOT_WIDGET and form and (value := _field_value(form, annotation)) is not None:
            self.values.append((area, value))
        else:
            self.has_unread_marks = True

    def _marked_lines(self, annotation: Any) -> Iterator[Area]:
        for at in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
            raw.FPDFAnnot_GetAttachmentPoints(annotation, at, corners := raw.FS_QUADPOINTSF())
            yield _around(
                [self._upright.on_point(getattr(corners, f"x{n}"), getattr(corners, f"y{n}")) for n in "1234"]
            )


def colour_of(item: Any) -> tuple[int, ...]:
    """Red, green, blue and opacity."""
    parts = [ctypes.c_uint() for _ in range(4)]
    return tuple(part.value for part in parts) if raw.FPDFPageObj_GetFillColor(item, *parts) else (1, 1, 1, 0)


def _shapes(path: Any, matrix: Any, order: int) -> Iterator[Shape]:
    """One path may draw many separate figures."""
    is_filled, is_stroked, x, y = ctypes.c_int(), ctypes.c_int(), ctypes.c_float(), ctypes.c_float()
    raw.FPDFPath_GetDrawMode(path, is_filled, is_stroked)
    figures: list[list[tuple[float, float]]] = []
    for at in range(min(raw.FPDFPath_CountSegments(path), _SEGMENTS)):
        segment = raw.FPDFPath_GetPathSegment(path, at)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if not figures or raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            figures.append([])
        figures[-1].append(matrix.on_point(x.value, y.value))
    fill = colour_of(path)[:3] if is_filled.value else None
    is_opaque = fill is not None and len(figures) == 1 and not raw.FPDFPageObj_HasTransparency(path)
    for points in figures if fill is not None or is_stroked.value else ():
        is_open = fill is None and points[0] != points[-1] and len(points) < 5
        yield Shape(_around(points), order, fill, is_open, is_opaque and len(points) <= 5)


def _around(points: list[tuple[float, float]]) -> Area:
    xs, ys = zip(*points, strict=True)
    return Area(min(xs), min(ys), max(xs), max(ys))


def _field_value(form: Any, widget: Any) -> str | None:
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    if kind in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON):
        is_on = bool(raw.FPDFAnnot_IsChecked(form, widget))
        return boxes.box(is_on) if kind == raw.FPDF_FORMFIELD_CHECKBOX else boxes.radio(is_on)
    options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
    if chosen := [at for at in options if raw.FPDFAnnot_IsOptionSelected(form, widget, at)]:
        return ", ".join(_text(raw.FPDFAnnot_GetOptionLabel, form, widget, at) for at in chosen)
    return _text(raw.FPDFAnnot_GetFormFieldValue, form, widget) if kind >= 0 else None


def _text(getter: Any, *arguments: Any) -> str:
    buffer = ctypes.create_string_buffer(size := getter(*arguments, None, 0))
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return marks.one_line(marks.visible(buffer.raw[:-2].decode("utf-16-le", "replace")).replace("\r", "\n"))
