import stat
import tracemalloc
from dataclasses import replace

import pytest
from finished import NOTE, STAMP, answered, save, unanswered, urgent

from chartcite.data.outputs import Batch, claim_outputs
from chartcite.data.results import result_of
from chartcite.errors import ChartciteError

NAMES = ["out.jsonl", "out.csv", "out.xlsx", "out.ndjson", "out.fhir.json", "out.html"]
CASES = [answered(), urgent(), answered(), unanswered("m4", "error", error="No note.")]


def stop_after(count, *paths, overwrite=False):
    with (
        pytest.raises(KeyboardInterrupt),
        claim_outputs(paths) as claimed,
        Batch(claimed, CASES, STAMP, overwrite) as batch,
    ):
        for case in batch.pending[:count]:
            batch.add(result_of(case, STAMP))
        raise KeyboardInterrupt


@pytest.fixture(params=NAMES)
def out(request, tmp_path):
    return tmp_path / request.param


def test_a_stopped_batch_goes_on_and_leaves_only_an_owner_only_output(out):
    stop_after(3, out)
    assert {stat.S_IMODE(path.stat().st_mode) for path in out.parent.iterdir()} == {0o600}
    batch = save(CASES, out)
    assert (batch.resumed, batch.tally.statuses.total()) == (3, 4)
    assert [(path, stat.S_IMODE(path.stat().st_mode)) for path in out.parent.iterdir()] == [(out, 0o600)]


def test_a_finished_batch_is_counted_again_but_not_redone_or_rewritten(out):
    save(CASES, out)
    before = out.stat()
    batch = save(CASES, out)
    assert (batch.pending, batch.tally.urgent, batch.tally.statuses) == ([], 1, {"answered": 3, "error": 1})
    assert (out.stat().st_ino, out.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert list(out.parent.iterdir()) == [out]


@pytest.mark.parametrize(
    ("cases", "stamp"),
    [
        (CASES, STAMP | {"digest": "d2"}),
        (CASES[:3], STAMP),
        ([*CASES, answered("m5")], STAMP),
        ([*CASES[:3], replace(CASES[3], notes=(replace(NOTE, text="Changed."),))], STAMP),
        ([replace(case, audience="clinician") for case in CASES], STAMP),
    ],
    ids=["pipeline", "fewer", "more", "note", "audience"],
)
def test_the_output_of_another_batch_is_replaced_only_on_request(out, cases, stamp):
    save(CASES, out)
    content = out.read_bytes()
    with pytest.raises(ChartciteError, match="--overwrite"):
        save(cases, out, stamp=stamp)
    assert (out.read_bytes(), list(out.parent.iterdir())) == (content, [out])
    assert save(cases, out, stamp=stamp, overwrite=True).resumed == 0
    assert save(cases, out, stamp=stamp).pending == []


@pytest.mark.parametrize("content", [b"my notes", b'{"id": "m1"}\n', b"\xff\xfe\x00", b"a,b\n1,2\n"])
def test_a_file_that_is_not_ours_is_kept(out, content):
    out.write_bytes(content)
    with pytest.raises(ChartciteError, match="--overwrite"):
        save(CASES, out)
    assert out.read_bytes() == content


def test_an_empty_file_is_taken_and_made_owner_only(out):
    out.touch(0o644)
    save(CASES, out)
    assert (out.stat().st_size > 0, stat.S_IMODE(out.stat().st_mode)) == (True, 0o600)


def test_the_unfinished_work_of_another_batch_is_kept(out):
    stop_after(2, out)
    with pytest.raises(ChartciteError, match="--overwrite"):
        save([answered("other")], out)
    assert save(CASES, out).resumed == 2


def test_overwrite_redoes_a_finished_batch_and_resumes_a_stopped_one(out):
    save(CASES, out)
    stop_after(2, out, overwrite=True)
    assert save(CASES, out, overwrite=True).resumed == 2
    assert save(CASES, out, overwrite=True).resumed == 0


def test_overwrite_keeps_the_old_file_until_there_is_a_new_result(out):
    out.write_text("old")
    stop_after(0, out, overwrite=True)
    assert out.read_text() == "old"


def test_a_journal_cut_anywhere_ends_as_if_it_had_never_been(tmp_path):
    out = tmp_path / "out.jsonl"
    save(CASES, out)
    whole = out.read_bytes()
    line = whole.index(b"\n")
    for size in [*range(0, len(whole), 211), 1, 20, line, line + 1, line + 2, len(whole) - 1]:
        out.write_bytes(whole[:size] + b"\0" * (size % 2))
        assert save(CASES, out).resumed == whole[:size].count(b"\n")
        assert out.read_bytes() == whole


def test_a_journal_with_a_line_taken_out_is_not_trusted(tmp_path):
    out = tmp_path / "out.jsonl"
    save(CASES, out)
    out.write_bytes(out.read_bytes().partition(b"\n")[2])
    with pytest.raises(ChartciteError, match="has been changed"):
        save(CASES, out)


def test_formats_can_be_added_later_in_any_order_without_answering_again(tmp_path):
    save(CASES, tmp_path / "out.jsonl")
    assert save(CASES, *(tmp_path / name for name in reversed(NAMES)), tmp_path / "out.csv").pending == []
    assert save(CASES, tmp_path / "out.jsonl", tmp_path / "a.jsonl", tmp_path / "z.jsonl").pending == []
    assert (tmp_path / "a.jsonl").read_bytes() == (tmp_path / "out.jsonl").read_bytes()
    assert {path.name for path in tmp_path.iterdir()} == {*NAMES, "a.jsonl", "z.jsonl"}


def test_an_output_among_the_notes_is_refused(tmp_path):
    with (
        pytest.raises(ChartciteError, match="would be read as a note"),
        claim_outputs([tmp_path / "a.html"], [tmp_path]),
    ):
        pass


def test_results_are_not_held_in_memory(tmp_path):
    def peak(count):
        cases = [answered(f"m{at}", answer="Long words. " * 1_000) for at in range(count)]
        tracemalloc.start()
        save(cases, *(tmp_path / f"{count}{name}" for name in NAMES))
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)  # Imports the writers.
    assert peak(150) - peak(30) < 120 * 12_000 / 4
