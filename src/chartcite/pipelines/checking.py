"""Refuses what Haystack would ignore or report late: misspelt keys, classes, parameters and connections."""

import contextlib
import importlib
import inspect
import json
import pkgutil
import typing
from collections.abc import Sequence
from typing import Any

import pydantic
from haystack import Pipeline
from haystack.core.errors import PipelineError
from haystack.core.serialization_security import DEFAULT_ALLOWED_MODULES

from chartcite.errors import suggest
from chartcite.pipelines.source import Place, Source, check_keys, is_component

FORMAT = 1
TRUSTED_PACKAGES = ("chartcite", *(name for name in DEFAULT_ALLOWED_MODULES if name.startswith("haystack")))
_TOP_KEYS = ("metadata", "components", "connections", "max_runs_per_component", "connection_type_validation")


def check_layout(source: Source) -> None:
    """Check the keys that give the file its shape."""
    settings = source.settings
    check_keys(source, (), settings, _TOP_KEYS, required=["components"])
    for key, kind, shape in (
        ("metadata", dict, "a mapping"),
        ("components", dict, "a mapping of stage names to stages"),
        ("connections", list, "a list of senders and receivers"),
    ):
        settings[key] = settings.get(key) or kind()
        if not isinstance(settings[key], kind):
            raise source.refusal((key,), f"'{key}' must be {shape}. See `chartcite pipeline show default`.")
    for key, hint in (("max_runs_per_component", int), ("connection_type_validation", bool)):
        if key in settings and not _fits(settings[key], hint):
            raise source.refusal((key,), f"'{key}' must be {hint.__name__}. Change the value.")
    if settings["metadata"].get("format", FORMAT) != FORMAT:
        raise source.refusal(("metadata", "format"), f"this chartcite reads format {FORMAT} only. Upgrade chartcite.")
    for name, stage in settings["components"].items():
        if not isinstance(name, str) or "." in name:
            raise source.refusal(("components", str(name)), "a stage's name must be a word without dots. Rename it.")
        check_keys(source, ("components", name), stage, ("type", "init_parameters"), required=["type"])
    for position, link in enumerate(settings["connections"]):
        check_keys(source, ("connections", position), link, ("sender", "receiver"), required=("sender", "receiver"))


def check_component(source: Source, place: Place, entry: dict[str, Any], allowed: Sequence[str]) -> dict[str, Any]:
    """Check a class and its parameters, nested ones too. Return its effective settings, with defaults filled in."""
    check_keys(source, place, entry, ("type", "init_parameters"))
    cls = _find_class(source, (*place, "type"), str(entry["type"]), allowed)
    entry["type"] = f"{cls.__module__}.{cls.__name__}"  # Haystack knows a class only by the module that defines it.
    given = entry["init_parameters"] = entry.get("init_parameters") or {}
    place = (*place, "init_parameters")
    signature = [] if cls.__init__ is object.__init__ else list(inspect.signature(cls.__init__).parameters.values())[1:]
    named = {item.name: item for item in signature if item.kind not in (item.VAR_KEYWORD, item.VAR_POSITIONAL)}
    takes_any = isinstance(given, dict) and any(item.kind is item.VAR_KEYWORD for item in signature)
    required = [name for name, item in named.items() if item.default is item.empty]
    check_keys(source, place, given, [*named, *(given if takes_any else ())], required)

    hints: dict[str, Any] = {}
    with contextlib.suppress(NameError):  # Annotations that only a type checker can resolve.
        hints = typing.get_type_hints(cls.__init__)
    effective = {name: item.default for name, item in named.items()}
    for name, value in given.items():
        at, hint = (*place, name), hints.get(name, Any)
        if is_component(value):
            effective[name] = check_component(source, at, value, allowed)
            continue
        if not _fits(value, hint):
            if at not in source.typed or not _fits(source.typed[at], hint):
                wanted = inspect.formatannotation(hint)
                raise source.refusal(at, f"'{name}' must be {wanted}, not {value!r}. Change the value.")
            given[name] = source.typed[at]
        effective[name] = given[name]
    return {"type": entry["type"], "init_parameters": effective}


