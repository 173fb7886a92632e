"""Presets, and the loading, checking and running of pipelines."""

from typing import TYPE_CHECKING, Any

from chartcite.pipelines.quick_import import import_haystack

if TYPE_CHECKING:
    from chartcite.pipelines.loading import LoadedPipeline, load_pipeline
    from chartcite.pipelines.running import run_cases, warm_up

__all__ = ["LoadedPipeline", "load_pipeline", "run_cases", "warm_up"]


def __getattr__(name: str) -> Any:
    """Import Haystack on first use, so that listing and showing presets is quick."""
    if name not in __all__:
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    import_haystack()
    from chartcite.pipelines import loading, running

    return getattr(loading if hasattr(loading, name) else running, name)
