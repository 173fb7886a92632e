"""Constrained generation: what the tuned writer reads, and which of its outputs may be used."""
