"""RTF, as a word processor shows it with its tracked changes accepted."""

import codecs
import contextlib
import re
from dataclasses import dataclass, field, replace

from chartcite.data.readers.formats import boxes, marks, word_fields
from chartcite.data.readers.limits import Unreadable
from chartcite.data.readers.text_layout import Cell, table

_TOKEN = re.compile(
    r"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|[\r\n]+|([^\\{}\r\n]+)", re.DOTALL
)
_SKIPPED = frozenset(
    "colortbl stylesheet info pict object header headerl headerr headerf footer footerl footerr footerf "  # noqa: SIM905
    "nonshppict shprslt sp nonesttables xe tc txe pn template listtable revtbl".split()
)
_COLLECTED = frozenset(("fonttbl", "fldinst", "fldrslt", "footnote", "listtext", "pntext", "ffl", "shptxt"))
_OPTIONAL = _COLLECTED | {"formfield", "shpinst", "nesttableprops", "do"}
"""What is read of the groups that a file marks with `\\*` as safe to ignore."""
_SWITCHES = {
    "strike": "struck",
    "striked": "struck",
    "v": "hidden",
    "deleted": "deleted",
    "super": "raised",
    "up": "raised",
}
_CHARACTERS = {
    **{"line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "emspace": " ", "enspace": " "},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "nestcell": "; ", "nestrow": "\n"},
    **{"~": " ", "_": "-", "\\": "\\", "{": "{", "}": "}"},
}
_CHARSETS = {77: "mac_roman", 128: "cp932", 129: "cp949", 134: "cp936", 136: "cp950", 161: "cp1253", 162: "cp1254"}
_CHARSETS |= {163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250"}
_DEPTH = 1_000


@dataclass
class _Story:
    """Running text: the document's, or that of a part such as a footnote."""

    part: str = ""
    blocks: list[str] = field(default_factory=list)
    line: list[str] = field(default_factory=list)
    bullet: str = ""
    paragraphs: list[str] = field(default_factory=list)
    """Those of the open cell."""
    cells: list[str] = field(default_factory=list)
    rows: list[list[tuple[int, str, Cell]]] = field(default_factory=list)
    """Each cell with its right edge and how it is merged."""
    edges: list[tuple[int, str]] = field(default_factory=list)
    merge: str = ""
    is_header: bool = False

    def text(self) -> str:
        self.end_table()
        return "".join([*self.blocks, *self.cells, *self.paragraphs, marks.line("".join(self.line))])

    def end_table(self) -> None:
        edges = sorted({edge for row in self.rows for edge, _, _ in row})
        widest = max(map(len, self.rows), default=0)
        columns = {edge: at for at, edge in enumerate(edges, start=1)} if len(edges) == widest else {}
        above: dict[int, str] = {}
        rows = []
        for row in self.rows:
            cells: list[Cell] = []
            start = 0
            for edge, merge, cell in row:
                end = max(columns.get(edge, 0), start + 1)
                above[start] = above.get(start, "") if merge == "clvmrg" else cell.text
                if merge == "clmrg" and cells:
                    cells[-1] = cells[-1]._replace(columns=cells[-1].columns + end - start)
                else:
                    cells.append(cell._replace(text=above[start], columns=end - start))
                start = end
            rows.append(cells)
        self.blocks += [table(rows)] if rows else []
        self.rows = []


@dataclass
class _Group:
    story: _Story
    part: str = ""
    """What this very group collects its own story for."""
    skipped: bool = False
    font: int | None = None
    switches: frozenset[str] = frozenset()
    fallback: int = 1
    """How many characters follow a Unicode one, for programs that cannot read it."""
    in_table: bool = False
    is_heading: bool = False
    level: int = 0
    form: dict[str, int] = field(default_factory=dict)
    options: list[str] = field(default_factory=list)
    """Like `form`, shared by all the groups of one field."""


def read(data: bytes) -> tuple[str, str | None]:
    """Its text, and what part of it was not read."""
    source = data.decode("latin-1")
    if "{\\rtf" not in source[:20]:
        raise Unreadable("is not RTF. Give it the extension of its format.")
    reader = _Reader()
    text = reader.read(source).encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # RTF splits an emoji.
    return marks.finished(text), reader.unread


class _Reader:
    def __init__(self) -> None:
        self.unread: str | None = None
        self._groups = [_Group(_Story())]
        self._fonts: dict[int | None, tuple[str, str]] = {}  # Its name and encoding.
        self._default_font: int | None = None
        self._encoding = "cp1252"
        self._pending: list[str] = []  # Bytes, since one character may take two.
        self._to_skip = 0

    def read(self, source: str) -> str:
        at, is_optional = source.index("{"), False
        while token := _TOKEN.match(source, at):
            word, number, code, sign, brace, text = token.groups()
            at = token.end() + (max(int(number or 0), 0) if word == "bin" else 0)
            if code or text:
                typed = text or chr(int(code, 16))
                self._pending.append(typed[self._to_skip :])
                self._to_skip = max(self._to_skip - len(typed), 0)
            elif token.lastindex:
                self._flush()
                if brace == "{":
                    self._open()
                elif brace and self._close():
                    break
                elif word in ("annotation", "object"):
                    self.unread = "has comments or an embedded object, which cannot be read. Read it yourself."
                if word in _SKIPPED or (word and is_optional and word not in _OPTIONAL and not word.startswith("ff")):
                    self._groups[-1].skipped = True
                elif not brace and not self._groups[-1].skipped:
                    self._control(word or sign, int(number) if number else None)
                is_optional = sign == "*"
        else:
            self._flush()
            self.unread = "is cut short. Export it again."
        return self._groups[0].story.text()

    def _open(self) -> None:
        if len(self._groups) > _DEPTH:
            raise Unreadable(f"is nested over {_DEPTH:,} levels deep. Save it as text.")
        self._groups.append(replace(self._groups[-1], part=""))

    def _close(self) -> bool:
        """True at the end of the document."""
        inner, outer = self._groups.pop(), self._groups[-1]
        text = marks.laid_out(inner.story.text()) if inner.part else ""
        if inner.part == "fldinst":
            chosen = inner.form.get("ffres", 25)  # 25 stands for the default.
            chosen = inner.form.get("ffdefres", 0) if chosen == 25 else chosen
            option = "".join(inner.options[chosen : chosen + 1])
            shown = boxes.box(chosen == 1) if "FORMCHECKBOX" in text else word_fields.symbol(text) or option
            if "FORMCHECKBOX" in text and not inner.form:
                self.unread = "has a check box that was saved without its tick. Read the original."
            inner.form["given"] = bool(shown)
            self._write(shown, inner.switches)
        elif inner.part == "ffl":
            inner.options.append(text)
        elif inner.part in ("listtext", "pntext"):
            outer.story.bullet = boxes.bullet(text)
        elif inner.part == "footnote":
            self._write(marks.aside(text), outer.switches - {"raised"})
        elif inner.part == "shptxt":
            outer.story.blocks.append(marks.paragraph(text))
        return len(self._groups) == 1

    def _control(self, word: str, number: int | None) -> None:
        group = self._groups[-1]
        if word in _SWITCHES or word in ("nosupersub", "sub"):
            name = {_SWITCHES.get(word, "raised")}
            group.switches = group.switches | name if number != 0 and word in _SWITCHES else group.switches - name
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word], group.switches)
        elif word == "u" and number is not None:
            self._write(marks.visible(chr(number % 0x10000), self._font()[0]), group.switches)
            self._to_skip = group.fallback
        elif word == "uc":
            group.fallback = max(number or 0, 0)
        elif word == "plain":
            group.switches, group.font = frozenset(), None
        elif word == "f":
            group.font = number
        elif word == "deff":
            self._default_font = number
        elif word == "fcharset":
            self._fonts[group.font] = ("", _CHARSETS.get(number or 0, ""))
        elif word == "ansicpg":
            with contextlib.suppress(LookupError):
                self._encoding = codecs.lookup(f"cp{number}").name
        elif word == "field":
            group.form, group.options = {}, []
        elif word in ("fftype", "ffres", "ffdefres"):
            group.form[word] = number or 0
        elif word == "fldrslt":
            group.skipped = bool(group.form.get("given"))
        elif word in _COLLECTED:
            group.story, group.part, group.in_table = _Story(word), word, False
            group.switches -= {"raised"}
        else:
            self._layout(group, word, number or 0)

    def _layout(self, group: _Group, word: str, number: int) -> None:
        story = group.story
        if word == "pard":
            group.in_table, group.is_heading, group.level = False, False, 0
        elif word == "intbl":
            group.in_table = True
        elif word == "outlinelevel":
            group.is_heading = number < 9
        elif word == "ilvl":
            group.level = number
        elif word == "trowd":
            story.edges, story.is_header = [], False
        elif word == "trhdr":
            story.is_header = True
        elif word in ("clmrg", "clvmrg"):
            story.merge = word
        elif word == "cellx":
            story.edges.append((number, story.merge))
            story.merge = ""
        elif word == "cell":
            story.cells.append("".join([*story.paragraphs, self._paragraph(group)]))
            story.paragraphs = []
        elif word == "row":
            edges = story.edges[: len(story.cells)] + [(0, "")] * len(story.cells)
            story.rows.append(
                [(*edge, Cell(text, is_header=story.is_header)) for edge, text in zip(edges, story.cells, strict=False)]
            )
            story.cells = []
        elif word in ("par", "sect", "\n", "\r") and not group.switches & {"hidden", "deleted"}:
            if group.in_table or story.cells:
                story.paragraphs.append(self._paragraph(group))
            else:
                story.end_table()
                story.blocks += [*story.paragraphs, self._paragraph(group)]
                story.paragraphs = []

    def _paragraph(self, group: _Group) -> str:
        story = group.story
        text, bullet = "".join(story.line), story.bullet
        story.line, story.bullet = [], ""
        if group.is_heading:
            return marks.heading(text)
        if bullet:
            return marks.item(text, group.level, bullet)
        return marks.line(text) if text.strip() else marks.GAP

    def _font(self) -> tuple[str, str]:
        font = self._groups[-1].font
        return self._fonts.get(self._default_font if font is None else font, ("", ""))

    def _flush(self) -> None:
        typed, group, (name, encoding) = "".join(self._pending), self._groups[-1], self._font()
        self._pending, self._to_skip = [], 0
        if not typed or group.skipped:
            return
        if group.story.part == "fonttbl":
            self._fonts[group.font] = (name or typed.strip(" ;"), encoding)
        elif group.story.part == "fldinst":
            group.story.line.append(typed)
        else:
            is_symbols = marks.visible("m", name) != "m"
            text = typed if is_symbols else typed.encode("latin-1").decode(encoding or self._encoding, "replace")
            self._write(marks.visible(text, name), group.switches)

    def _write(self, text: str, switches: frozenset[str]) -> None:
        text = marks.CUT if switches - {"raised"} else marks.raised(text) if switches and text else text
        self._groups[-1].story.line.append(text)
