"""Which stages of a pipeline each task runs."""

from chartcite.errors import ChartciteError
from chartcite.pipelines.loading import LoadedPipeline
from chartcite.pipelines.partial import find_stage, keep_stages, stages_before
from chartcite.submission.tasks import Task

CLASSES = {"splitter": "SentenceSplitter", "interpreter": "QuestionInterpreter", "aligner": "CitationAligner"}
ONLY = {"2026-1": ("interpreter",), "2026-4": ("splitter", "aligner")}


def stages_for(task: Task, pipeline: LoadedPipeline) -> LoadedPipeline:
    """The part of `pipeline` that the task needs. Triage is never part of it."""
    if task.name in ONLY:
        return keep_stages(pipeline, [_required(task, pipeline, name) for name in ONLY[task.name]])
    names = set(pipeline.stages)
    if task.name == "2026-2":
        # Up to the writer, so that a user's stage that revises the ranker's verdicts counts.
        if "writer" in names:
            names = stages_before(pipeline, "writer")
        elif ranker := find_stage(pipeline, "ranker", "EvidenceRanker"):
            names = {*stages_before(pipeline, ranker), ranker}
    return keep_stages(pipeline, names - {"triage"})


def _required(task: Task, pipeline: LoadedPipeline, name: str) -> str:
    if found := find_stage(pipeline, name, CLASSES[name]):
        return found
    raise ChartciteError(
        f"Task {task.name} needs a stage named '{name}', and {pipeline.name} has none. "
        f"Copy it from `chartcite pipeline show {task.preset}`, or leave out --pipeline."
    )