def connect(source: Source, pipeline: Pipeline) -> None:
    """Make the file's connections, checking each."""
    sockets = {"sender": pipeline.outputs(True), "receiver": pipeline.inputs(True)}
    for position, link in enumerate(source.settings["connections"]):
        for end, stages in sockets.items():
            valid = [f"{stage}.{socket}" for stage in stages for socket in stages[stage]]
            if str(link[end]) not in (*valid, *stages):
                problem = f"unknown {end} '{link[end]}'. {suggest(str(link[end]), valid)}"
                raise source.refusal(("connections", position, end), problem)
        try:
            pipeline.connect(link["sender"], link["receiver"])
        except (PipelineError, ValueError) as error:
            raise source.refusal(("connections", position), f"{str(error).splitlines()[0]} Change it.") from None


def find_ends(source: Source, pipeline: Pipeline) -> tuple[str, str]:
    """The stage that takes the cases in, and the one that gives them out."""
    for stage, sockets in pipeline.inputs().items():
        for socket, details in sockets.items():
            if socket != "cases" and details["is_mandatory"]:
                raise source.refusal(("components", stage), f"nothing feeds '{stage}.{socket}'. Connect it.")
    ends = []
    for side, stages in (("input", pipeline.inputs()), ("output", pipeline.outputs())):
        loose = [stage for stage, sockets in stages.items() if "cases" in sockets]
        if len(loose) != 1:
            raise source.refusal(
                ("components", loose[-1]) if loose else ("connections",),
                f"exactly one stage must have an unconnected `cases` {side}, but found: {', '.join(loose) or 'none'}. "
                "Under `connections`, join each stage to the next.",
            )
        ends += loose
    return ends[0], ends[1]


def _find_class(source: Source, place: Place, name: str, allowed: Sequence[str]) -> Any:
    module_name, _, class_name = name.rpartition(".")
    package = module_name.partition(".")[0]
    if not any(f"{module_name}.".startswith(f"{trusted}.") for trusted in (*TRUSTED_PACKAGES, *allowed)):
        if not package or ".components." in name:
            fix = suggest(name, _own_stages())
            raise source.refusal(place, f"unknown class '{name}'. {fix} If it is yours, use --allow-module.")
        raise source.refusal(
            place, f"'{name}' would run code from outside chartcite. If you trust it, add --allow-module {module_name}."
        )
    try:
        module = importlib.import_module(module_name)
    except Exception as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if not missing or not f"{module_name}.".startswith(f"{missing}."):
            problem = f"importing '{module_name}' failed with {type(error).__name__}: {error}. Fix that module."
            raise source.refusal(place, problem) from error
        fix = "Install it, or put its file beside the pipeline's."
        if package == "chartcite":
            fix = suggest(name, _own_stages())
        elif parent := missing.rpartition(".")[0]:
            siblings = pkgutil.iter_modules(getattr(importlib.import_module(parent), "__path__", []), f"{parent}.")
            fix = suggest(missing, (sibling.name for sibling in siblings))
        raise source.refusal(place, f"there is no module '{missing}'. {fix}") from None
    found = getattr(module, class_name, None)
    if not inspect.isclass(found):
        names = _own_stages() if package == "chartcite" else [f"{module_name}.{item}" for item in dir(module)]
        raise source.refusal(place, f"unknown class '{name}'. {suggest(name, names)}")
    return found


def _own_stages() -> list[str]:
    from haystack import component

    from chartcite import components

    for module in pkgutil.iter_modules(components.__path__, f"{components.__name__}."):
        importlib.import_module(module.name)
    return [name for name in component.registry if name.startswith("chartcite.")]


def _fits(value: Any, hint: Any) -> bool:
    """Whether a YAML value is of the annotated type. Types that YAML cannot spell are left to the class."""
    if isinstance(value, dict) and "type" in value:  # One of Haystack's secrets or devices.
        return True
    try:
        pydantic.TypeAdapter(hint).validate_json(json.dumps(value, default=str), strict=True)
    except pydantic.ValidationError:
        return False
    except (pydantic.PydanticUserError, TypeError):
        pass
    return True
