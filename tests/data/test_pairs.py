import pytest

from chartcite.data.pairs import read_pairs
from chartcite.errors import ChartciteError


def test_one_source_and_several_read_alike(write_jsonl):
    path = write_jsonl("pairs.jsonl", {"source": "A.", "target": "a"}, "", {"Sources": ["A.", "B."], "target": "b"})
    assert [(pair.source, pair.target) for pair in read_pairs(path)] == [("A.", "a"), ("A.\nB.", "b")]


def test_pairs_of_one_source_share_a_note_id_unless_it_is_given(write_jsonl):
    rows = [
        {"source": "A.", "target": "a"},
        {"source": "A.", "target": "b"},
        {"source": "A.", "target": "c", "note_id": 7},
    ]
    first, second, third = read_pairs(write_jsonl("pairs.jsonl", *rows))
    assert first.note_id == second.note_id != third.note_id == "7"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"source": "secret"}, 'line 1: no "target"'),
        ({"target": "secret"}, 'line 1: no usable "source"'),
        ({"source": ["secret", None], "target": "x"}, 'no usable "source"'),
        ({"source": "secret", "sources": ["x"], "target": "x"}, "Keep one"),
        ("{secret", "not valid JSON"),
        ("", "holds no pairs"),
    ],
)
def test_a_bad_line_is_named_without_its_text(write_jsonl, row, cause):
    with pytest.raises(ChartciteError, match=cause) as raised:
        read_pairs(write_jsonl("pairs.jsonl", row))
    assert "secret" not in str(raised.value)
