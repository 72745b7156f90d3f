"""From features and counts to the matrix that a model sees, fitted on training rows alone."""

from __future__ import annotations

from typing import TypeAlias

import attrs
import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from lingprof import Array, Floats, Ints

Matrix: TypeAlias = Floats | sparse.csr_matrix

# On average the features of a row have length 1, and its patterns this length.
_PATTERN_LENGTH = 0.5**0.5


@attrs.frozen(eq=False)
class Scaler:
    """Nulls become medians, and z-scores go through arsinh, which draws outliers in."""

    #: The feature columns that are used, and what is known of each.
    features: Ints
    median: Floats
    mean: Floats
    sd: Floats
    centre: Floats
    length: float
    #: The pattern columns that are used, and their inverse document frequencies.
    patterns: Ints
    idf: Floats

    @classmethod
    def fit(cls, values: Floats, counts: sparse.csr_matrix, allowed: Ints | None = None) -> Scaler:
        """`allowed` numbers the columns as `Data.names` does."""
        rows = np.bincount(counts.indices, minlength=counts.shape[1])
        usable = np.append(np.fmin.reduce(values) < np.fmax.reduce(values), rows >= 2)
        if allowed is not None:
            usable &= np.isin(np.arange(len(usable)), allowed)
        features, patterns = map(np.flatnonzero, np.split(usable, [values.shape[1]]))
        own = np.sort(values[:, features], axis=0)
        n, columns = (~np.isnan(own)).sum(axis=0), np.arange(len(features))
        median = (own[(n - 1) // 2, columns] + own[n // 2, columns]) / 2
        own = np.where(np.isnan(own), median, own)
        mean, sd = own.mean(axis=0), own.std(axis=0)
        z = np.arcsinh((own - mean) / sd)
        length = float(np.sqrt(z.var(axis=0).sum())) or 1.0
        idf = 1 + np.log((1 + len(values)) / (1 + rows[patterns]))
        return cls(features, median, mean, sd, z.mean(axis=0), length, patterns, idf)

    def columns(self, width: int) -> Ints:
        """For each column of the matrix, its number among `width` features and the patterns."""
        return np.append(self.features, width + self.patterns)

    def _scores(self, values: Floats) -> Floats:
        own = values[:, self.features]
        filled = np.where(np.isnan(own), self.median, own)
        return np.asarray(np.arcsinh((filled - self.mean) / self.sd) - self.centre)

    def matrix(self, values: Floats, counts: sparse.csr_matrix) -> Matrix:
        """For models: features, then patterns with tf-idf weights."""
        if not len(self.patterns):
            return self._scores(values) / self.length
        own = counts[:, self.patterns]
        own.data = (1 + np.log(own.data)) * self.idf[own.indices]
        return _joined(self._scores(values) / self.length, normalize(own) * _PATTERN_LENGTH)

    def comparable(self, values: Floats, counts: sparse.csr_matrix) -> Matrix:
        """For selection, where weights are compared: z-scores, then whether a pattern occurs."""
        scores = self._scores(values)
        return _joined(scores, counts[:, self.patterns].sign()) if len(self.patterns) else scores


def _joined(dense: Floats, counts: sparse.csr_matrix) -> sparse.csr_matrix:
    return sparse.hstack([sparse.csr_matrix(dense), counts], "csr")


def dense(matrix: Matrix) -> Array:
    return matrix if isinstance(matrix, np.ndarray) else np.asarray(matrix.toarray())
