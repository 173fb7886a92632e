"""Judging a message from its own words: is it urgent, and does it ask anything clinical?"""
