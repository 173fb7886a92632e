"""Cuts a loaded pipeline down to the stages that one job needs, so that the others load no model."""

from collections.abc import Collection
from dataclasses import replace

import networkx
from haystack import Pipeline

from chartcite.errors import ChartciteError
from chartcite.pipelines.loading import LoadedPipeline


def find_stage(pipeline: LoadedPipeline, name: str, class_name: str) -> str | None:
    """The stage of this name or, if the user renamed it, the first of this class or a subclass."""
    stages = pipeline.stages
    if name in stages:
        return name
    return next((at for at in stages if any(cls.__name__ == class_name for cls in type(stages[at]).__mro__)), None)


def stages_before(pipeline: LoadedPipeline, name: str) -> set[str]:
    return set(networkx.ancestors(pipeline.haystack.graph, name))


def keep_stages(pipeline: LoadedPipeline, names: Collection[str]) -> LoadedPipeline:
    """The pipeline with only these stages, joined across the gaps. The one given is changed: do not use it again."""
    haystack = pipeline.haystack
    for name in [name for name in pipeline.stages if name not in names]:
        _bypass(haystack, name)
    first, last = (
        [stage for stage, sockets in side.items() if "cases" in sockets]
        for side in (haystack.inputs(), haystack.outputs())
    )
    if len(first) != 1 or len(last) != 1:
        raise ChartciteError(
            f"{pipeline.name} branches, so {', '.join(sorted(names))} cannot run alone. Put these stages in one line."
        )
    return replace(pipeline, first=first[0], last=last[0], settings={name: pipeline.settings[name] for name in names})


def _bypass(haystack: Pipeline, name: str) -> None:
    senders = [
        f"{stage}.{edge['from_socket'].name}"
        for stage, _, edge in haystack.graph.in_edges(name, data=True)
        if edge["to_socket"].name == "cases"
    ]
    receivers = [
        f"{stage}.{edge['to_socket'].name}"
        for _, stage, edge in haystack.graph.out_edges(name, data=True)
        if edge["from_socket"].name == "cases"
    ]
    haystack.remove_component(name)
    for sender in senders:
        for receiver in receivers:
            haystack.connect(sender, receiver)
