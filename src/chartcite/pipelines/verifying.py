"""Runs the gate on text from any system: in batches, privately, with one result for each claim."""

from collections.abc import Iterable, Iterator
from itertools import islice

from chartcite.data.claims import Claim
from chartcite.gate.judge import Judge
from chartcite.gate.repair import load_corrector
from chartcite.gate.texts import TextChecker, Verification, refusal
from chartcite.pipelines.network_guard import noting_sockets
from chartcite.pipelines.quick_import import import_haystack

_BATCH_SIZE = 16


class Verifier:
    """The gate's models, loaded once. The arguments are those of the `Gate` stage."""

    def __init__(
        self,
        model: str | None = None,
        corrector: str | None = "default",
        entailment: str | None = None,
        threshold: float | None = None,
        glossary: str | None = None,
    ) -> None:
        with noting_sockets():
            judge = Judge.load(model, entailment=entailment, threshold=threshold, glossary=glossary)
            self._check = TextChecker(judge, load_corrector(corrector))

    def verify(self, claims: Iterable[Claim], *, debug: bool = False) -> Iterator[Verification]:
        """Yield a result for each claim, in order. With `debug` a failure is raised, and may hold patient text."""
        import_haystack()
        from chartcite.pipelines.privacy import private

        pending = iter(claims)
        while batch := list(islice(pending, _BATCH_SIZE)):
            with private(allow_remote=False, debug=debug):
                results = self._check(batch) if debug else self._isolated(batch)
            yield from results

    def _isolated(self, claims: list[Claim]) -> list[Verification]:
        try:
            return self._check(claims)
        except Exception as error:  # Its text may quote the claim.
            problem = f"The check failed with {type(error).__name__}. Run again with --debug for the traceback."
        if len(claims) == 1:
            return [refusal(claims[0], problem)]
        return [result for claim in claims for result in self._isolated([claim])]
