"""Checking a learner's answers, in the notebook."""

from nbhelpers.exercises._feedback import check, score, solution

__all__ = ["check", "score", "solution"]
