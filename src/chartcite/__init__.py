"""Cited, checked answers to patients' questions from their own clinical notes."""
