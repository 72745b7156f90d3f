"""Grafting: an L1 model that grows by the features with the largest gradients."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse, special

from lingprof import Array, Floats, Ints, LingprofError, jit

#: This many features are added one at a time. After them, each step is a third of the model.
_SINGLY = 30
_ROUGH, _FINE = 1e-4, 1e-6


class Graft:
    """Minimises the mean loss plus `penalty` times the sum of the absolute weights.

    The loss is that of a multi-class maximum-entropy model or, if `y` holds floats, half the
    squared error. `matrix` is dense or sparse, and its columns should be on one scale.
    """

    def __init__(self, matrix: Any, y: Any) -> None:
        self._matrix = sparse.csc_matrix(matrix, dtype=float, copy=True)
        self._matrix.sum_duplicates()
        self._dense = np.asarray(matrix, float) if not sparse.issparse(matrix) else None
        y = np.asarray(y)
        if y.shape != self._matrix.shape[:1] or not np.isfinite(self._matrix.data).all():
            raise LingprofError("Grafting needs one label for each row, and no nulls.")
        self._squared = y.dtype.kind == "f"
        self.classes = np.zeros(1) if self._squared else np.unique(y)
        self._truth = y[None] if self._squared else np.equal.outer(self.classes, y).astype(float)
        share = self._truth.mean(axis=1)
        self.bias: Floats = share if self._squared else np.log(share)
        self._scores = np.repeat(self.bias[:, None], len(y), axis=1)
        #: The columns in the order in which they were added, and their gradients at that time.
        self.order: Ints = np.zeros(0, np.intp)
        self.gradients: Floats = np.zeros(0)
        #: A row for each class, and a column for each of `order`.
        self.weights: Floats = np.zeros((len(share), 0))
        # Of two classes, the first needs no weights.
        self._free = range(int(len(share) == 2), len(share))

    def largest_penalty(self) -> float:
        """The penalty at which a new model would stay empty."""
        return float(abs(self._gradient(self._matrix, self._dense)).max(initial=0))

    def scores(self, matrix: Any) -> Floats:
        return np.asarray(matrix[:, self.order] @ self.weights.T + self.bias)

    def loss(self, scores: Floats, y: Array) -> float:
        """The mean loss on other rows. Those of a class that the model never saw are left out."""
        if self._squared:
            return float(((scores[:, 0] - y) ** 2).mean() / 2)
        truth = np.equal.outer(y, self.classes)
        return float(-special.log_softmax(scores, axis=1)[truth].sum() / max(truth.sum(), 1))

    def objective(self, penalty: float) -> float:
        if self._squared:
            loss = ((self._scores - self._truth) ** 2).mean() / 2
        else:
            loss = (_log_sum(self._scores) - (self._scores * self._truth).sum(axis=0)).mean()
        return float(loss + penalty * abs(self.weights).sum())

    def fit(self, penalty: float, tolerance: float = _FINE) -> Graft:
        for _ in self.grow(penalty, tolerance=tolerance):
            pass
        return self

    def grow(
        self, penalty: float, singly: int = _SINGLY, tolerance: float = _FINE
    ) -> Iterator[int]:
        """Add features until no gradient outweighs the penalty. Yields the size after each step."""
        size = len(self._scores[0])
        # An error is at most 1, so a column that sums to less than the penalty can never enter.
        reach = np.asarray(abs(self._matrix).sum(axis=0))[0] / size
        possible = np.flatnonzero((reach > penalty) | self._squared | (self._dense is not None))
        possible = np.union1d(possible, self.order)
        candidates, settled = self._matrix[:, possible], False
        while True:
            gradient = self._gradient(candidates, self._dense)
            strength = abs(gradient).max(axis=0)
            strength[possible.searchsorted(self.order)] = 0
            waiting = np.flatnonzero(strength > penalty * (1 + 1e-3))
            step = 1 if len(self.order) < singly else max(len(self.order) // 3, 50 * (not singly))
            best = waiting[np.argsort(-strength[waiting], kind="stable")[:step]]
            self.order = np.append(self.order, possible[best])
            self.gradients = np.append(self.gradients, strength[best])
            self.weights = np.pad(self.weights, ((0, 0), (0, len(best))))
            pulled = abs(gradient[:, possible.searchsorted(self.order)]) > penalty
            if settled and not len(best):
                return
            before = self.objective(penalty)
            self._optimise(
                pulled | (self.weights != 0), penalty, _ROUGH if len(best) else tolerance
            )
            settled = not len(best) and before - self.objective(penalty) <= 10 * tolerance * before
            yield len(self.order)

    def _gradient(self, columns: Any, dense: Floats | None) -> Floats:
        fitted = self._scores if self._squared else np.exp(self._scores - _log_sum(self._scores))
        error = (fitted - self._truth) / fitted.shape[1]
        return np.asarray((columns.T @ error.T).T if dense is None else error @ dense)

    def _optimise(self, active: Array, penalty: float, tolerance: float) -> None:
        """Newton steps on one class at a time, until a round of all gains next to nothing."""
        objective = self.objective(penalty)
        while True:
            powers = np.exp(self._scores - (top := self._scores.max(axis=0)))
            for k in self._free:
                rest = None
                if not self._squared:
                    powers[k] = 0
                    rest = top + np.log(np.maximum(powers.sum(axis=0), 1e-300))
                self._newton(k, np.flatnonzero(active[k]), rest, penalty * len(top))
                powers[k] = np.exp(np.minimum(self._scores[k] - top, 700))
            objective, before = self.objective(penalty), objective
            if before - objective <= tolerance * before:
                return

    def _newton(self, k: int, own: Ints, rest: Floats | None, penalty: float) -> None:
        """With the other classes fixed, a class is a binary model whose offset is `rest`."""
        truth, old, matrix = self._truth[k], self.weights[k, own], self._matrix
        margin = self._scores[k] - (0 if rest is None else rest)
        fitted = margin if rest is None else special.expit(margin)
        curve = np.ones_like(fitted) if rest is None else np.maximum(fitted * (1 - fitted), 1e-8)
        new, arrays = old.copy(), (matrix.indptr, matrix.indices, matrix.data)
        change, shift = _descend(*arrays, self.order[own], new, truth - fitted, curve, penalty)

        def cost(step: float) -> float:
            moved = margin + step * change
            loss = (moved - truth) ** 2 / 2 if rest is None else _softplus(moved) - truth * moved
            return float(loss.sum() + penalty * abs(old + step * (new - old)).sum())

        start = cost(0)
        step = next((0.5**i for i in range(30) if cost(0.5**i) <= start), 0.0)
        self.weights[k, own] = new if step == 1 else old + step * (new - old)
        self.bias[k] += step * shift
        self._scores[k] += step * change


def _softplus(x: Floats) -> Floats:
    return np.asarray(np.maximum(x, 0) + np.log1p(np.exp(-abs(x))))


def _log_sum(scores: Floats) -> Floats:
    top = scores.max(axis=0)
    return np.asarray(top + np.log(np.exp(scores - top).sum(axis=0)))


@jit
def _descend(
    starts: Array,
    rows: Array,
    data: Floats,
    columns: Ints,
    weights: Floats,
    error: Floats,
    curve: Floats,
    penalty: float,
) -> tuple[Floats, float]:
    """Coordinate descent on the weights, in place. Returns how the scores and the bias change."""
    bend, before, bias, first = np.full(len(columns), 1e-12), error.copy(), 0.0, 0.0
    for j, column in enumerate(columns):
        for i in range(starts[column], starts[column + 1]):
            bend[j] += data[i] ** 2 * curve[rows[i]]
    for sweep in range(20):
        shift = error.sum() / curve.sum()
        error -= shift * curve
        bias += shift
        gain = 0.0
        for j, column in enumerate(columns):
            own, x = (
                rows[starts[column] : starts[column + 1]],
                data[starts[column] : starts[column + 1]],
            )
            pull = weights[j] * bend[j]
            # A full column needs no indices, so that its loops vectorise.
            full = len(own) == len(error)
            for i in range(len(x)):
                pull += x[i] * error[i if full else own[i]]
            move = np.sign(pull) * max(abs(pull) - penalty, 0) / bend[j] - weights[j]
            if move != 0:
                weights[j] += move
                gain += move * move * bend[j]
                for i in range(len(x)):
                    row = i if full else own[i]
                    error[row] -= move * x[i] * curve[row]
        first = first if sweep else gain
        if gain <= 0.03 * first:
            break
    return (before - error) / curve, bias
