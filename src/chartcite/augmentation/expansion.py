"""Makes the variants of labelled cases, and counts what was kept, rejected and lost."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from chartcite.augmentation.guard import changed_kind
from chartcite.augmentation.method import Method, Passage, VariantError
from chartcite.augmentation.passages import CasePassages
from chartcite.data.archehr import VARIANT_MARK, LabelledCase

Recipe = Sequence[Method]
"""The methods that make one variant, applied in order."""


@dataclass
class Tally:
    variants: int = 0
    reworded: Counter[str] = field(default_factory=Counter)
    """Accepted rewordings of a sentence, by method."""
    rejected: Counter[str] = field(default_factory=Counter)
    """Rejected rewordings, by the kind of fact that they changed."""
    failed: Counter[str] = field(default_factory=Counter)
    """Variants that a method could not make, by reason."""
    repeats: int = 0
    """Variants left out for being the same as their original or an earlier variant."""


def expand(
    cases: Iterable[LabelledCase], recipes: Sequence[Recipe], tally: Tally, *, times: int = 5, seed: int = 0
) -> Iterator[LabelledCase]:
    """Each case, then up to `times - 1` variants of it. The recipes take turns."""
    for item in cases:
        yield item
        parts, case_id = CasePassages(item.case), item.case.message.id
        seen = {tuple(passage.text for passage in parts.passages)}
        for number in range(1, times):
            rng = random.Random(f"{seed}/{case_id}/{number}")
            try:
                texts = _reworded(parts.passages, recipes[(number - 1) % len(recipes)], rng, tally)
            except VariantError as failure:
                tally.failed[str(failure)] += 1
                continue
            if texts in seen:
                tally.repeats += 1
                continue
            seen.add(texts)
            tally.variants += 1
            yield replace(item, case=parts.rebuilt(f"{case_id}{VARIANT_MARK}{number}", texts))


def _reworded(originals: Sequence[Passage], recipe: Recipe, rng: random.Random, tally: Tally) -> tuple[str, ...]:
    """A rewording that changes a fact of the original is rejected, and the sentence stays as it was."""
    passages = list(originals)
    for method in recipe:
        for at, text in enumerate(method.reword(passages, rng)):
            if text == passages[at].text:
                continue
            if kind := changed_kind(originals[at].text, text, originals[at].heading):
                tally.rejected[kind] += 1
            else:
                tally.reworded[method.name] += 1
                passages[at] = replace(passages[at], text=text)
    return tuple(passage.text for passage in passages)
