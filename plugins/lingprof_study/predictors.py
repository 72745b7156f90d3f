"""Fitted models as plain arrays, which depend on no library's version and need no pickle.

Each gives a matrix's rows their scores, and says how far each column's value moved one row's
score, against the same row with 0 there: an average feature, or an absent pattern.
"""

from __future__ import annotations

from functools import cached_property
from typing import TypeAlias

import attrs
import numpy as np

from lingprof import Floats, Ints
from lingprof_study.scaling import Matrix, dense

#: The width of the radial kernel, for rows whose features have length 1 on average.
GAMMA = 0.3
_CHUNK = 1000


def squares(rows: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", rows, rows))


def radial(rows: Floats, others: Floats, their_squares: Floats) -> Floats:
    kernel = rows @ others.T
    kernel *= 2
    kernel -= squares(rows)[:, None]
    kernel -= their_squares
    kernel *= GAMMA
    return np.asarray(np.exp(kernel, out=kernel))


@attrs.frozen(eq=False)
class Linear:
    #: A row for each column of the matrix, and a column for each score.
    weights: Floats
    bias: Floats

    def scores(self, matrix: Matrix) -> Floats:
        return np.asarray(matrix @ self.weights + self.bias)

    def effects(self, row: Floats, score: int) -> Floats:
        return np.asarray(row * self.weights[:, score])


@attrs.frozen(eq=False)
class Kernel:
    """Radial in the features, which are the first columns, and linear in the patterns."""

    support: Floats
    coefficients: Floats
    linear: Linear

    @cached_property
    def _squares(self) -> Floats:
        return squares(self.support)

    def scores(self, matrix: Matrix) -> Floats:
        scores = self.linear.scores(matrix)
        for start in range(0, len(scores), _CHUNK):
            rows = dense(matrix[start : start + _CHUNK, : self.support.shape[1]])
            kernel = radial(rows, self.support, self._squares)
            scores[start : start + _CHUNK] += kernel @ self.coefficients
        return scores

    def effects(self, row: Floats, score: int) -> Floats:
        own = row[: self.support.shape[1]]
        parts = radial(own[None], self.support, self._squares)[0] * self.coefficients[:, score]
        change = self.support * (-2 * GAMMA * own)
        without = parts @ np.exp(change, out=change) * np.exp(GAMMA * own**2)
        effects = self.linear.effects(row, score)
        effects[: len(own)] += parts.sum() - without
        return effects


@attrs.frozen(eq=False)
class Forest:
    """Trees whose leaves add up. A child comes after its parent, and a leaf leads to itself."""

    roots: Ints
    column: Ints
    threshold: Floats
    #: For each node, where to go for a value up to the threshold, and for one above.
    children: Ints
    values: Floats
    bias: Floats

    def scores(self, matrix: Matrix) -> Floats:
        used, column = np.unique(self.column, return_inverse=True)
        matrix, starts = matrix[:, used], range(0, matrix.shape[0], _CHUNK)
        parts = [self._walk(dense(matrix[start : start + _CHUNK]), column) for start in starts]
        return np.concatenate([np.zeros((0, len(self.bias))), *parts])

    def effects(self, row: Floats, score: int) -> Floats:
        used, column = np.unique(self.column, return_inverse=True)
        varied = np.flatnonzero(row[used])
        rows = np.tile(row[used], (len(varied) + 1, 1))
        rows[np.arange(len(varied)), varied] = 0
        scores, effects = self._walk(rows, column)[:, score], np.zeros(len(row))
        effects[used[varied]] = scores[-1] - scores[:-1]
        return effects

    def _walk(self, rows: Floats, column: Ints) -> Floats:
        # scikit-learn chose its thresholds between single-precision values.
        single, node = rows.astype(np.float32), np.tile(self.roots, (len(rows), 1))
        while True:
            above = np.take_along_axis(single, column[node], axis=1) > self.threshold[node]
            node, before = self.children[node, above.astype(np.intp)], node
            if (node <= before).all():
                return np.asarray(self.values[node].sum(axis=1) + self.bias)


Predictor: TypeAlias = Linear | Kernel | Forest
