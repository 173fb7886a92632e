"""A chart's state and a site's glossary, through the CLI with the shipped models."""

import json

LIST = "Current medications:\n- lisinopril 20 mg daily\n- metformin 1000 mg twice daily"
NOTES = [
    ("2026-03-02", "Progress Note", f"{LIST}\n\nPlan: shave biopsy of the mole on her back."),
    ("2026-03-09", "Telephone Encounter", "Dry cough. Stop lisinopril. Cut metformin to 500 mg twice daily."),
    ("2026-03-10", "Pathology", "DIAGNOSIS: Skin of back, shave biopsy: invasive melanoma."),
    ("2026-03-11", "Progress Note", f"{LIST}\n\nKnee pain is better.\nElectronically signed by Ann Lee, MD"),
]


def answered(cli, write_jsonl, messages, notes, *options):
    inbox = write_jsonl("inbox.jsonl", *({"id": at, "patient_id": "p", "message": m} for at, m in enumerate(messages)))
    rows = ({"patient_id": "p", "date": date, "type": kind, "text": text} for date, kind, text in notes)
    run = cli("answer", inbox, "--notes", write_jsonl("notes.jsonl", *rows), *options)
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_an_inbox_is_answered_from_what_is_true_now(cli, write_jsonl):
    messages = ["What dose of metformin should I take?", "Please refill my lisinopril.", "What did my biopsy show?"]
    dose, refill, biopsy = answered(cli, write_jsonl, messages, NOTES)
    assert "500" in dose["answer"]
    assert "1000" not in dose["answer"]
    assert refill["topic"] == "refill"
    assert "stop lisinopril" in refill["answer"].lower()
    assert biopsy["answer"] is None
    assert any(flag.startswith("hold:") for flag in biopsy["flags"])


def test_a_glossary_named_once_reaches_the_ranker_the_timeline_and_the_writer(cli, write_jsonl, tmp_path):
    (site := tmp_path / "site.yaml").write_text("drugs:\n  zorbatin: {meaning: a gout medicine, brands: [Qx]}\n")
    notes = [("2026-03-02", "Visit", "Takes zorbatin nightly. Diet is regular."), ("2026-04-02", "Call", "Qx stopped.")]
    message = ["Should I still take my gout medicine zorbatin?"]
    [plain] = answered(cli, write_jsonl, message, notes)
    [known] = answered(cli, write_jsonl, message, notes, "--set", f"splitter.glossary={site}")
    assert "Qx (a gout medicine)" in known["answer"]
    assert "nightly" not in known["answer"]
    assert known["evidence"][0]["score"] != plain["evidence"][0]["score"]
