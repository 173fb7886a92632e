"""Presets, and the loading, checking and running of pipelines."""

from chartcite.pipelines.loading import LoadedPipeline, load_pipeline
from chartcite.pipelines.running import run_cases

__all__ = ["LoadedPipeline", "load_pipeline", "run_cases"]
