"""DOCX, as Word shows it with its tracked changes accepted."""

import io
import zipfile
from dataclasses import dataclass
from typing import Any

from chartcite.data.readers import limits
from chartcite.data.readers.formats import boxes, marks, word_fields
from chartcite.data.readers.text_layout import Cell, count, table

_UNSEEN = frozenset(("del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "tcPr", "sectPr", "rt"))
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNREAD = {"altChunk": "an embedded document", "object": "an embedded object", "commentReference": "comments"}
_FIELD_DEPTH = 20  # Word's own limit.
_Format = dict[str, str]


def read(data: bytes) -> tuple[str, str | None]:
    """Its text, and what part of it was not read."""
    pictures = r"word/media/.*\.(?:png|jpe?g|gif|[ew]mf|tiff?)"
    limits.check_archive(io.BytesIO(data), limits.DOCX_XML_BYTES, ignoring=pictures)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        main = next(link for link in _part(archive, "_rels/.rels") if link.get("Type").endswith("/officeDocument"))
        reader = _Reader(archive)
        text = marks.finished(reader.inner(_part(archive, main.get("Target").lstrip("/")).find("{*}body"), {}))
    unread = " and ".join(sorted(reader.unread))
    return text, f"has {unread}, which cannot be read. Read it yourself." if unread else None


def _part(archive: zipfile.ZipFile, name: str) -> Any:
    from lxml import etree

    data = archive.read(name) if name in archive.namelist() else b"<none/>"
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True))


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _find(element: Any, path: str) -> Any:
    return None if element is None else element.find("/".join(f"{{*}}{name}" for name in path.split("/")))


def _get(element: Any, path: str = "", attribute: str = "val") -> str | None:
    """An attribute in any namespace. An element that lacks it gives ""."""
    found = _find(element, path) if path else element
    if found is None:
        return None
    return next((value for name, value in found.items() if name.rpartition("}")[2] == attribute), "")


def _is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off")


def _own_format(element: Any) -> _Format:
    """The properties that matter here, as a run, a paragraph or a style sets them."""
    found = {}
    for group in element.iterchildren("{*}rPr", "{*}pPr"):
        for item in group.iterchildren("{*}strike", "{*}dstrike", "{*}vanish", "{*}vertAlign", "{*}outlineLvl"):
            found[_name(item)] = _get(item)
        found |= {name: _get(group, f"numPr/{name}") for name in ("numId", "ilvl") if _name(group) == "pPr"}
        found["font"] = _get(group, "rFonts", "ascii") or _get(group, "rFonts", "hAnsi") or found.get("font")
    return {name: value for name, value in found.items() if value is not None}


@dataclass
class _Field:
    instruction: str = ""
    shows_result: bool = False
    is_given: bool = False
    """True if what it shows came from its settings."""


