import os
import subprocess
import sys


def test_markup_and_control_characters_stay_text_and_offsets_count_every_character(cli, tmp_path, read_jsonl):
    text = "Seen today.\r\n\r\nAspirin was stopped for [bold]bleeding[/nope] \x1b[2J\x9b today.\r\n"
    (tmp_path / "note.txt").write_bytes(text.encode())
    out = tmp_path / "out.jsonl"
    run = cli("ask", "Why was my aspirin stopped?", tmp_path / "note.txt", "--pipeline", "quote", "-o", out)
    assert run.exit_code == 0
    assert "«Aspirin" in run.stdout
    assert "[bold]bleeding[/nope]" in run.stdout
    assert not {"\x1b", "\x9b"} & set(run.stdout)
    [item] = read_jsonl(out)[0]["evidence"]
    assert text[item["start"] : item["end"]] == item["text"]


def test_notes_of_several_patients_are_refused(cli, examples):
    run = cli("ask", "Why?", examples / "notes.jsonl")
    assert run.exit_code == 2
    assert "a second patient" in run.stderr


def test_an_empty_note_is_refused(cli, tmp_path):
    (tmp_path / "note.txt").write_text("\n")
    run = cli("ask", "Why?", tmp_path / "note.txt")
    assert run.exit_code == 2
    assert "empty note" in run.stderr


def test_a_second_try_replaces_a_failed_result(cli, examples, tmp_path, read_jsonl):
    out = tmp_path / "out.jsonl"
    arguments = ("ask", "Why was my aspirin stopped?", examples / "discharge.txt", "--pipeline", "quote", "-o", out)
    cli(*arguments)
    out.write_bytes(out.read_bytes().replace(b'"status": "answered"', b'"status": "error"'))
    assert read_jsonl(out)[0]["status"] == "error"
    cli(*arguments)
    assert [result["status"] for result in read_jsonl(out)] == ["answered"]


def test_an_ascii_locale_loses_no_symbol(tmp_path):
    note = tmp_path / "café.txt"
    note.write_text("Levothyroxine was started at 50 µg daily.", "utf-8")
    command = [sys.executable, "-c", "from chartcite.cli import main; main()", "ask", "Is my levothyroxine 50 µg?"]
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    shown = subprocess.check_output([*command, note, "--pipeline", "quote"], env=ascii_only).decode()
    assert ("50 µg daily" in shown, "café.txt" in shown) == (True, True)
