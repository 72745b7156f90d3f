"""The fast route: spaCy's own weights and rules, run over whole columns."""

from lingprof_spacy.fast.route import FastRoute
from lingprof_spacy.fast.work import Unknown

__all__ = ["FastRoute", "Unknown"]
