"""From a table to a finding: statistics, selection, models and reports."""

import importlib
from collections.abc import Callable
from typing import TYPE_CHECKING

from lingprof import hookimpl

if TYPE_CHECKING:
    from lingprof_study.clustering import cocluster
    from lingprof_study.comparison import compare
    from lingprof_study.correlation import correlate
    from lingprof_study.grafting import Graft
    from lingprof_study.model import Model
    from lingprof_study.prediction import predict
    from lingprof_study.ratings import agreement
    from lingprof_study.result import Result
    from lingprof_study.selection import select
    from lingprof_study.training import train

# These import SciPy and scikit-learn, which other commands should not wait for.
_LAZY = {
    "Graft": "grafting",
    "Model": "model",
    "Result": "result",
    "agreement": "ratings",
    "cocluster": "clustering",
    "compare": "comparison",
    "correlate": "correlation",
    "predict": "prediction",
    "select": "selection",
    "train": "training",
}

__all__ = [
    "Graft",
    "Model",
    "Result",
    "agreement",
    "cocluster",
    "compare",
    "correlate",
    "predict",
    "select",
    "train",
]


@hookimpl
def lingprof_commands() -> list[Callable[..., None]]:
    from lingprof_study import commands

    return commands.ALL


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'lingprof_study' has no attribute {name!r}")
        return getattr(importlib.import_module(f"lingprof_study.{_LAZY[name]}"), name)
