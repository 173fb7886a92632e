from dataclasses import replace

import pytest

from chartcite.clinical.layout.notes import split_notes
from chartcite.components.composer import Composer
from chartcite.components.constrained_writer import ConstrainedWriter
from chartcite.components.tuned_interpreter import TunedInterpreter
from chartcite.data.records import Evidence
from chartcite.runtime.generator import Generated

NOTE = (
    "62F with a fall. ECG with no P waves. Left femoral neck T-score -2.7. Hgb <7 on arrival. Do not drive for 2 weeks."
)


@pytest.fixture
def ranked(make_case):
    def build(note=NOTE, audience="clinician"):
        case = make_case("How are my bones?", note, audience=audience)
        sentences = split_notes(case.notes)
        return replace(case, sentences=sentences, evidence=tuple(Evidence(one, "essential", 1) for one in sentences))

    return build


def loaded(stage, monkeypatch=None, *outputs):
    """The stage with its shipped model, which is made to write `outputs` if any are given."""
    stage.warm_up()
    if outputs:
        written = [Generated(text, finished=True) for text in outputs]
        monkeypatch.setattr(stage._generator, "generate", lambda prompts, _: [written] * len(prompts))
    return stage


def test_a_fragment_becomes_a_cited_sentence_that_awaits_the_gate(ranked):
    [case] = loaded(ConstrainedWriter()).process([ranked()])
    [sentence] = [one for one in case.draft if one.citations == ("2",)]
    assert "ECG showed no P waves" in sentence.text
    assert sentence.check == "unchecked"


@pytest.mark.parametrize("audience", ["clinician", "patient"])
def test_the_composer_stands_in_for_an_unfaithful_model(ranked, monkeypatch, audience):
    writer = loaded(ConstrainedWriter(), monkeypatch, "Her right femoral neck T-score was -2.7.")
    case = ranked(audience=audience)
    assert writer.process([case])[0].draft == Composer().process([case])[0].draft


@pytest.mark.parametrize("note", ["She said 头痛 twice.", "She walked" + " and rested" * 100 + "."])
def test_a_statement_that_the_model_cannot_read_whole_is_left_to_the_composer(ranked, note):
    case = ranked(note)
    assert loaded(ConstrainedWriter()).process([case])[0].draft == Composer().process([case])[0].draft


def test_a_rambling_message_becomes_a_short_question(make_case):
    message = "Hi, my mother is 80 and has had shingles for weeks. It hurts a lot. Please tell me how we can treat it."
    [case] = loaded(TunedInterpreter()).process([make_case(message)])
    assert "shingles" in case.question and case.question.endswith("?") and len(case.question.split()) <= 15


def test_an_invented_drug_or_a_long_question_gives_way_to_the_patients_words(make_case, monkeypatch):
    interpreter = loaded(TunedInterpreter(), monkeypatch, "Why was warfarin stopped?", "Why " * 16)
    assert interpreter.process([make_case()])[0].question == "Why was my aspirin stopped?"


@pytest.mark.parametrize("audience", ["clinician", "patient"])
def test_the_preset_answers_with_checked_sentences(cli, tmp_path, write_jsonl, read_jsonl, audience):
    inbox = write_jsonl("inbox.jsonl", {"id": "m1", "message": "What was my femoral neck T-score?", "note": NOTE})
    run = cli("answer", inbox, "--pipeline", "seq2seq", "--audience", audience, "-o", tmp_path / "out.jsonl")
    assert run.exit_code == 0, run.output
    [result] = read_jsonl(tmp_path / "out.jsonl")
    assert "-2.7" in result["answer"]
    assert "unchecked" not in {sentence["check"] for sentence in result["sentences"]}
