"""A pipeline's YAML, with `--set` applied, that remembers where each setting came from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from chartcite.errors import ChartciteError, suggest

PRESETS = Path(__file__).parent / "presets"
MAX_SETTINGS = 10_000
MAX_DEPTH = 40

Place = tuple[str | int, ...]
"""The keys and list positions that lead to a setting."""


class _Loader(yaml.SafeLoader):
    """Reads `1e-3` as a number, as YAML 1.2 does."""


_Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"[-+]?[\d.]+[eE][-+]?\d+$"), list("-+0123456789"))


def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.yaml"))


def is_component(value: Any) -> bool:
    """Whether a setting describes an object: `{type: module.Class, init_parameters: ...}`."""
    return isinstance(value, dict) and isinstance(value.get("type"), str) and "." in value["type"]


@dataclass
class Source:
    """The settings of one pipeline."""

    path: Path
    text: str
    settings: Any = None
    origins: dict[Place, str] = field(default_factory=dict)
    typed: dict[Place, str] = field(default_factory=dict)
    """Each `--set` value as it was typed, for parameters that want text where YAML sees something else."""

    @property
    def is_preset(self) -> bool:
        return self.path.parent == PRESETS

    def refusal(self, place: Place, problem: str) -> ChartciteError:
        """An error that opens with the line or the `--set` that `place` came from."""
        while place and place not in self.origins:
            place = place[:-1]
        return ChartciteError(f"{self.origins.get(place, self.path.name)}: {problem}")

    def override(self, assignment: str) -> None:
        """Apply `stage.parameter=value`. Further dots reach into a nested component or mapping."""
        target, equals, text = assignment.partition("=")
        stage, *keys = target.strip().split(".")
        origin = f"--set {target}"
        if not equals or not keys or not all(keys):
            raise ChartciteError(f"{origin}: write it as stage.parameter=value, such as ranker.model=NAME.")
        stages = self.settings["components"]
        if stage not in stages:
            raise ChartciteError(f"{origin}: the pipeline has no stage '{stage}'. {suggest(stage, stages)}")
        place: Place = ("components", stage)
        holder = stages[stage]
        for depth, key in enumerate(keys, start=1):
            if is_component(holder) and key == "type":
                holder.pop("init_parameters", None)  # They were another class's.
            elif is_component(holder):
                holder["init_parameters"] = holder = _copy(holder.get("init_parameters"))
                place += ("init_parameters",)
            place += (key,)
            if depth < len(keys):
                if not isinstance(holder.get(key) or {}, dict):
                    raise ChartciteError(f"{origin}: '{key}' is a single value, so set it with nothing after it.")
                holder[key] = holder = _copy(holder.get(key))
                self.origins.setdefault(place, origin)
        holder[keys[-1]] = _value_of(text)
        self.origins = {at: line for at, line in self.origins.items() if at[: len(place)] != place} | {place: origin}
        self.typed[place] = text

    def _note_lines(self, node: yaml.Node, place: Place) -> None:
        if len(self.origins) > MAX_SETTINGS or len(place) > MAX_DEPTH:
            raise self.refusal((), f"over {MAX_SETTINGS} settings or {MAX_DEPTH} levels. Check its YAML anchors.")
        children: list[tuple[str | int, yaml.Node, yaml.Node]] = []
        if isinstance(node, yaml.MappingNode):
            children = [(str(key.value), key, value) for key, value in node.value]
        elif isinstance(node, yaml.SequenceNode):
            children = [(position, item, item) for position, item in enumerate(node.value)]
        for name, start, value in children:
            repeated = (*place, name) in self.origins
            self.origins[*place, name] = f"{self.path.name} line {start.start_mark.line + 1}"
            if repeated:
                raise self.refusal((*place, name), f"'{name}' is given twice. Keep one.")
            self._note_lines(value, (*place, name))


def read_source(name_or_file: str | Path) -> Source:
    """Read a preset or a YAML file."""
    path = PRESETS / f"{name_or_file}.yaml" if name_or_file in preset_names() else Path(name_or_file)
    if not path.is_file():
        fix = "Check the path." if path.suffix else suggest(str(name_or_file), preset_names())
        raise ChartciteError(f"'{name_or_file}' is neither a preset nor a file. {fix}")
    try:
        source = Source(path, path.read_text(encoding="utf-8-sig"))
        if root := yaml.compose(source.text, _Loader):
            source._note_lines(root, ())
        source.settings = yaml.load(source.text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ChartciteError(
            f"{path.name} line {line}: not valid YAML ({error.problem}). Check the indentation and quotes."
        ) from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise ChartciteError(f"{path.name}: not a YAML file. Save the pipeline as UTF-8 text.") from None
    return source


def check_keys(source: Source, place: Place, value: Any, valid: Iterable[str], required: Iterable[str] = ()) -> None:
    """Refuse anything but a mapping with only the valid keys and all the required ones."""
    valid = list(valid)
    if not isinstance(value, dict):
        raise source.refusal(place, f"expected a mapping here, with keys from: {', '.join(valid)}.")
    kind = "parameter" if place[-1:] == ("init_parameters",) else "key"
    for key in value:
        if key not in valid:
            raise source.refusal((*place, str(key)), f"unknown {kind} '{key}'. {suggest(str(key), valid)}")
    for key in required:
        if key not in value:
            raise source.refusal(place, f"the {kind} '{key}' is missing. Add it.")


def _copy(mapping: Any) -> dict[str, Any]:
    """A copy, so that a change leaves alone the other users of a YAML anchor."""
    return dict(mapping) if isinstance(mapping, dict) else {}


def _value_of(text: str) -> Any:
    try:
        value = yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError):
        return text
    return text if isinstance(value, str) and not text.startswith(("'", '"')) else value
