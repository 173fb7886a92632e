"""The only place that loads or runs a model."""
