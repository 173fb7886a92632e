"""Reads a note as it is laid out: `notes.split_notes` gives its sentences, each with what its place on the page says.

text -> masks (page furniture, struck words) -> lines -> tables -> forms -> wraps -> boxes -> sentences -> headings
"""
