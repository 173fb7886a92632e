"""The methods by name. Each is imported only if it is chosen."""

from collections.abc import Collection, Sequence
from pathlib import Path

from chartcite.augmentation.expansion import Recipe
from chartcite.augmentation.method import Method
from chartcite.augmentation.passages import CasePassages
from chartcite.data.archehr import LabelledCase


def word_recipe(
    names: Collection[str], cases: Sequence[LabelledCase], wordnet: Path | None = None, umls: Path | None = None
) -> Recipe:
    """The chosen methods that swap single words and phrases, in the order in which they work best."""
    recipe: list[Method] = []
    if "umls" in names and umls:
        from chartcite.augmentation.umls import UmlsSynonyms

        recipe.append(UmlsSynonyms(umls, (part.text for item in cases for part in CasePassages(item.case).passages)))
    if "wordnet" in names:
        from chartcite.augmentation.wordnet import WordNetSynonyms

        recipe.append(WordNetSynonyms(wordnet))
    if "glossary" in names or "typos" in names:
        from chartcite.augmentation.swaps import GlossarySwaps, Typos

        recipe += [method() for method in (GlossarySwaps, Typos) if method.name in names]
    return recipe
