"""Plug-in measures, as a user would write them."""

import subprocess
import sys


def dae(sources, texts):
    return [sum(word in source for word in text.split()) for source, text in zip(sources, texts, strict=True)]


dae.model = "my-dae-checkpoint"


def clinical_bleurt(targets, texts):
    return [float(target == text) for target, text in zip(targets, texts, strict=True)]


clinical_bleurt.reads = "target"


def too_few(sources, texts):
    return []


def not_finite(sources, texts):
    return [float("nan")] * len(texts)


def quoting(sources, texts):
    raise ValueError(sources[0])


def starting_a_program(sources, texts):
    return [subprocess.run([sys.executable, "-c", ""], check=True).returncode] * len(texts)
