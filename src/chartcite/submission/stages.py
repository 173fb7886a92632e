"""Which stages of a pipeline each task runs."""

from collections.abc import Callable
from dataclasses import replace

from haystack import component

from chartcite.components.stage import Stage
from chartcite.data.records import Case, Evidence
from chartcite.pipelines.loading import LoadedPipeline, load_pipeline
from chartcite.pipelines.partial import append_stage, find_stage, keep_stages, stages_before
from chartcite.submission.tasks import Task

CLASSES = {"splitter": "SentenceSplitter", "interpreter": "QuestionInterpreter", "aligner": "CitationAligner"}
ONLY = {"2026-1": ("interpreter",), "2026-4": ("splitter", "aligner")}


@component
class CitedAsEvidence(Stage):
    """Where no ranker ran, the evidence is whatever the aligner cited."""

    def process(self, cases: list[Case]) -> list[Case]:
        return [replace(case, evidence=self._cited(case)) for case in cases]

    def _cited(self, case: Case) -> tuple[Evidence, ...]:
        ids = {cited for sentence in case.draft for cited in sentence.citations}
        return tuple(Evidence(sentence, "essential", 1.0) for sentence in case.sentences if sentence.id in ids)


def stages_for(task: Task, pipeline: LoadedPipeline, report: Callable[[str], None]) -> LoadedPipeline:
    """The part of `pipeline` that the task needs. Triage is never part of it."""
    if task.name in ONLY:
        found = {name: find_stage(pipeline, name, CLASSES[name]) for name in ONLY[task.name]}
        if missing := [name for name, stage in found.items() if not stage]:
            report(f"{pipeline.name} has no stage named '{missing[0]}', so the task's own pipeline runs in its place.")
            return stages_for(task, load_pipeline(task.pipeline), report)
        pipeline = keep_stages(pipeline, [stage for stage in found.values() if stage])
        return append_stage(pipeline, "cited_as_evidence", CitedAsEvidence()) if task.name == "2026-4" else pipeline
    names = set(pipeline.stages)
    if task.name == "2026-2":
        # Up to the writer, so that a user's stage that revises the ranker's verdicts counts.
        if "writer" in names:
            names = stages_before(pipeline, "writer")
        elif ranker := find_stage(pipeline, "ranker", "EvidenceRanker"):
            names = {*stages_before(pipeline, ranker), ranker}
    return keep_stages(pipeline, names - {"triage"})
