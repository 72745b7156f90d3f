"""The dense features as a scikit-learn transformer."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self, get_args

import numpy as np
import polars as pl
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from lingprof._arrays import Array, Floats
from lingprof._clean import Lines
from lingprof._errors import unknown
from lingprof._estimator import TextEstimator
from lingprof._registry import installed
from lingprof._settings import Selectable, selection

Nulls = Literal["median", "mean", "zero", "keep"]


class FeatureTransformer(TransformerMixin, TextEstimator):  # type: ignore[misc]
    """One row of features for each text. The settings are those of `Extractor`.

    `nulls` says what stands for an undefined value: the training texts' `median` or `mean`
    (0 if they have none), `zero`, or NaN with `keep`.
    """

    def __init__(
        self,
        features: Selectable | Iterable[Selectable] = "standard",
        *,
        nulls: Nulls = "median",
        language: str = "en",
        backend: str | None = None,
        model: str | os.PathLike[str] | None = None,
        lines: Lines = "wrap",
        ignore: str | re.Pattern[str] | None = None,
        options: Mapping[str, Any] | None = None,
        text_column: str | None = None,
        workers: int = 1,
        remember: bool = True,
    ) -> None:
        self.features = features
        self.nulls = nulls
        self.language = language
        self.backend = backend
        self.model = model
        self.lines = lines
        self.ignore = ignore
        self.options = options
        self.text_column = text_column
        self.workers = workers
        self.remember = remember

    def fit(self, X: Any, y: Any = None) -> Self:
        self._fit(X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Floats:
        return self._filled(self._fit(X))

    def transform(self, X: Any) -> Floats:
        tables = [table.select(self.keys_.values()) for table in self._tables(X)]
        return self._filled(pl.concat(tables))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        check_is_fitted(self, "signature_")
        return np.array(list(self.keys_), object)

    def _fit(self, texts: Any) -> pl.DataFrame:
        if self.nulls not in get_args(Nulls):
            raise unknown("policy for nulls", str(self.nulls), get_args(Nulls))
        self._freeze()
        with self._extractor(self.features) as extractor:
            table: pl.DataFrame = extractor.extract(self._texts(texts))
        #: The key behind each column.
        self.keys_ = {column: feature.key for column, feature in extractor.features.items()}
        self._loose = installed().unpackaged(selection(self.features))
        table = table.select(list(self.keys_)).cast(pl.Float64)
        #: What stands for a null in each column.
        self.fill_ = np.full(table.width, np.nan if self.nulls == "keep" else 0.0)
        if self.nulls in ("median", "mean"):
            self.fill_ = getattr(table, self.nulls)().fill_null(0).to_numpy()[0]
        self.signature_ = extractor.signature
        return table

    def _selection(self) -> Any:
        return [*self._loose, *self.keys_.values()]

    def _filled(self, table: pl.DataFrame) -> Floats:
        values = table.cast(pl.Float64).to_numpy()
        return np.where(np.isnan(values), self.fill_, values)
