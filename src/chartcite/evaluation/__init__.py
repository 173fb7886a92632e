"""Measures of evidence and text, and the scoring of submissions."""
