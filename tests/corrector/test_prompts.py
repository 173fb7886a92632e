import pytest

from chartcite.corrector.changes import applied
from chartcite.corrector.prompts import Prompts
from chartcite.runtime.generator import load_generator
from chartcite.runtime.tuned import SHIPPED

SYMBOLS = "Hgb was <7 {low}, so the left arm got 2 µg."


@pytest.fixture(scope="module")
def reader():
    return load_generator("google/flan-t5-small", SHIPPED / "corrector" / "weights.safetensors")


def test_the_papers_forms_follow_its_table_13(reader):
    rewrite, ablation = Prompts("rewrite", reader), Prompts("unexamined", reader)
    assert rewrite.correction("Left.", "Right.").endswith("correct them. Text: Left. Summary: Right.")
    assert (rewrite.target("Right.", "Left."), rewrite.target("Left.", "Left.")) == ("[YES]. Left.", "[NO]")
    assert ablation.target("Right.", "Left.") == ablation.target("Left.", "Left.") == "Left."


def test_an_edit_names_enough_words_to_find_its_place(reader):
    target = Prompts("edit", reader).target("Take 5 mg, then 5 mg.", "Take 5 mg, then 10 mg.")
    assert target == "[YES]. then 5 => then 10"


@pytest.mark.parametrize("form", ["edit", "rewrite", "unexamined"])
@pytest.mark.parametrize("reference", [SYMBOLS.replace("left", "right"), SYMBOLS.replace("7", "8"), f"No {SYMBOLS}"])
def test_symbols_that_the_tokenizer_lacks_survive_a_repair(reader, form, reference):
    prompts = Prompts(form, reader)
    assert reader.can_read(prompts.correction(reference, SYMBOLS))
    output = reader.tokenizer.decode(reader.tokenizer.encode(prompts.target(SYMBOLS, reference)).ids)
    assert applied(SYMBOLS, prompts.changes(SYMBOLS, output)) == reference


@pytest.mark.parametrize("output", ["[YES]. leg => arm", "[YES]. left", "[YES]. less than =>", "[YES]. => x", ""])
def test_an_edit_that_has_no_place_or_drops_a_symbol_changes_nothing(reader, output):
    assert Prompts("edit", reader).changes(SYMBOLS, output) == []
