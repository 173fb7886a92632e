"""Which stages of a pipeline each task runs."""

from collections.abc import Callable

from chartcite.pipelines.loading import LoadedPipeline, load_pipeline
from chartcite.pipelines.partial import find_stage, keep_stages, stages_before
from chartcite.submission.tasks import Task

CLASSES = {"splitter": "SentenceSplitter", "interpreter": "QuestionInterpreter", "aligner": "TunedAligner"}
ONLY = {"2026-1": ("interpreter",), "2026-4": ("splitter", "aligner")}


def stages_for(task: Task, pipeline: LoadedPipeline, report: Callable[[str], None]) -> LoadedPipeline:
    """The part of `pipeline` that the task needs. Triage is never part of it."""
    if task.name in ONLY:
        found = {name: find_stage(pipeline, name, CLASSES[name]) for name in ONLY[task.name]}
        if missing := [name for name, stage in found.items() if not stage]:
            report(f"{pipeline.name} has no stage named '{missing[0]}', so the task's own pipeline runs in its place.")
            return stages_for(task, load_pipeline(task.pipeline), report)
        return keep_stages(pipeline, [stage for stage in found.values() if stage])
    names = set(pipeline.stages)
    if task.name == "2026-2":
        # Up to the writer, so that a user's stage that revises the ranker's verdicts counts.
        if "writer" in names:
            names = stages_before(pipeline, "writer")
        elif ranker := find_stage(pipeline, "ranker", "EvidenceRanker"):
            names = {*stages_before(pipeline, ranker), ranker}
    return keep_stages(pipeline, names - {"triage"})
