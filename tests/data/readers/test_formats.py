"""A document reads as it looks, whatever its format."""

import io
import json
import re
import zipfile

import openpyxl
import pypdfium2
import pytest
from exports import ccda, docx_bytes, pdf_bytes
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from chartcite.data.notes import read_chart
from chartcite.data.readers.documents import read_document
from chartcite.data.readers.options import ReadOptions

PLAN = """\
Call if fever is ≥ 101 F.
Take warfarin 5 mg at night.
Potassium was 5.9 (The sample was hemolyzed) and WBC 5 x10^9/L.
[ ] Stop metformin.
[x] Keep taking metformin.
[ ] Fast overnight.
"""
LISTS = "Diet: Regular\nSmoker? [ ] Yes [x] No\n\nDo NOT:\n- Take ibuprofen\n- Drive\n\nMedicines:\n"
TABLE = """\
STOP taking:
Medication: Aspirin; Dose: 81 mg; When: daily

CONTINUE:
Medication: Prednisone; Dose: 20 mg; When: this week
Medication: Prednisone; Dose: 10 mg; When: next week

Walk every day."""
FONTS = r"{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}{\f2\fcharset2 Wingdings;}{\f3\fcharset204 Times;}}"


def read(content, extension):
    return read_document(content.encode() if isinstance(content, str) else content, extension, ReadOptions())


def opened(path):
    return read(path.read_bytes(), path.suffix)


def rtf(body):
    return rf"{{\rtf1\ansi\deff0{FONTS}{body}}}"


def docx(body):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(docx_bytes([]))) as blank, zipfile.ZipFile(file, "w") as made:
        for name in ("_rels/.rels", "word/document.xml"):
            made.writestr(name, blank.read(name).replace(b"<w:body>", f"<w:body>{body}".encode()))
    return file.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(instruction, result="", settings=""):
    begin, separate, end = (f'<w:r><w:fldChar w:fldCharType="{step}">' for step in ("begin", "separate", "end"))
    close, code = "</w:fldChar></w:r>", f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return f"{begin}<w:ffData>{settings}</w:ffData>{close}{code}{separate}{close}{run(result)}{end}{close}"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((f"symbol.{form}", "Take levothyroxine 50 µg daily.") for form in ("docx", "html")),
        ("symbolfield.rtf", "Take levothyroxine 50 µg daily."),
        (
            "symbol.rtf",
            "Take levothyroxine 50 µg daily.\nCall if your temperature is ≥ 101 F.\nHold metoprolol if pulse ≤ 50.",
        ),
        ("checkbox.docx", "[ ] Stop warfarin five days before the procedure.\n[x] Keep taking warfarin as usual."),
        ("checkbox.html", "[ ] Stop warfarin before the procedure.\n[x] Continue warfarin.\nDiet: Regular"),
        ("strike_nested2.rtf", "Plan: Stop aspirin."),
        ("dstrike.docx", "Warfarin was stopped."),
        ("class_strike.html", "Warfarin was stopped."),
        ("hidden.rtf", "Continue warfarin 5 mg daily."),
        ("strike.pdf", ""),
        ("footnote.xml", "Results:\nTest: Potassium; Value: 5.9 (2 samples were hemolyzed)"),
        ("content_join.xml", "Medications:\n- Lisinopril 10 1 tablet daily\n\nTake 5 mg."),
        (
            "tracked.docx",
            "Plan.\nNext. Stop warfarin now.\nTake warfarin 5 mg daily.\n[ ] Stop metformin before the scan.",
        ),
        ("form.pdf", "Discharge instructions. Warfarin dose: Stop warfarin until Monday"),
        (
            "span_td.html",
            "STOP taking these medications:\nMedication: Aspirin; Dose: 81 mg daily\n\n"
            "CONTINUE these medications:\nMedication: Metoprolol; Dose: 25 mg daily",
        ),
        *(
            (
                f"filled.{form}",
                "[ ] Stop warfarin\n[x] Continue warfarin\nFasting: No\nTake 2.5 mg daily.\nDiet: Regular",
            )
            for form in ("html", "pdf")
        ),
    ],
)
def test_a_sample_reads_as_it_looks(samples, name, text):
    assert opened(samples / name) == (text, None, None)


