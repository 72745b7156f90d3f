"""Cross-validates a plan, its baselines and its ablations."""

from __future__ import annotations

from functools import partial
from typing import Any

import attrs
import numpy as np
import polars as pl

import lingprof
from lingprof import Floats, Ints
from lingprof_study.data import Data, numbers
from lingprof_study.fitting import Plan, decide
from lingprof_study.metrics import measure
from lingprof_study.recipe import BASELINE


@attrs.frozen(eq=False)
class Trial:
    """Cross-validation on fixed folds, so that all the models meet the same test rows."""

    plan: Plan
    y: Floats
    groups: Ints
    #: For each fold its training rows, its test rows, and the data as those training rows see it.
    folds: list[tuple[Ints, Ints, Data]]

    def run(self, label: str, view: Any = None, among: Ints | None = None) -> tuple[Floats, Floats]:
        """Held-out predictions and scores. `view` gives the data and columns to use."""
        results = np.full((2, len(self.y)), np.nan)
        with lingprof.progress(f"Cross-validating {label}", len(self.folds)) as advance:
            for train, test, data in self.folds:
                if among is not None:
                    train, test = np.intersect1d(train, among), np.intersect1d(test, among)
                if len(train) and len(test):
                    data, allowed = view(data) if view else (data, None)
                    fitted = self.plan.fit(
                        data.take(train), self.y[train], self.groups[train], allowed
                    )
                    outputs = fitted.outputs(
                        data.values[test], data.counts[test], len(self.plan.target.classes)
                    )
                    results[:, test] = decide(self.plan.target, outputs)
                advance(1)
        return results[0], results[1]

    def measured(self, guess: Floats, score: Floats, rows: Any = slice(None)) -> dict[str, Any]:
        y, guess, score = self.y[rows], guess[rows], score[rows]
        made = ~np.isnan(guess)
        return {"n": int(made.sum())} | measure(self.plan.target, y[made], guess[made], score[made])

    def baselines(self, data: Data) -> list[dict[str, Any]]:
        numeric = self.plan.target.kind == "numeric"
        # Taken fold by fold, the commonest class would be the one that the test rows lack.
        values, counts = np.unique(self.y, return_counts=True)
        guess = np.full(len(self.y), self.y.mean() if numeric else values[counts.argmax()])
        constant = self.measured(guess, np.zeros(len(guess)))
        rows = [{"model": "mean" if numeric else "majority"} | constant]
        if not all(map(data.has, BASELINE)):
            data.notes.append(f"The length baseline needs {' and '.join(BASELINE)} in the table.")
            return rows
        values = np.transpose([numbers(data.column(name)) for name in BASELINE])
        lengths = attrs.evolve(data, values=values, features={}, patterns=None)
        plain = attrs.evolve(self, plan=attrs.evolve(self.plan, select=None))
        scores = self.measured(*plain.run("the baseline", lambda _: (lengths, None)))
        return [*rows, {"model": "word and sentence length"} | scores]

    def ablation(self, data: Data, field: str) -> pl.DataFrame:
        """Each family or branch alone, and left out. The patterns count as one."""
        parts = [getattr(feature, field) for feature in data.features.values()]

        def view(name: str, alone: bool, own: Data) -> tuple[Data, Ints]:
            part = np.array(parts + ["patterns"] * own.counts.shape[1])
            return own, np.flatnonzero((part == name) == alone)

        rows = [
            {field: name, "used": "alone" if alone else "left out"}
            | self.measured(*self.run(name, partial(view, name, alone)))
            for name in dict.fromkeys(parts + ["patterns"] * bool(data.patterns))
            for alone in (True, False)
        ]
        return pl.DataFrame(rows).fill_nan(None)
