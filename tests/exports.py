"""Builds small fictional exports for the readers' tests and benchmark."""

import base64
import csv
import io


def write_csv(path, rows, delimiter=","):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def write_xlsx(path, *sheets):
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yyyy"}) as workbook:
        for rows in sheets:
            sheet = workbook.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def docx_bytes(paragraphs, table=()):
    import docx

    document, file = docx.Document(), io.BytesIO()
    for text in paragraphs:
        document.add_paragraph(text)
    if table:
        for row, texts in zip(document.add_table(len(table), len(table[0])).rows, table, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    document.save(file)
    return file.getvalue()


def pdf_bytes(*pages):
    """A page for each text, and a picture for each None."""
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for text in pages:
        lines = "".join(f"({line}) Tj T* " for line in (text or "").splitlines())
        drawing = f"BT /F 9 Tf 12 TL 40 750 Td {lines}ET" if text else "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
        page = f"/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R"
        objects += [f"<</Type/Page/Parent 2 0 R{page}>>", f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream"]
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def ccda(narrative, patient="p1", id="d1", header="", root="1.2.3", family="Reed"):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<ClinicalDocument xmlns="urn:hl7-org:v3">
  <id root="1.9" extension="{id}"/><title>Visit</title><effectiveTime value="202603041030-0800"/>{header}
  <recordTarget><patientRole><id root="{root}" extension="{patient}"/>
    <patient><name><given>Ann</given><family>{family}</family></name><birthTime value="19500102"/></patient>
  </patientRole></recordTarget>
  <component><structuredBody><component><section>
    <title>Plan</title><text>{narrative}</text>
  </section></component></structuredBody></component>
</ClinicalDocument>"""


def attachment(text, content_type="text/plain"):
    return {"contentType": content_type, "data": base64.b64encode(text.encode()).decode()}


def document(id, text="Text.", patient="a", **others):
    content = [{"attachment": attachment(text) if isinstance(text, str) else text}]
    subject = {"reference": f"Patient/{patient}"}
    return {"resourceType": "DocumentReference", "id": id, "subject": subject, "content": content, **others}


def patient(id, *identifiers, **others):
    listed = [{"system": "mrn", "value": value} for value in identifiers]
    return {"resourceType": "Patient", "id": id, "identifier": listed, **others}


def communication(id, text="Why?", patient="a", **others):
    subject = {"reference": f"Patient/{patient}"}
    return {
        "resourceType": "Communication",
        "id": id,
        "subject": subject,
        "payload": [{"contentString": text}],
        **others,
    }


def bundle(*resources):
    return {
        "resourceType": "Bundle",
        "entry": [item if "resource" in item else {"resource": item} for item in resources],
    }
