"""What the two scikit-learn transformers share: their input, and settings frozen by `fit`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import polars as pl
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from lingprof._corpus import Columns
from lingprof._errors import LingprofError
from lingprof._extractor import Extractor
from lingprof._frames import is_pandas
from lingprof._signature import Signature, check_signature

_FROZEN = ("language", "backend", "model", "level", "lines", "ignore", "options")


class TextEstimator(BaseEstimator):  # type: ignore[misc]
    text_column: str | None
    workers: int
    remember: bool
    signature_: Signature

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return "signature_" in vars(self)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_opened"}

    def _freeze(self) -> None:
        """Forget any earlier fit, and note the settings that every later run will have."""
        for name in [name for name in vars(self) if name.endswith("_") or name == "_opened"]:
            delattr(self, name)
        self._settings = {name: getattr(self, name) for name in _FROZEN if hasattr(self, name)}
        self._settings["options"] = dict(self._settings["options"] or {})

    def _extractor(self, features: Any, **other: Any) -> Extractor:
        settings = self._settings | other
        return Extractor(features, workers=self.workers, remember=self.remember, **settings)

    def _selection(self) -> Any:
        """What the fitted estimator extracts."""
        raise NotImplementedError

    def _tables(self, texts: Any) -> Iterable[pl.DataFrame]:
        """The tables of a fitted estimator, which stop if the features are not the fitted ones."""
        check_is_fitted(self, "signature_")
        if "_opened" not in vars(self):
            self._opened = self._extractor(self._selection())
        try:
            for number, table in enumerate(self._opened.stream(self._texts(texts))):
                if not number:
                    self.signature_ = self.signature_ or self._opened.signature
                    check_signature(self.signature_, self._opened.signature)
                yield table
        finally:
            self._opened.close()

    def _texts(self, texts: Any) -> Any:
        """The texts alone, from whatever a Pipeline or ColumnTransformer hands over."""
        if isinstance(texts, str | Mapping):
            raise LingprofError(f"Give a list or column of texts, not one {type(texts).__name__}.")
        if isinstance(texts, np.ndarray) and texts.ndim == 2:
            if texts.shape[1] != 1:
                raise LingprofError(f"Give one column of texts; this array has {texts.shape[1]}.")
            texts = texts[:, 0]
        if isinstance(texts, pl.DataFrame) or (is_pandas(texts) and texts.ndim == 2):
            labels = {str(label): label for label in texts.columns}
            names = list(labels)
            if self.text_column is not None or len(names) > 1:
                names = [Columns.choose(names, names, self.text_column, None).text]
            texts = texts[labels[names[0]]]
        if isinstance(texts, np.ndarray):
            return texts.tolist()
        return texts.to_list() if is_pandas(texts) or isinstance(texts, pl.Series) else texts
