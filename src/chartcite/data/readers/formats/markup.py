"""HTML and C-CDA narrative, as a browser shows them."""

import re
from typing import Any

from chartcite.data.readers import limits
from chartcite.data.readers.formats import boxes, marks
from chartcite.data.readers.limits import Unreadable
from chartcite.data.readers.text_layout import Cell, count, table

_BLOCKS = frozenset(
    "p div dl blockquote section article header footer main aside form fieldset address details figure "  # noqa: SIM905
    "body center pre tr paragraph title text".split()
)
_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6", "caption", "legend", "summary"))
_LISTS = frozenset(("ul", "ol", "list"))
_UNSEEN = frozenset(("head", "script", "style", "template", "del", "s", "strike", "datalist", "button", "noscript"))
_UNSEEN_STYLE = re.compile(
    r"line-through|display:none|visibility:(?:hidden|collapse)|mso-hide:all|(?<![\w-])(?:font-size|opacity):0(?![.\d])"
)
_OTHER_DECLARATION = re.compile(  # Each is copied to every element that it styles.
    r"(?<=[{;])\s*+(?!(?:text-decoration|display|visibility|mso-hide|opacity|font|white-space|vertical-align"
    r"|color|background)[^;{}]{0,200}[;}])[\w-]++\s*:[^;{}]*+(?=[;}])",
    re.IGNORECASE,
)
_FOOTNOTE_LINK = re.compile(r"#(?:_ftn|_edn|ftnt|sd(?:foot|end)note)")
_WHITE = re.compile(r"(?:^|;)color:(?:white|#fff(?:fff)?|transparent)(?:$|[;!])")
_UNSEEN_NAME = re.compile(r"x?(?:del(?:eted?)?|strike(?:-?(?:through|out))?|line-?through|hidden|d-none)", re.I)
_BOX_PICTURE = re.compile(r"(?<![a-z])(?:(un|not[ _-])?(?:checked|ticked)|fa-(?:check-square|square-check|(square)))\b")


def html_text(markup: str) -> str:
    root = _parsed(markup)
    sheets = [] if root is None else [sheet.text or "" for sheet in root.iter("style") if sheet.get("media") != "print"]
    if sheets:
        import css_inline

        rules = _OTHER_DECLARATION.sub("", re.sub("<!--|-->", "", "\n".join(sheets)))
        whole = markup.encode(errors="replace").decode()
        root = _parsed(
            css_inline.inline(whole, extra_css=rules, style_tags="remove", link_tags="remove", media_type="screen")
        )
    return "" if root is None else Markup(root).text(root)


def _parsed(markup: str) -> Any:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", no_network=True)
    root = etree.fromstring(markup.encode(errors="replace"), parser) if markup.strip() else None
    if parser.error_log.filter_from_fatals():  # The parser would return only what came before.
        raise Unreadable("is nested over 256 levels deep, or has over 10 MB in one element. Save it as text.")
    return root