class _Reader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.unread: set[str] = set()
        self._styles = {_get(item, "", "styleId"): item for item in _part(archive, "word/styles.xml").iter("{*}style")}
        self._formats: dict[str | None, _Format] = {None: {}}
        self._numbering = _part(archive, "word/numbering.xml")
        self._bullets: dict[tuple[str, int], str] = {}
        self._notes = {
            (f"{kind}Reference", _get(note, "", "id")): note
            for kind in ("footnote", "endnote")
            for note in _part(archive, f"word/{kind}s.xml")
        }
        self._fields: list[_Field] = []
        self._carried = ""  # The text of a paragraph whose end was deleted.
        self._in_list = False

    def inner(self, element: Any, format: _Format) -> str:
        return "".join(self._outer(child, format) for child in element)

    def _outer(self, element: Any, format: _Format) -> str:
        name = _name(element)
        if name in _UNSEEN:
            return marks.CUT * (name in ("del", "moveFrom"))
        if name in _UNREAD:
            self.unread.add(_UNREAD[name])
        if name == "control":  # Its state is in a binary part, and its label must not read as an instruction.
            return boxes.box(False)
        if name == "p":
            return self._paragraph(element)
        if name == "tbl":
            return self._table(element)
        if name == "r":
            format = format | self._style(_get(element, "rPr/rStyle")) | _own_format(element)
            text = self.inner(element, format)
            if any(_is_on(format.get(switch)) for switch in ("strike", "dstrike", "vanish")):
                return marks.CUT
            is_raised = format.get("vertAlign") == "superscript" and text and not text.startswith(marks.SPACE)
            return marks.raised(text) if is_raised else text
        if name == "sdt" and _find(element, "sdtPr/checkbox") is not None:
            box = boxes.box(_is_on(_get(element, "sdtPr/checkbox/checked")))
            return self.inner(element, format) if _find(element, "sdtContent/r") is None else box
        if name == "sdt" and _is_on(_get(element, "sdtPr/showingPlcHdr")):
            return ""
        if name == "fldSimple":
            return word_fields.symbol(_get(element, "", "instr") or "") or self.inner(element, format)
        if name == "fldChar":
            return self._field(element)
        return self._characters(element, name, format)

    def _characters(self, element: Any, name: str, format: _Format) -> str:
        if name == "instrText" and self._fields:
            self._fields[-1].instruction += element.text or ""
        if any(field.is_given or not field.shows_result for field in self._fields[-_FIELD_DEPTH:]) and not len(element):
            return ""
        if name == "t":
            return marks.visible(element.text or "", format.get("font", ""))
        if name == "sym":
            return marks.visible(chr(int(_get(element, "", "char") or "20", 16)), _get(element, "", "font") or "")
        if name in ("footnoteReference", "endnoteReference"):
            return marks.aside(self.inner(self._notes.pop((name, _get(element, "", "id")), ()), {}))
        return _CHARACTERS.get(name) or self.inner(element, format)

    def _field(self, element: Any) -> str:
        step = _get(element, "", "fldCharType")
        if step == "begin":
            shown = _form_value(_find(element, "ffData"))
            self._fields.append(_Field(is_given=bool(shown)))
            return shown
        if not self._fields:
            return ""
        field = self._fields.pop() if step == "end" else self._fields[-1]
        symbol = None if field.is_given else word_fields.symbol(field.instruction)
        field.shows_result, field.is_given = True, field.is_given or bool(symbol)
        return symbol or ""

    def _style(self, name: str | None) -> _Format:
        if name not in self._formats:
            self._formats[name] = {}  # Styles may be based on each other in a ring.
            if (style := self._styles.get(name)) is not None:
                self._formats[name] = self._style(_get(style, "basedOn")) | _own_format(style)
        return self._formats[name]

    def _paragraph(self, element: Any) -> str:
        style = _get(element, "pPr/pStyle")
        format = self._style(style) | _own_format(element)
        text, self._carried = self._carried + self.inner(element, format), ""
        following = element.getnext()
        if _find(element, "pPr/rPr/del") is not None and following is not None and _name(following) == "p":
            self._carried = text
            return ""
        level, was_in_list, self._in_list = count(format.get("ilvl"), 0), self._in_list, False
        if format.get("outlineLvl", "9") != "9":
            return marks.heading(text)
        is_indented = style == "ListParagraph" or count(_get(element, "pPr/ind", "left"), 0)
        if format.get("numId", "0") != "0" or (was_in_list and is_indented):
            self._in_list = True
            return marks.item(text, level, self._bullet(format["numId"], level) if "numId" in format else " ")
        return marks.paragraph(text) if text.strip() else marks.GAP

    def _bullet(self, number: str, level: int) -> str:
        """A list's bullet may be a box."""
        if (number, level) not in self._bullets:
            kind = next(
                (_get(item, "abstractNumId") for item in self._numbering if _get(item, "", "numId") == number), ""
            )
            levels = (
                item
                for item in self._numbering.iterfind("{*}abstractNum/{*}lvl")
                if (_get(item.getparent(), "", "abstractNumId"), _get(item, "", "ilvl")) == (kind, str(level))
            )
            shown = (marks.visible(_get(item, "lvlText") or "", _own_format(item).get("font", "")) for item in levels)
            self._bullets[number, level] = boxes.bullet(next(shown, ""))
        return self._bullets[number, level]

    def _table(self, element: Any) -> str:
        rows = []
        above: dict[int, str] = {}
        for row in _children(element, "tr"):
            if _find(row, "trPr/del") is not None:
                continue
            at = count(_get(row, "trPr/gridBefore"), 0)
            cells = [Cell("", at)] if at else []
            for cell in _children(row, "tc"):
                if _get(cell, "tcPr/vMerge") not in ("", "continue"):
                    above[at] = self.inner(cell, {})
                width = count(_get(cell, "tcPr/gridSpan"))
                cells.append(Cell(above.get(at, ""), width, is_header=_is_on(_get(row, "trPr/tblHeader"))))
                at += width
            rows.append(cells)
        return table(rows)


def _children(element: Any, name: str) -> list[Any]:
    """Rows and cells may stand inside content controls."""
    wrappers = ("sdt", "sdtContent", "customXml")
    inner = (
        [item] if _name(item) == name else _children(item, name) for item in element if _name(item) in (name, *wrappers)
    )
    return [item for items in inner for item in items]


def _form_value(settings: Any) -> str:
    if (box := _find(settings, "checkBox")) is not None:
        return boxes.box(_is_on(_get(box, "checked" if _find(box, "checked") is not None else "default")))
    if (menu := _find(settings, "ddList")) is not None:
        at = count(_get(menu, "result") or _get(menu, "default"), 0)
        return "".join(marks.visible(_get(entry) or "") for entry in menu.findall("{*}listEntry")[at : at + 1])
    return ""
