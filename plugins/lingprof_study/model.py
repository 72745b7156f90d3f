"""A trained model, with all that it needs to score new texts."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Mapping, Sequence
from typing import Any

import attrs
import numpy as np
import polars as pl
from scipy import sparse, stats

from lingprof import Array, Family, Floats, LingprofError, PatternFamily
from lingprof_study import storage
from lingprof_study.data import Data, cells, numbers
from lingprof_study.fitting import Fitted, Plan
from lingprof_study.metrics import pearson
from lingprof_study.predictors import Forest, Kernel, Linear
from lingprof_study.recipe import BASELINE, Recipe
from lingprof_study.scaling import Scaler
from lingprof_study.target import Target


@attrs.frozen(eq=False)
class Range:
    """What the training texts were like."""

    low: Floats
    high: Floats
    #: In 99 of 100 training texts, no more features than this lay beyond all the other texts'.
    usual: int
    #: The fewest and the most words, if known.
    words: Sequence[float]

    @classmethod
    def of(cls, data: Data) -> Range:
        low, high = np.fmin.reduce(data.values), np.fmax.reduce(data.values)
        alone = [(ends := data.values == end) & (ends.sum(axis=0) == 1) for end in (low, high)]
        usual = np.percentile((alone[0] | alone[1]).sum(axis=1), 99, method="lower")
        words = numbers(data.column("t_word")) if data.has("t_word") else np.array([0, 1e18])
        return cls(low, high, int(usual), [float(words.min()), float(words.max())])


@attrs.frozen(eq=False)
class Model:
    target: Target
    method: str
    #: The names of the features, in the order that the fitted models number them.
    columns: Sequence[str]
    #: The general model under "", and those for the values of the column `by`.
    fitted: Mapping[str, Fitted]
    by: str | None
    #: None if it was trained on a table without a signature.
    recipe: Recipe | None
    #: The pattern vectorizer as plain data, if there is one.
    patterns: Mapping[str, Any] | None
    #: What a training text was: a `document`, `paragraph` or `sentence`.
    unit: str
    range: Range
    #: 1 if the score rises with the length of words and sentences, and -1 if it falls.
    harder: int
    #: Families that were never packaged, which a file cannot hold.
    families: Sequence[Any] = attrs.field(default=(), metadata=storage.UNSAVED)
    #: The unpacked word tables, which last as long as the model.
    folder: Any = attrs.field(default=None, metadata=storage.UNSAVED)

    @classmethod
    def of(
        cls,
        data: Data,
        plan: Plan,
        y: Floats,
        fitted: Mapping[str, Fitted],
        by: str | None,
        selection: Sequence[Any],
    ) -> Model:
        unit = data.signature["level"] if data.signature else "document"
        # A parser splits some single sentences in two.
        if data.has("t_sent") and (numbers(data.column("t_sent")) == 1).mean() >= 0.75:
            unit = "sentence"
        lengths = [numbers(data.column(n)) for n in BASELINE if data.has(n)]
        trend = np.nansum([pearson(stats.rankdata(np.nan_to_num(x)), y) for x in lengths])
        recipe = data.recipe and attrs.evolve(
            data.recipe, keys={n: f.key for n, f in data.features.items()}
        )
        items = [f for s in selection for f in (s if isinstance(s, list | tuple) else [s])]
        patterns = data.patterns.vectorizer.to_dict() if data.patterns else None
        families = [item for item in items if isinstance(item, Family | PatternFamily)]
        harder = -1 if trend < 0 else 1
        return cls(
            plan.target,
            plan.method,
            list(data.features),
            fitted,
            by,
            recipe,
            patterns,
            unit,
            Range.of(data),
            harder,
            families,
        )

    def usable_recipe(self) -> Recipe:
        if self.recipe is None:
            raise LingprofError(
                "The table had no signature, so the model cannot compute its features. Train on "
                "the texts or on a file from `extract`, or give signature=extractor.signature."
            )
        self.recipe.check_files()
        return self.recipe

    def choose(self, rows: pl.DataFrame, notes: list[str]) -> Array:
        """The name of the fitted model for each row."""
        column = next((c for c in rows if c.name.casefold() == (self.by or "").casefold()), None)
        known = {name.casefold(): name for name in self.fitted}
        own = cells(column) if self.by and column is not None else [""] * len(rows)
        names = np.array([known.get(cell.casefold(), "") for cell in own], object)
        if self.by and (general := (names == "").sum()):
            notes.append(f"{general:,} texts have no known {self.by}, and get the general model.")
        return names

    def outputs(self, names: Array, values: Floats, counts: sparse.csr_matrix) -> Floats:
        """Each row's outputs, from the fitted model that is named for it."""
        width = 1 if self.fitted[""].link == "number" else len(self.target.classes)
        outputs = np.zeros((len(names), width))
        for name in set(names):
            rows = np.flatnonzero(names == name)
            outputs[rows] = self.fitted[name].outputs(values[rows], counts[rows], width)
        return outputs

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model with its settings, signature and word tables. The file is no pickle."""
        storage.save(attrs.evolve(self, recipe=self.usable_recipe().with_paths()), path)

    @classmethod
    def load(cls, path: str | os.PathLike[str], families: Sequence[Any] = ()) -> Model:
        """`families` are any that the model was trained with but that are not installed."""
        folder = tempfile.TemporaryDirectory(prefix="lingprof-")
        kinds = (cls, Range, Target, Recipe, Fitted, Scaler, Linear, Kernel, Forest)
        model: Model = storage.load(path, kinds, folder.name)
        return attrs.evolve(model, families=families, folder=folder)
