import json
import os
from pathlib import Path
from unittest import mock

import pytest
from chat_servers import Fault, GeminiServer, OpenAIServer

from chartcite.clinical.layout.notes import split_notes
from chartcite.data.archehr import LabelledCase, read_labelled, write_labelled
from chartcite.data.records import Case, Message, Note, Span
from chartcite.training.split import folds, originals

SET = Path(__file__).parents[1] / "fixtures" / "archehr"
SENTENCE = "Lasix 40 mg was given for left leg swelling with no fever."


@pytest.fixture
def paraphrase(cli, tmp_path):
    """Paraphrase a one-sentence set with a mock service, into tmp_path/out."""
    case = Case(Message("1", "Why the swelling?"), (Note("1", SENTENCE, spans=(Span("7", 0, len(SENTENCE)),)),))
    write_labelled(tmp_path / "set", [LabelledCase(case, "note", {"7": "essential"})])
    command = ("augment", tmp_path / "set", "-o", tmp_path / "out", "--method", "paraphrase", "--generator")
    return lambda server, *options: cli(*command, server.yaml_file(tmp_path), *options)


def reply_with(sentence):
    return json.dumps({"1": "What caused the swelling?", "2": sentence})


def test_variants_keep_labels_ids_and_their_side_of_a_split(cli, tmp_path):
    result = cli("augment", SET, "-o", tmp_path / "out")
    before, after = read_labelled(SET), read_labelled(tmp_path / "out")
    assert result.exit_code == 0
    assert 4 * len(before) <= len(after) <= 5 * len(before)
    assert f"variants: {len(after) - len(before)}\n" in result.stdout
    assert originals(after) == before
    by_id = {item.case.message.id: item for item in before}
    for item in after:
        source = by_id[item.case.message.id.partition("~")[0]]
        assert (item.note_id, item.relevance, item.answer) == (source.note_id, source.relevance, source.answer)
        assert [span.id for span in item.case.notes[0].spans] == [span.id for span in source.case.notes[0].spans]
    for training, held in folds(after, 2, seed=0):
        assert not {item.note_id for item in training} & {item.note_id for item in held}
    assert all(path.stat().st_mode & 0o077 == 0 for path in (tmp_path / "out").iterdir())


def test_the_seed_sets_the_output(cli, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        cli("augment", SET, "-o", tmp_path / name, "--seed", seed, "--times", 2)
    first, again, other = ((tmp_path / name / "archehr-qa.xml").read_text() for name in "abc")
    assert first == again != other


def test_sets_that_share_case_ids_lose_no_case(cli, tmp_path):
    cli("augment", SET, SET, "-o", tmp_path / "out", "--method", "typos", "--times", 2)
    assert len(originals(read_labelled(tmp_path / "out"))) == 2 * len(read_labelled(SET))


def test_an_existing_set_is_not_overwritten(cli, tmp_path):
    write_labelled(tmp_path, read_labelled(SET))
    result = cli("augment", tmp_path, "-o", tmp_path)
    assert (result.exit_code, "already holds a set" in result.stderr) == (2, True)


def test_a_method_without_its_file_is_refused(cli, tmp_path):
    result = cli("augment", SET, "-o", tmp_path / "out", "--method", "umls")
    assert (result.exit_code, "--umls FILE" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [("40", "80", "number"), ("Lasix", "Bumex", "drug"), ("left", "right", "side"), ("no fever", "fever", "negation")],
)
def test_a_sentence_with_a_changed_fact_stays_as_it_was(old, new, kind, paraphrase, tmp_path):
    with OpenAIServer(lambda _: reply_with(SENTENCE.replace(old, new))) as server:
        result = paraphrase(server, "--times", 2)
    variant = read_labelled(tmp_path / "out")[1].case
    assert (variant.message.message, variant.notes[0].text) == ("What caused the swelling?", SENTENCE)
    assert f"changed fact: 1 ({kind}: 1)" in result.stdout


def test_each_gemini_failure_costs_one_variant(paraphrase, tmp_path):
    good = "For left leg swelling with no fever, furosemide 40 mg was given."
    replies = iter([Fault.BLOCKED, Fault.RATE_LIMITED, "", json.dumps({"1": good}), reply_with(good)])
    with GeminiServer(lambda _: next(replies)) as server:
        result = paraphrase(server, "--times", 6)
    _, variant = read_labelled(tmp_path / "out")
    assert [(sentence.id, sentence.text) for sentence in split_notes(variant.case.notes)] == [("7", good)]
    assert "failed: 4 (blocked: 1, HTTP 429: 1, empty reply: 1, malformed reply: 1)" in result.stdout
    assert (result.exit_code, "Lasix" in result.output) == (1, False)


@pytest.mark.parametrize("service", [GeminiServer, OpenAIServer])
def test_nothing_goes_through_a_proxy_without_allow_remote(service, paraphrase):
    # The mock is its own proxy, which counts as remote: no other address is ever tried.
    with service(lambda _: reply_with(SENTENCE)) as server, mock.patch.dict(os.environ, http_proxy=server.url):
        refused = paraphrase(server)
        assert (refused.exit_code, server.prompts, "--allow-remote" in refused.stderr) == (2, [], True)
        assert paraphrase(server, "--allow-remote").exit_code == 0
    assert len(server.prompts) == 4
