import pytest

from chartcite.data.labelled_messages import read_labelled_messages
from chartcite.errors import ChartciteError


@pytest.mark.parametrize(
    "content",
    [
        'urgent\tHelp, it "burns"\nno_question\tThanks\n',
        '\ufeffLabel\tMessage\r\n\r\nURGENT\tHelp, it "burns"\r\n\t\r\nNo question\tThanks\t\r\n',
        'label,message\nurgent,"Help, it ""burns"""\n"no_question","Thanks"',
    ],
)
def test_files_as_people_save_them_read_alike(tmp_path, content):
    (tmp_path / "set.tsv").write_bytes(content.encode())
    found = [(message.label, message.text) for message in read_labelled_messages(tmp_path / "set.tsv")]
    assert found == [("urgent", 'Help, it "burns"'), ("no_question", "Thanks")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"urgent\tok\nsecret\tsecret", "line 2"),
        (b"urgent\tok\tsecret", "two columns"),
        (b"", "no messages"),
        (b"\xff", "UTF-8"),
    ],
)
def test_a_bad_file_is_refused_without_its_text(tmp_path, content, cause):
    (tmp_path / "set.tsv").write_bytes(content)
    with pytest.raises(ChartciteError, match=cause) as raised:
        read_labelled_messages(tmp_path / "set.tsv")
    assert "secret" not in str(raised.value)


def test_a_topic_and_a_kind_may_stand_before_the_message(tmp_path):
    (tmp_path / "set.tsv").write_text("label\ttopic\tkind\tmessage\nurgent\tRefill\tburied\ta\\nb\nquestion\t\tc\n")
    found = [(message.topic, message.text) for message in read_labelled_messages(tmp_path / "set.tsv")]
    assert found == [("refill", "a\nb"), (None, "c")]
