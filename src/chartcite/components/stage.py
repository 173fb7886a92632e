"""What every stage has in common."""

from haystack import component

from chartcite.data.records import Case


class Stage:
    """Base of the stages. A subclass is decorated with `@component` and implements `process`."""

    @component.output_types(cases=list[Case])
    def run(self, cases: list[Case]) -> dict[str, list[Case]]:
        """Process the open cases as one batch, and pass on those that an earlier stage ended."""
        positions = [position for position, case in enumerate(cases) if self.takes(case)]
        results = list(cases)
        if positions:
            for position, case in zip(positions, self.process([cases[at] for at in positions]), strict=True):
                results[position] = case
        return {"cases": results}

    def takes(self, case: Case) -> bool:
        return case.status is None

    def process(self, cases: list[Case]) -> list[Case]:
        """Return one case for each case given, in the same order."""
        raise NotImplementedError
