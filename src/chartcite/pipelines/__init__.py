"""Presets, and the loading, checking and running of pipelines."""
