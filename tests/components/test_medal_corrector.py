from chartcite.components.medal_corrector import MedalCorrector
from chartcite.data.records import DraftSentence, Evidence, Sentence

NOTE = "Metoprolol 25 mg was started."
WRONG = "Metoprolol 75 mg was started."


def corrected(make_case, *draft):
    evidence = (Evidence(Sentence("1", "n1", 0, len(NOTE), NOTE), "essential", 0.9),)
    stage = MedalCorrector()
    stage.warm_up()
    return stage.run([make_case("Why?", NOTE, evidence=evidence, draft=draft)])["cases"][0].draft


def test_a_generated_sentence_is_corrected_and_still_awaits_the_gate(make_case):
    (sentence,) = corrected(make_case, DraftSentence(WRONG))
    assert (sentence.text, sentence.check) == (NOTE, "unchecked")
    assert [(edit.before, edit.after) for edit in sentence.edits] == [(WRONG, NOTE)]


def test_quotations_and_true_sentences_are_untouched(make_case):
    draft = (DraftSentence(WRONG, ("2",), "quoted"), DraftSentence(NOTE))
    assert corrected(make_case, *draft) == draft
