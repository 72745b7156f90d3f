"""An analysis's rows: the predictors as matrices, and the other columns beside them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import attrs
import numpy as np
import polars as pl
from scipy import sparse

import lingprof
from lingprof import Array, Feature, Floats, Ints, LingprofError, Signature, listed
from lingprof_study.recipe import Recipe
from lingprof_study.sources import Texts


@attrs.frozen(eq=False)
class Patterns:
    """Counts for the rows of a Data. A fold uses only those that its training rows have."""

    vectorizer: lingprof.PatternVectorizer
    counts: sparse.csr_matrix
    texts: Texts
    #: Each row's document, and its row in the matrix of all the documents.
    document: Ints
    row: Ints

    def take(self, rows: Ints) -> Patterns:
        return Patterns(
            self.vectorizer, self.counts[rows], self.texts, self.document[rows], self.row[rows]
        )

    def learned_from(self, rows: Ints) -> Patterns:
        """Counted again, if a grammar is involved, with one that only these rows have taught."""
        if not self.vectorizer.learned_:
            return self
        fresh = lingprof.PatternVectorizer(**self.vectorizer.get_params())
        fresh.fit(self.texts.take(np.unique(self.document[rows])).numbered())
        return attrs.evolve(
            self, vectorizer=fresh, counts=fresh.transform(self.texts.numbered())[self.row]
        )


@attrs.frozen(eq=False)
class Data:
    #: The columns that are no predictors.
    rows: pl.DataFrame
    features: dict[str, Feature]
    #: A column for each feature, with NaN for null.
    values: Floats
    patterns: Patterns | None
    signature: Signature | None
    recipe: Recipe | None
    notes: list[str]

    def __len__(self) -> int:
        return len(self.values)

    @property
    def counts(self) -> sparse.csr_matrix:
        return self.patterns.counts if self.patterns else sparse.csr_matrix((len(self), 0))

    def names(self) -> Array:
        """The features' names, then the patterns'."""
        own: Any = self.patterns.vectorizer.get_feature_names_out() if self.patterns else []
        return np.concatenate([np.array(list(self.features), object), own])

    def column(self, name: str) -> pl.Series:
        name = lingprof.column_named(name, [*self.rows.columns, *self.features])
        if name in self.features:
            return pl.Series(
                name, self.values[:, list(self.features).index(name)], nan_to_null=True
            )
        return self.rows[name]

    def has(self, name: str) -> bool:
        return name in self.features or name in self.rows.columns

    def take(self, rows: Ints) -> Data:
        patterns = self.patterns and self.patterns.take(rows)
        return attrs.evolve(self, rows=self.rows[rows], values=self.values[rows], patterns=patterns)

    def learned_from(self, rows: Ints) -> Data:
        return attrs.evolve(self, patterns=self.patterns and self.patterns.learned_from(rows))

    def only(self, names: Sequence[str]) -> Data:
        """With these features as predictors, and the others as mere columns."""
        kept = np.isin(list(self.features), list(names))
        aside = [self.column(name) for name in self.features if name not in set(names)]
        features = {
            name: f for (name, f), keep in zip(self.features.items(), kept, strict=True) if keep
        }
        return attrs.evolve(
            self, rows=self.rows.with_columns(aside), features=features, values=self.values[:, kept]
        )

    def informative(self, *others: str | None) -> Data:
        """Without the features that do not vary, or that play another part."""
        parts = {self.column(name).name for name in others if name}
        low = np.fmin.reduce(self.values, initial=np.inf)
        varies = dict(
            zip(self.features, low < np.fmax.reduce(self.values, initial=-np.inf), strict=True)
        )
        if flat := [name for name in varies if not varies[name]]:
            self.notes.append(
                f"Left out {len(flat)} constant or empty features: {listed(flat, 4)}."
            )
        data = self.only([name for name in varies if varies[name] and name not in parts])
        if not data.features and not data.patterns:
            raise LingprofError("No feature varies between these texts.")
        return data

    def gaps(self, treatment: str) -> None:
        if count := np.isnan(self.values).any(axis=0).sum():
            self.notes.append(f"{count} features are null in some rows, which {treatment}.")

    def groups(self, column: str | None = None) -> Ints:
        """A number for each row, which those of one document, or of one group, share."""
        own = self.rows["id"] if "id" in self.rows.columns else pl.int_range(len(self), eager=True)
        links = [numbered(own)] + ([numbered(self.column(column))] if column else [])
        # A row joins its document to its group, so that neither is ever divided.
        ends = links[0], links[-1] + len(self)
        graph = sparse.coo_matrix((np.ones(len(self)), ends), (2 * len(self),) * 2)
        parts = sparse.csgraph.connected_components(graph, directed=False)[1]
        return np.asarray(np.unique(parts[links[0]], return_inverse=True)[1])


def numbered(column: pl.Series) -> Ints:
    """A number below the length for each value. Each null has its own."""
    first: dict[Any, int] = {}
    values = enumerate(column.cast(pl.String).str.strip_chars())
    return np.array([i if value is None else first.setdefault(value, i) for i, value in values])


def numbers(column: pl.Series) -> Floats:
    """A column as numbers, however they were typed, with NaN for gaps."""
    if column.dtype.is_numeric() or column.dtype == pl.Boolean:
        values = column.cast(pl.Float64).to_numpy()
    else:
        values = np.array(lingprof.read_numbers(cells(column), f"Column {column.name}"))
    return np.where(np.isfinite(values), values, np.nan)


def matrix_of(table: pl.DataFrame, names: Sequence[str]) -> Floats:
    return np.array([numbers(table[name]) for name in names]).reshape(len(names), len(table)).T


def cells(column: pl.Series) -> list[str]:
    return ["" if value is None or value != value else str(value).strip() for value in column]
