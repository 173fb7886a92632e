"""Stages such as a user might write, for tests that need a pipeline but no model."""

from dataclasses import replace

import yaml
from haystack import component

from chartcite.components.stage import Stage
from chartcite.data.records import Case, DraftSentence, Evidence
from chartcite.pipelines import load_pipeline


@component
class FirstSentence(Stage):
    """Answers with the first sentence of the notes."""

    def __init__(self, label: str = "", weights: tuple[float, ...] = (), options: dict | None = None):
        self.label, self.weights, self.options = label, weights, options

    def process(self, cases):
        return [
            replace(
                case,
                evidence=(Evidence(case.sentences[0], "essential", 1.0),),
                draft=(DraftSentence(case.sentences[0].text, (case.sentences[0].id,), "quoted"),),
            )
            for case in cases
        ]


@component
class Scripted:
    """A bare Haystack component that does whatever a test assigns to `work` and `prepare`."""

    def warm_up(self):
        getattr(self, "prepare", lambda: None)()

    @component.output_types(cases=list[Case])
    def run(self, cases: list[Case]):
        return {"cases": self.work(cases)}


def scripted_pipeline(folder, *works):
    """The splitter, `FirstSentence`, and then the stages `step1`, `step2`... each a function of a list of cases."""
    stages = {
        "splitter": "chartcite.components.sentence_splitter.SentenceSplitter",
        "first": "user_stages.FirstSentence",
    }
    stages |= {f"step{at}": "user_stages.Scripted" for at in range(1, len(works) + 1)}
    names = list(stages)
    settings = {
        "components": {name: {"type": kind} for name, kind in stages.items()},
        "connections": [{"sender": names[at], "receiver": names[at + 1]} for at in range(len(names) - 1)],
    }
    (folder / "scripted.yaml").write_text(yaml.safe_dump(settings, sort_keys=False))
    pipeline = load_pipeline(folder / "scripted.yaml", allowed_modules=["user_stages"])
    for at, work in enumerate(works, 1):
        pipeline.stages[f"step{at}"].work = work
    return pipeline
