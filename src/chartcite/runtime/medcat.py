"""Clinical concepts from the user's own MedCAT model pack."""

from collections.abc import Callable
from pathlib import Path

from chartcite.errors import ChartciteError

EntityFinder = Callable[[str], list[tuple[int, int]]]
"""Gives the spans of the entities in a text."""


def load_medcat(pack: Path) -> EntityFinder:
    try:
        from medcat.cat import CAT
    except ImportError:
        raise ChartciteError("A MedCAT pack needs MedCAT. Run: pip install medcat") from None
    try:
        annotator = CAT.load_model_pack(str(pack))
    except Exception as error:  # MedCAT passes on whatever its archive and model readers raise
        raise ChartciteError(
            f"MedCAT cannot load {pack} ({type(error).__name__}). Name a model pack made for the installed version."
        ) from error
    return lambda text: [(found["start"], found["end"]) for found in annotator.get_entities(text)["entities"].values()]
