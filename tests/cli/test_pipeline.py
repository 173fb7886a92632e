def test_a_shown_pipeline_loads_with_the_same_digest(cli, tmp_path):
    for overrides in ([], ["--set", "interpreter.max_words=9"]):
        (tmp_path / "mine.yaml").write_text(cli("pipeline", "show", "quote", *overrides).stdout)
        copy, preset = cli("pipeline", "check", tmp_path / "mine.yaml"), cli("pipeline", "check", "quote", *overrides)
        assert copy.stdout.split("Digest")[1] == preset.stdout.split("Digest")[1]


def test_check_says_when_generated_text_meets_no_gate(cli):
    generator = "writer.type=chartcite.components.seq2seq_writer.Seq2SeqWriter"
    assert "no gate" in cli("pipeline", "check", "quote", "--set", generator).stdout
    assert "no gate" not in cli("pipeline", "check", "quote").stdout
