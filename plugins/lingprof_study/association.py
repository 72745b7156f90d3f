"""Correlations of many columns with one, under controls and with rows that share a document."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from scipy import linalg, sparse, stats
from scipy.interpolate import BSpline

from lingprof import Array, Floats, Ints, Mask

# A column that the controls leave less than this share of its variance is a function of them.
_DETERMINED = 1e-6
# This many pairs of rows must bear out that a column is a function of the controls.
_EVIDENCE = 20


def complete(values: Floats) -> Iterator[tuple[Mask, Ints]]:
    """The rows without nulls, for each set of columns that have the same ones."""
    present = ~np.isnan(values)
    alike: dict[bytes, list[int]] = {}
    for number, pattern in enumerate(np.packbits(present, axis=0).T):
        alike.setdefault(pattern.tobytes(), []).append(number)
    for columns in alike.values():
        yield present[:, columns[0]], np.array(columns)


def _spline(x: Floats, pieces: int) -> Floats:
    """A cubic spline basis on the ranks, which reaches into the tails whatever the skew."""
    knots = np.r_[[0] * 3, np.linspace(0, 1, pieces + 1), [1] * 3]
    return np.asarray(BSpline.design_matrix(stats.rankdata(x) / (len(x) + 1), knots, 3).toarray())


def _powers(x: Floats) -> Floats:
    return np.c_[x, np.log(x), 1 / x, np.sqrt(x)] if x.min() > 0 else x[:, None]


def basis(controls: Sequence[Array], size: int) -> Floats:
    """Orthonormal columns that span smooth functions of the controls. Integer codes are classes."""
    parts = [np.ones((size, 1))]
    smooth = []
    for x in controls:
        values = np.unique(x)
        if x.dtype.kind != "f" or len(values) <= min(30, max(2, size // 10)):
            parts.append(np.equal.outer(x, values).astype(float))
        else:
            parts += [_powers(x), _spline(x, min(12, size // 50))] if size >= 50 else [_powers(x)]
        smooth += [x] * (x.dtype.kind == "f")
    for a, b in combinations(smooth, 2) if size >= 200 else ():
        for left, right in ((_powers(a), _powers(b)), (_spline(a, 1), _spline(b, 1))):
            parts.append((left[:, :, None] * right[:, None, :]).reshape(size, -1))
    joined = np.hstack(parts)
    return np.asarray(
        linalg.orth(joined / np.maximum(np.linalg.norm(joined, axis=0), 1e-300), 1e-10)
    )


def _functions(values: Floats, controls: Sequence[Array]) -> Mask:
    """The columns that are plainly functions of the controls, however rough.

    They rise or fall with one control, or agree wherever rows that differ have equal controls.
    """
    found = np.zeros(values.shape[1], bool)
    for control in controls:
        ordered = values[control.argsort(kind="stable")]
        steps, tied = np.diff(ordered, axis=0), np.diff(np.sort(control)) == 0
        if (~tied).sum() >= _EVIDENCE:
            monotone = (steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)
            found |= monotone & ~steps[tied].any(axis=0)
    if controls:
        order = np.lexsort(controls)
        tied = ~np.diff(np.transpose(controls)[order], axis=0).any(axis=1)
        differs = np.nan_to_num(np.diff(values[order], axis=0)[tied]) != 0
        compared = ~np.isnan(np.diff(values[order], axis=0)[tied][differs.any(axis=1)])
        found |= (compared.sum(axis=0) >= _EVIDENCE) & ~differs.any(axis=0)
    return found


def _residuals(values: Floats, span: Floats) -> Floats:
    """Columns of length 1 without what the span explains; NaN if that leaves nothing."""
    centred = values - values.mean(axis=0)
    left = centred - span @ (span.T @ centred)
    length = np.linalg.norm(left, axis=0)
    real = (length**2 > _DETERMINED * (centred**2).sum(axis=0)) & (np.ptp(values, axis=0) > 0)
    return np.asarray(left / np.where(real, length, np.nan))


def associate(
    values: Floats, y: Floats, groups: Ints, controls: Sequence[Array] = (), ranked: bool = False
) -> Floats:
    """Five rows, with a column for each of the values': n, r, its 95% interval, and p."""
    result = np.full((5, values.shape[1]), np.nan)
    for rows, columns in complete(values):
        result[0, columns] = n = int(rows.sum())
        if n < 4:
            continue
        both = np.c_[values[rows][:, columns], y[rows]]
        span = basis([control[rows] for control in controls], n)
        left = _residuals(stats.rankdata(both, axis=0) if ranked else both, span)
        x, z = left[:, :-1], left[:, -1:]
        r = (x * z).sum(axis=0).clip(-1, 1)
        if (free := n - span.shape[1] - 1) < 2:
            continue
        with np.errstate(all="ignore"):
            t, degrees, effective = (
                r * np.sqrt(free / (1 - r**2)),
                free,
                np.full(len(r), free - 1.0),
            )
            own = np.unique(groups[rows], return_inverse=True)[1]
            if controls or own.max() + 1 < n:
                # The textbook spread would be too small, so it is measured, by document.
                count = own.max() + 1
                member = sparse.csr_matrix((np.ones(n), (own, np.arange(n))))
                scale = count / (count - 1) * (n - 1) / free
                null = ((member @ (x * z - r / n)) ** 2).sum(axis=0) * scale
                spread = ((member @ (x * z - r * (x**2 + z**2) / 2)) ** 2).sum(axis=0) * scale
                t, degrees = np.minimum(abs(t), abs(r) / np.sqrt(null)), min(free, count - 1)
                effective = np.minimum(effective, (1 - r**2) ** 2 / spread)
            margin = stats.norm.isf(0.025) * np.sqrt((1 + ranked * r**2 / 2) / effective)
            low, high = np.tanh(np.arctanh(r) + np.outer([-1, 1], np.nan_to_num(margin)))
        result[1:, columns] = r, low, high, 2 * stats.t.sf(abs(t), degrees)
    result[1:, _functions(values, controls)] = np.nan
    return result


def corrected(p: Floats) -> Floats:
    """Benjamini and Hochberg's adjusted p-values, over the tests that could be made."""
    q, made = p.copy(), ~np.isnan(p)
    if made.any():
        q[made] = stats.false_discovery_control(p[made])
    return q


def strongest_first(effects: Floats, sizes: Array) -> Ints:
    """What is defined in under a tenth of the rows comes last, as chance can make it large."""
    rare = sizes < sizes.max(initial=0) / 10
    return np.lexsort((-np.nan_to_num(abs(effects), nan=-1).round(12), rare | np.isnan(effects)))


def leaders(values: Floats, order: Ints, threshold: float) -> Ints:
    """For each column, the first in this order whose ranks correlate with its own that closely."""
    ranks = stats.rankdata(values, axis=0, nan_policy="omit")
    present = (~np.isnan(ranks)).astype(float)
    ranks = np.nan_to_num(ranks - (present.sum(axis=0) + 1) / 2)
    leader, found = np.arange(values.shape[1]), list[int]()
    with np.errstate(all="ignore"):
        n, sums, squares = present.T @ present, ranks.T @ present, (ranks**2).T @ present
        spread = squares - sums**2 / n
        alike = abs(ranks.T @ ranks - sums * sums.T / n) / np.sqrt(spread * spread.T)
    # Features that are defined for different rows are different features.
    alike[n < 0.9 * np.maximum.outer(n.diagonal(), n.diagonal())] = 0
    for column in order:
        close = np.flatnonzero(alike[column, found] >= threshold)
        if len(close):
            leader[column] = found[close[0]]
        else:
            found.append(column)
    return leader
