"""Turns a preset or a YAML file into a checked pipeline. No model is loaded here."""

import contextlib
import importlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import networkx
from haystack import Pipeline

from chartcite.data.results import PipelineStamp
from chartcite.pipelines.checking import check_component, check_layout, connect, find_ends
from chartcite.pipelines.digest import pipeline_digest, settle_revisions
from chartcite.pipelines.network_guard import noting_sockets
from chartcite.pipelines.source import Source, read_source
from chartcite.version import __version__


@dataclass(frozen=True)
class LoadedPipeline:
    """A checked Haystack pipeline that takes cases in at the stage `first` and gives them out at `last`."""

    name: str
    haystack: Pipeline
    first: str
    last: str
    settings: dict[str, Any]
    """Each stage's class and parameters, defaults included."""

    @property
    def stages(self) -> dict[str, Any]:
        return dict(self.haystack.walk())

    @property
    def glossary(self) -> str | None:
        """The site's glossary. Named on any stage, it is in force for all that name none."""
        named = (getattr(stage, "glossary", None) for stage in self.stages.values())
        return next((path for path in named if isinstance(path, str)), None)

    @property
    def digest(self) -> str:
        return pipeline_digest(self.settings, list(self.haystack.graph.edges))

    @cached_property
    def stamp(self) -> PipelineStamp:
        """What each result says about the pipeline that made it."""
        settle_revisions(self.settings)
        return {"name": self.name, "version": __version__, "digest": self.digest}

    @property
    def ungated_writers(self) -> list[str]:
        """The generating stages (they say `generates = True`) with no later stage that says `is_gate = True`."""
        stages = self.stages
        return [
            name
            for name, stage in stages.items()
            if getattr(stage, "generates", False)
            and not any(getattr(stages[at], "is_gate", False) for at in networkx.descendants(self.haystack.graph, name))
        ]


def load_pipeline(
    name_or_file: str | Path, overrides: Iterable[str] = (), *, allowed_modules: Sequence[str] = ()
) -> LoadedPipeline:
    """Load and check a pipeline, after applying each `stage.parameter=value` of `overrides`.

    Stages come from chartcite, Haystack and `allowed_modules`, which may lie beside the file or in the working folder.
    """
    source = configured_source(name_or_file, overrides)
    allowed = [name.removesuffix(".py").removesuffix(".*") for name in allowed_modules]
    folders = [source.path.parent.resolve(), Path.cwd()] if allowed else []
    with _importing_from(folders), noting_sockets():
        settings = {
            name: check_component(source, ("components", name), entry, allowed)
            for name, entry in source.settings["components"].items()
        }
        pipeline = Pipeline.from_dict(source.settings | {"components": {}, "connections": []})
        for name in settings:
            pipeline.add_component(name, _build_stage(source, name, allowed))
    connect(source, pipeline)
    name = source.path.stem if source.is_preset else source.path.name
    return LoadedPipeline(name, pipeline, *find_ends(source, pipeline), settings)


def configured_source(name_or_file: str | Path, overrides: Iterable[str] = ()) -> Source:
    """A pipeline's settings with the overrides applied. It imports none of the stages."""
    source = read_source(name_or_file)
    check_layout(source)
    for assignment in overrides:
        source.override(assignment)
    return source


def _build_stage(source: Source, name: str, allowed: Sequence[str]) -> Any:
    """Have Haystack build one stage, so that a failure can name its line."""
    entry = {"components": {name: source.settings["components"][name]}}
    try:
        return Pipeline.from_dict(entry, allowed_modules=["chartcite", *allowed]).remove_component(name)
    except Exception as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        if "component registry" in cause:
            cause = "its class is not a Haystack component. Decorate it with @component."
        raise source.refusal(("components", name), f"stage '{name}' cannot be built: {cause}") from error


@contextlib.contextmanager
def _importing_from(folders: list[Path]) -> Iterator[None]:
    """Search these folders last, so that a stray file in them cannot stand in for an installed package."""
    sys.path.extend(map(str, folders))
    importlib.invalidate_caches()
    try:
        yield
    finally:
        for folder in folders:
            sys.path.remove(str(folder))