class Markup:
    """Reads the elements of one lxml document. What is struck out or hidden is left out."""

    def __init__(self, root: Any) -> None:
        self._footnotes = {note.get("ID"): note for note in root.iter("{*}footnote")}
        self._controls = {control.get("id"): control for control in root.iter("input", "select", "textarea")}
        self._labelled = {self._control(label) for label in root.iter("label") if not _unseen(label)}
        self._repeated = 0

    def text(self, element: Any) -> str:
        return marks.finished(self._inner(element, "", False))

    def _inner(self, element: Any, font: str, verbatim: bool) -> str:
        def spaced(text: str | None) -> str:
            text = marks.visible(text or "", font)
            return text if verbatim else re.sub(r"[ \t\r\n\f]+", marks.SPACE, text)

        parts = [spaced(element.text)]
        for child in element:
            text = "" if _unseen(child) else self._outer(child, font, verbatim)
            # C-CDA puts separate values side by side, and leaves their spacing to a style sheet.
            is_next_value = _tag(child) == "content" and not parts[-1] and len(parts) > 1 and text[:1].isalnum()
            parts += [marks.SPACE * is_next_value + text, spaced(child.tail)]
        return "".join(parts)

    def _styled(self, element: Any, font: str, verbatim: bool) -> tuple[str, bool]:
        style = _style(element)
        family = re.findall(r"(?<![\w-])font(?:-family:|:[^;,]*\d(?:p[xt]|r?em|%))([^;!]+)", style)
        is_verbatim = verbatim or _tag(element) in ("pre", "textarea") or "white-space:pre" in style
        return family[-1] if family else element.get("face") or font, is_verbatim

    def _outer(self, element: Any, font: str, verbatim: bool) -> str:
        tag, style, (font, verbatim) = _tag(element), _style(element), self._styled(element, font, verbatim)
        if tag == "table":
            return self._table(element, font)
        if tag in ("input", "select"):
            is_drawn_at_label = element in self._labelled and _type(element) in ("checkbox", "radio")
            return "" if is_drawn_at_label else _value(element)
        if tag == "footnoteref" and (note := self._footnotes.get(element.get("IDREF"))) is not None:
            limits.check_length(total := self._repeated + len(text := "".join(note.itertext())))
            self._repeated = total
            return marks.aside(self._inner(note, font, False) if note.find(".//{*}footnoteRef") is None else text)
        text = _drawn_box(element) + self._inner(element, font, verbatim)
        if tag == "label" and (control := self._control(element)) is not None:
            if _type(control) in ("checkbox", "radio"):
                return _value(control) + text
            return text if len(element) or re.search(r"[:?]\W*$", text) else f"{text.rstrip(marks.SPACE)}:{marks.SPACE}"
        if tag in ("li", "item"):
            return marks.item(text)
        if tag in _LISTS:
            goes_on = any(
                other is not None and _tag(other) in _LISTS for other in (element.getnext(), element.getparent())
            )
            return text + (marks.ITEM if goes_on and not (element.tail or "").strip() else marks.PARAGRAPH)
        if tag in _HEADINGS or tag == "dt":
            return marks.heading(text)
        if tag == "sup" or "vertical-align:super" in style or _FOOTNOTE_LINK.match(element.get("href", "")):
            return marks.raised(text)
        if tag == "footnote":
            return marks.aside(text)
        if tag in ("br", "dd"):
            return f"\n{text}" if tag == "br" else marks.paragraph(text)
        if tag == "hr" or (tag == "p" and "\xa0" in text and not text.strip(f"\xa0{marks.SPACE}")):
            return marks.GAP
        if tag in _BLOCKS or "display:block" in style:
            return marks.paragraph(text)
        is_apart = tag == "textarea" or "display:" in style or re.search("flex|grid", _style(element.getparent()))
        return f"{marks.SPACE}{text}{marks.SPACE}" if is_apart else text

    def _control(self, label: Any) -> Any:
        inner = label.iter("input", "select", "textarea")
        return self._controls.get(label.get("for")) if label.get("for") else next(inner, None)

    def _table(self, element: Any, font: str) -> str:
        def cell(item: Any, is_head: bool) -> Cell:
            text = "" if _unseen(item) else self._inner(item, *self._styled(item, font, False))
            return Cell(text, count(item.get("colspan")), count(item.get("rowspan")), is_head or _tag(item) == "th")

        parts = sorted((part for part in element if not _unseen(part)), key=lambda part: _tag(part) == "tfoot")
        children = [
            row for part in parts for row in (part if _tag(part) in ("thead", "tbody", "tfoot", "form") else [part])
        ]
        rows = [
            [cell(item, _tag(row.getparent()) == "thead") for item in row if _tag(item) in ("td", "th")]
            for row in children
            if _tag(row) == "tr" and not _unseen(row)
        ]
        others = [self._outer(child, font, False) for child in children if _tag(child) != "tr" and not _unseen(child)]
        return "".join([*others, table(rows)])


def _tag(element: Any) -> str:
    return element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else ""


def _type(element: Any) -> str:
    return str(element.get("type", "")).lower()


def _style(element: Any) -> str:
    return "".join(element.get("style", "").lower().split())


def _unseen(element: Any) -> bool:
    """Some names are styled in a sheet that the file only links to."""
    if not _tag(element) or _tag(element) in _UNSEEN or element.get("revised") == "delete":
        return True
    if (
        _WHITE.search(_style(element))
        and not len(element)
        and not any(map(_may_be_shaded, [element, *element.iterancestors()]))
    ):
        return True
    names = f"{element.get('styleCode', '')} {element.get('class', '')}".split()
    style = _style(element).replace("font-size:0", "") if len(element) else _style(element)  # Children set their own.
    return "hidden" in element.attrib or bool(_UNSEEN_STYLE.search(style)) or any(map(_UNSEEN_NAME.fullmatch, names))


def _may_be_shaded(element: Any) -> bool:
    return "background" in _style(element) or bool({"bgcolor", "background", "class"} & set(element.attrib))


def _value(control: Any) -> str:
    kind, is_checked = _type(control), "checked" in control.attrib
    if kind in ("checkbox", "radio"):
        return (boxes.box if kind == "checkbox" else boxes.radio)(is_checked)
    if _tag(control) == "select":
        chosen = ["".join(option.itertext()) for option in control.iter("option") if "selected" in option.attrib]
        value = ", ".join(chosen if "multiple" in control.attrib else chosen[-1:]) or "(none chosen)"
    else:
        value = "" if kind in ("hidden", "password", "submit", "button", "reset") else control.get("value", "")
    return marks.SPACE.join(["", *marks.visible(value).split(), ""])


def _drawn_box(element: Any) -> str:
    """A box that is a picture, an icon or a styled element."""
    if element.get("aria-checked") in ("true", "false"):
        return boxes.box(element.get("aria-checked") == "true")
    names = (
        " ".join(element.get(name, "")[-200:] for name in ("alt", "src", "class"))
        if _tag(element) in ("img", "i")
        else ""
    )
    return boxes.box(not (found[1] or found[2])) if (found := _BOX_PICTURE.search(names.lower())) else ""
