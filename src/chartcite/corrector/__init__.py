"""MEDAL (Li et al.): making non-factual samples, and correcting text against its source."""

from chartcite.corrector.corrector import Corrector

__all__ = ["Corrector"]
