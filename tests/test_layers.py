"""Imports point one way, as docs/architecture.md lays the packages out."""

import graphlib
import re
from collections import defaultdict
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src" / "chartcite"
LAYERS = [
    "cli server api",
    "submission evaluation augmentation training",
    "pipelines",
    "components",
    "triage ranking chart citation composing generation chat gate corrector review store",
    "runtime clinical data",
    "errors version",
]
DEPTH = {package: depth for depth, layer in enumerate(LAYERS) for package in layer.split()}


def imports():
    found = defaultdict(set)
    for file in SOURCE.rglob("*.py"):
        package = file.relative_to(SOURCE).parts[0].removesuffix(".py")
        named = re.findall(r"^\s*(?:from|import) chartcite\.(\w+)", file.read_text("utf-8"), re.MULTILINE)
        found[package] |= set(named) - {package}
    del found["__init__"]
    return found


def test_no_package_imports_from_a_layer_above_it():
    assert [
        (user, used) for user, all_used in imports().items() for used in all_used if DEPTH[used] < DEPTH[user]
    ] == []


def test_packages_have_no_cycle():
    assert set(graphlib.TopologicalSorter(imports()).static_order()) == set(DEPTH)
