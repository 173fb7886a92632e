"""Turning evidence into a reply by a closed set of edits, one kind of edit a file."""
