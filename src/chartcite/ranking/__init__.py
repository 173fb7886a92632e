"""Scoring note sentences against a message, and deciding which of them are evidence."""
