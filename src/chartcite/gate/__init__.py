"""Judges a sentence against its evidence: exact checks on its facts, then an entailment model."""

from chartcite.gate.judge import Judge
from chartcite.gate.verdicts import Problem, Verdict

__all__ = ["Judge", "Problem", "Verdict"]
