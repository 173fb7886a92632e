"""Turns what the user asked for into loaded measures, and reasons for those that cannot run."""

from collections.abc import Collection, Mapping, Sequence

from chartcite.errors import ChartciteError, suggest
from chartcite.evaluation.measures import MEASURES, Measure, Unavailable, consistency

_GROUPS = {"default": [name for name, entry in MEASURES.items() if entry.is_default], "all": list(MEASURES)}
_NOT_INCLUDED = ("dae", "clinical_bleurt")


def load_measures(
    asked: Sequence[str], models: Mapping[str, str], given: Collection[str]
) -> tuple[dict[str, Measure], dict[str, str]]:
    """The measures by name, and why each other one is not run. `given` is which of source and target the cases have.

    A measure that was named, or given a model, must run. One that came in a group may be left out.
    """
    _check_names(asked, models)
    loaded: dict[str, Measure] = {}
    not_run: dict[str, str] = {}
    wanted = [member for group in asked for member in _GROUPS.get(group, [group])]
    for name in dict.fromkeys([*wanted, *models]):
        try:
            loaded[name] = _load(name, models.get(name), given)
        except Unavailable as lack:
            if name in asked or name in models:
                raise ChartciteError(f"{name} {lack}.") from None
            not_run[name] = str(lack)
    plug_ins = {name.rpartition(":")[2].lower() for name in loaded}
    for name in _NOT_INCLUDED:
        if name not in plug_ins:
            not_run[name] = f"its checkpoint is not included. Plug yours in with --measure MODULE:{name}"
    return loaded, not_run


def _load(name: str, model: str | None, given: Collection[str]) -> Measure:
    if name not in MEASURES:
        return consistency(name)
    entry = MEASURES[name]
    if lacking := [field for field in entry.needs if field not in given]:
        raise Unavailable(f'needs a "{lacking[0]}" for each case')
    return entry.load(model)


def _check_names(asked: Sequence[str], models: Mapping[str, str]) -> None:
    for name in asked:
        if name.lower() in _NOT_INCLUDED:
            raise ChartciteError(f"{name} is not included. Plug yours in with --measure MODULE:{name.lower()}.")
        if name not in MEASURES and name not in _GROUPS and ":" not in name:
            raise ChartciteError(f"No measure is named '{name}'. {suggest(name, [*MEASURES, *_GROUPS])}")
    with_models = [name for name, entry in MEASURES.items() if entry.takes_model]
    for name, model in models.items():
        if name not in with_models or not model:
            raise ChartciteError(f"Write --model MEASURE=NAME, where MEASURE is one of: {', '.join(with_models)}.")
