import random
import sys
from types import SimpleNamespace

import pytest

from chartcite.corrector.cloze import reference_questions, source_questions
from chartcite.corrector.infiller import Infiller, false_fillings
from chartcite.corrector.terms import error_prone_terms
from chartcite.errors import ChartciteError
from chartcite.runtime.generator import Generated
from chartcite.runtime.medcat import load_medcat
from chartcite.training.corrector_samples import Sample, mixed, positives

SOURCE = "Lasix 40 mg was stopped. The left knee had no effusion."


def question(reference, words):
    return next(cloze for cloze in reference_questions(SOURCE, reference) if cloze.term.words == words)


def test_all_four_kinds_of_term_are_found():
    terms = error_prone_terms("Warfarin 5 mg caused no hematuria.")
    assert [(term.words, term.entry) for term in terms] == [
        ("Warfarin", "entity"),
        ("5 mg", "quantifier"),
        ("caused", "relation"),
        ("no", "negation"),
        ("hematuria", "entity"),
    ]


def test_a_medcat_pack_adds_its_entities(monkeypatch, tmp_path):
    class CAT:
        @classmethod
        def load_model_pack(cls, path):
            assert path == str(tmp_path)
            return cls()

        def get_entities(self, text):
            start = text.index("Zorb fever")
            return {"entities": {0: {"cui": "C1", "source_value": "Zorb fever", "start": start, "end": start + 10}}}

    monkeypatch.setitem(sys.modules, "medcat", SimpleNamespace())
    monkeypatch.setitem(sys.modules, "medcat.cat", SimpleNamespace(CAT=CAT))
    assert [term.words for term in error_prone_terms("No Zorb fever.", load_medcat(tmp_path))] == ["No", "Zorb fever"]


def test_a_pack_without_medcat_gives_the_install_command(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "medcat.cat", None)
    with pytest.raises(ChartciteError, match="pip install medcat"):
        load_medcat(tmp_path)


def test_a_training_question_has_the_other_sentences_as_context():
    cloze = next(cloze for cloze in source_questions(SOURCE) if cloze.term.words == "40 mg")
    assert (cloze.masked("[MASK]"), cloze.context) == ("Lasix [MASK] was stopped.", "The left knee had no effusion.")


def test_a_sampling_question_has_the_source_as_context():
    cloze = question("Furosemide was stopped.", "Furosemide")
    assert (cloze.context, cloze.filled("heparin")) == (SOURCE, "Heparin was stopped.")


def test_only_ranks_5_to_15_of_a_beam_of_15_are_taken():
    def generate(prompts, decoding):
        assert decoding.beams == 15
        return [[Generated(str(rank), True) for rank in range(1, decoding.candidates + 1)]]

    reader = SimpleNamespace(generate=generate, fits=bool, can_read=bool, tokenizer=SimpleNamespace(token_to_id=len))
    guesses = Infiller(reader).guesses(question("Furosemide was stopped.", "Furosemide"))
    assert guesses == [str(rank) for rank in range(5, 16)]


@pytest.mark.parametrize(
    ("reference", "term", "true", "false"),
    [
        ("Furosemide was stopped.", "Furosemide", ["Lasix", "furosemide", "the"], ["heparin"]),
        ("Furosemide was stopped.", "stopped", ["discontinued"], ["started"]),
        ("He took 40 mg.", "40 mg", ["forty milligrams", "40"], ["20 mg"]),
        ("The left knee was dry.", "left", ["Left"], ["right"]),
        ("There was no effusion.", "no", ["never any"], ["mild"]),
    ],
)
def test_guesses_that_are_still_true_are_dropped(reference, term, true, false):
    assert false_fillings(question(reference, term), true + false) == false


def test_samples_are_40_percent_positive_and_no_negative_is_its_reference():
    texts = [f"Lasix {dose} mg was stopped for the left knee." for dose in range(10, 30)]
    samples = mixed([Sample(text, text, text, text) for text in texts], [], 50, random.Random(0))
    assert (len(samples), len(positives(samples))) == (50, 20)