@pytest.mark.parametrize("form", ["docx", "rtf", "html", "pdf"])
def test_one_handout_reads_alike_in_every_format(samples, form):
    text = opened(samples / f"handout.{form}").text
    assert text.startswith("Plan:\nTake levothyroxine 50 µg ")
    assert PLAN in text
    assert LISTS in text
    assert TABLE in text or form == "pdf"
    assert "twice" not in text or form == "html"  # LibreOffice's HTML keeps a tracked deletion as plain text.


def test_a_pdf_keeps_a_tables_columns_aligned_and_reads_columns_of_prose_in_turn(samples):
    rows = [line for line in opened(samples / "handout.pdf").text.splitlines() if re.search(r"\S {2,}\S", line)]
    assert len(rows) == 4
    assert len({re.search(r"(?<=  )(Dose|\d+ mg)", row).start() for row in rows}) == 1
    text = opened(samples / "web.pdf").text
    assert "Do not take ibuprofen while you take\nthe blood thinner" in text
    assert "Take one tablet. K 5.9 (Hemolyzed sample).\n" in text


@pytest.mark.parametrize("name", ["web.pdf", "printed.pdf"])
def test_boxes_that_a_pdf_only_draws_are_read(samples, name):
    assert "[ ] Stop warfarin\n[x] Continue warfarin\nFasting: [ ] Yes [x] No\n" in opened(samples / name).text


@pytest.mark.parametrize("name", ["filled.docx", "handout.rtf"])
def test_a_box_whose_state_cannot_be_read_is_reported_and_never_ticked(samples, name):
    text, unread, _ = opened(samples / name)
    assert unread
    assert "[ ] Continue warfarin" in text or "[ ] Eat as usual" in text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Stop warfarin <input type=checkbox><br>Walk <input type=checkbox checked>", "[ ] Stop warfarin\n[x] Walk"),
        ("<label for=a>Stop it</label><input id=a type=checkbox hidden>", "[ ] Stop it"),
        ("<p>Diet:<ul><li><input type=radio>NPO<li><input type=radio checked>Soft</ul>", "Diet: Soft"),
        ("Fever? <input type=radio>Yes <input type=radio>No", "Fever? [ ] Yes [ ] No"),
        (
            "Fever: <input type=radio checked>Yes <input type=radio>No Pain: <input type=radio>Yes",
            "Fever: [x] Yes [ ] No Pain: [ ] Yes",
        ),
        ("Diet: <select><option>NPO<option>Soft</select>", "Diet: (none chosen)"),
        ("<label>Dose <input value='5 mg'></label><input type=hidden value=x>", "Dose 5 mg"),
        ("<img src=img/unchecked.gif> Stop it", "[ ] Stop it"),
        ("<font face=Wingdings>o</font> Stop it<br><font face='Wingdings 2'>R</font> Walk", "[ ] Stop it\n[x] Walk"),
        ("<style><!-- p.x b{font:9pt Symbol} --></style><p class=x>5 <b>m</b>g", "5 µg"),
        ("<span style='font-family:Segoe UI Symbol'>5 mg</span><span style='color:#FFF'>No.</span>", "5 mg"),
        ("<table><tr><td>Stop warfarin<td>☐<tr><td>Walk<td>☒</table>", "[ ] Stop warfarin\n[x] Walk"),
        (
            "<table><tr><th>Drug<th>Stop<th>Continue<tr><td>Iron<td>☐<td>☒</table>",
            "Drug: Iron; [ ] Stop; [x] Continue",
        ),
        ("<table><tr><th>Order<th>Dose<tr><td>☐ Iron<td>65 mg</table>", "[ ] Order: Iron; Dose: 65 mg"),
        (
            "<table><tr><th>Drug<th>Dose<tr><td>Iron<td>65 mg<tr><td colspan=2>Take with food<tr><td>Zinc<td>1</table>",
            "Drug: Iron; Dose: 65 mg\nTake with food\nDrug: Zinc; Dose: 1",
        ),
        (
            "<table><tr><td><h3>Do</h3><ul><li>Walk</ul><td><h3>Do not</h3><ul><li>Drive</ul></table>",
            "Do:\n- Walk\n\nDo not:\n- Drive",
        ),
        (
            "<h2>Do not</h2><p>Drive.<p>Lift.<h2>Do</h2><ul><li>Walk</ul><p>Call.",
            "Do not:\nDrive.\nLift.\n\nDo:\n- Walk\n\nCall.",
        ),
        ("<p>Stop:<ul><li><s>Iron</s></ul><p>Take zinc.", "Stop:\n\nTake zinc."),
        ("<ul><li>Stop:<ul><li>Iron</ul><li>Walk</ul>", "- Stop:\n  - Iron\n- Walk"),
        (
            "1<sup>1</sup>/<sub>2</sub> on the 2<sup>nd</sup>, 1.7 m<sup>2</sup>, 5<sup>2</sup> mg",
            "1 1/2 on the 2nd, 1.7 m^2, 5 (note 2) mg",
        ),
        ("<pre>Test   Value\nK      5.9</pre>", "Test   Value\nK      5.9"),
    ],
)
def test_html(markup, text):
    assert read(markup, ".html").text == text


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"Take \strike 10\strike0  5 {\deleted old }mg {\striked1 now}\v no\plain daily.", "Take 5 mg daily."),
        (r"{\f2 \'a8} Stop\par{\f2 \u-3842?} Walk\par", "[ ] Stop\n[x] Walk"),
        (r"{\field{\*\fldinst{FORMCHECKBOX}{\*\formfield{\fftype1\ffres25\ffdefres1}}}{\fldrslt}} Walk", "[x] Walk"),
        (r"{\field{\*\fldinst FORMDROPDOWN{\*\formfield{\ffres1{\*\ffl NPO}{\*\ffl Soft}}}}{\fldrslt}}", "Soft"),
        (r"{\f3\'e4\'e0} caf\'e9 \u-10179?\u-8704?{\pict\bin2 }}}{\*\unknown no}", "да café 😀"),
        (r"K    5.9\tab H\par Na   140\par", "K    5.9\tH\nNa   140"),
    ],
)
def test_rtf(body, text):
    assert read(rtf(body), ".rtf") == (text, None, None)


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (run("5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("g", '<w:strike w:val="0"/>'), "5 µg"),
        (run("5 ") + field(r'SYMBOL 109 \f "Symbol"', "m") + run("g"), "5 µg"),
        (
            field("FORMCHECKBOX", settings='<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>')
            + run("Stop"),
            "[ ] Stop",
        ),
        (field("FORMTEXT", "5 mg"), "5 mg"),
        (f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Take 5 mg')}</w:sdtContent></w:sdt>", ""),
        (f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Do not ')}</w:p><w:p>{run('drive.')}", "Do not drive."),
    ],
)
def test_docx(body, text):
    assert read(docx(f"<w:p>{body}</w:p>"), ".docx") == (text, None, None)


def test_ccda_footnotes_stand_where_they_are_called_and_struck_styles_are_left_out():
    narrative = '5.9<footnoteRef IDREF="f"/><content styleCode="xStrike">Old</content><br/>'
    narrative += '6<footnote ID="f">Spoiled.</footnote>'
    assert read(ccda(narrative), ".xml").text == "Plan:\n5.9 (Spoiled)\n6 (Spoiled)"


@pytest.mark.parametrize(
    "hiding",
    [") Tj 3 Tr (", ") Tj 1 g (", ") Tj ET 0 g 60 740 200 20 re f BT 62 750 Td (", ") Tj 900 0 Td ("],
    ids=["invisible", "white", "blacked out", "off the page"],
)
def test_what_a_pdf_does_not_show_is_left_out(hiding):
    assert read(pdf_bytes(f"Walk{hiding} Stop insulin."), ".pdf").text == "Walk"


def test_a_spreadsheet_reads_as_it_looks(tmp_path):
    workbook = openpyxl.Workbook()
    dose = CellRichText(
        TextBlock(InlineFont(strike=True), "25 "), "50 ", TextBlock(InlineFont(rFont="Symbol"), "m"), "g"
    )
    for row in (["Medication", "Dose"], ["STOP taking"], ["Levothyroxine", dose], ["Iron", None], ["Cream", 0.025]):
        workbook.active.append(row)
    workbook.active["A4"].font, workbook.active["B5"].number_format = Font(strike=True), "0.0%"
    workbook.save(tmp_path / "a.xlsx")
    text = "STOP taking:\nMedication: Levothyroxine; Dose: 50 µg\nMedication: Cream; Dose: 2.5%"
    assert read_chart([tmp_path / "a.xlsx"]).all_notes[0].text == text


def test_a_pasted_symbol_is_read_and_an_unknown_one_is_reported():
    assert read("50 \uf06dg", ".txt") == ("50 µg", None, None)
    assert "symbols" in read("Take <font face=Webdings>x</font> daily", ".html").unread


def test_the_cli_quotes_the_symbol_and_not_the_struck_dose(cli, samples, tmp_path):
    cli(
        "ask",
        "What is my levothyroxine dose?",
        samples / "handout.docx",
        "--pipeline",
        "quote",
        "-o",
        tmp_path / "a.jsonl",
    )
    assert "Take levothyroxine 50 µg daily." in json.loads((tmp_path / "a.jsonl").read_text("utf-8"))["answer"]


@given(st.lists(st.tuples(st.text("abcdef", min_size=1, max_size=5), st.booleans()), max_size=8))
def test_exactly_the_struck_words_are_left_out_in_every_format(words):
    def joined(kept, struck):
        return "".join((struck if is_struck else kept)(f"{word} ") for word, is_struck in words)

    forms = {
        ".html": joined(str, "<s><b>{}</b></s>".format),
        ".rtf": rtf(joined(str, r"{{\strike {{\b {}}}}}".format)),
        ".docx": docx(f"<w:p>{joined(run, lambda word: run(word, '<w:dstrike/>'))}</w:p>"),
    }
    expected = " ".join(word for word, is_struck in words if not is_struck)
    assert {read(content, extension).text for extension, content in forms.items()} == {expected}


PIECES = {
    ".html": "<p>|<li>|<ul>|</ul>|<table>|<tr>|<td>|<th colspan=2>|<td rowspan=2>|</table>|<sup>|</sup>"
    "|<h1>|<br>|<label>|<input type=radio>|<input type=radio checked>|☐|a|1|:| |\ufdd0",
    ".rtf": r"{|}|\par |\cell |\row |\intbl |\trowd |\clmrg\cellx1 |\cellx9 |\super |"
    r"\plain |{\footnote |{\listtext |\f2 |o|1| ",
}


@pytest.mark.parametrize("extension", PIECES)
@given(data=st.data())
def test_any_mix_of_markup_is_read_and_leaves_no_mark(extension, data):
    body = "".join(data.draw(st.lists(st.sampled_from(PIECES[extension].split("|")), max_size=30)))
    assert not re.search("[\ufdd0-\ufdef]", read(rtf(body) if extension == ".rtf" else body, extension).text)


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_page_that_lies_on_its_side_reads_the_same(samples, turn):
    pdf, file = pypdfium2.PdfDocument(samples / "handout.pdf"), io.BytesIO()
    page = pdf[0]
    for item in page.get_objects(max_depth=1):
        item.transform(pypdfium2.PdfMatrix().rotate(turn))
    for set_edges in (page.set_mediabox, page.set_cropbox):
        set_edges(-900, -900, 900, 900)
    page.gen_content()
    pdf.save(file)
    assert PLAN in read(file.getvalue(), ".pdf").text
