"""The three ways to rank predictors. Each gives a series of linear models of growing size."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import attrs
import numpy as np
from scipy import optimize, stats
from sklearn.feature_selection import f_classif
from sklearn.linear_model import Ridge

import lingprof
from lingprof import Array, Floats, Ints, LingprofError
from lingprof_study.association import leaders
from lingprof_study.data import Data
from lingprof_study.grafting import Graft
from lingprof_study.learners import logistic
from lingprof_study.scaling import Matrix, Scaler, dense
from lingprof_study.target import Target, folds

_COST = 0.01
_PENALTIES = 0.6 ** np.arange(1, 17)


class Step(NamedTuple):
    columns: Ints
    #: A row for each class of the training rows, or one row for numbers.
    weights: Floats
    bias: Floats


@attrs.frozen(eq=False)
class Problem:
    """Training rows. Classes are integer codes, and numbers are z-scores."""

    matrix: Matrix
    y: Array
    groups: Ints
    #: The family of each column that is a feature.
    families: Sequence[str]
    graded: bool
    seed: int
    #: How many folds a penalty is tried on.
    checks: int

    @classmethod
    def of(
        cls,
        data: Data,
        target: Target,
        y: Floats,
        groups: Ints,
        seed: int,
        checks: int = 1,
        allowed: Ints | None = None,
    ) -> tuple[Problem, Scaler]:
        scaler = Scaler.fit(data.values, data.counts, allowed)
        own = (y - y.mean()) / (y.std() or 1) if target.kind == "numeric" else target.codes(y)
        families = np.array([feature.family for feature in data.features.values()], object)
        matrix = scaler.comparable(data.values, data.counts)
        return cls(
            matrix, own, groups, list(families[scaler.features]), target.graded, seed, checks
        ), scaler

    @property
    def numeric(self) -> bool:
        return self.y.dtype.kind == "f"


class Ranking(NamedTuple):
    order: Ints
    steps: list[Step]
    #: What the method has to say of each column in `order`.
    details: dict[str, Any]
    penalty: float | None = None


def _penalty(problem: Problem) -> float:
    """The penalty with the least loss on held-out rows, going down until the loss rises."""
    matrix, y = problem.matrix, problem.y
    splits = list(
        islice(folds(y, problem.groups, max(problem.checks, 4), problem.seed), problem.checks)
    )
    models = [(Graft(matrix[train], y[train]), matrix[test], y[test]) for train, test in splits]
    penalties, losses = Graft(matrix, y).largest_penalty() * _PENALTIES, list[float]()
    for penalty in penalties:
        losses.append(0)
        for model, rows, truth in models:
            list(model.grow(penalty, singly=0, tolerance=1e-4))
            losses[-1] += model.loss(model.scores(rows), truth)
        if (len(losses) > 2 and losses[-1] > losses[-2] > losses[-3]) or losses[-1] > 1.02 * min(
            losses
        ):
            break
    return float(penalties[np.argmin(losses)])


def _grafting(problem: Problem, keep: int | None) -> Ranking:
    penalty, model, steps = _penalty(problem), Graft(problem.matrix, problem.y), {}
    for size in model.grow(penalty, tolerance=1e-5):
        steps[size] = Step(model.order, model.weights.copy(), model.bias.copy())
        if keep and size >= keep:
            break
    return Ranking(
        model.order[:keep], list(steps.values()), {"gradient": model.gradients[:keep]}, penalty
    )


def _step(problem: Problem, columns: Ints) -> Step:
    if not problem.numeric and len(np.unique(problem.y)) < 2:
        return Step(columns, np.zeros((1, len(columns))), np.zeros(1))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        own, y = problem.matrix[:, columns], problem.y
        model = Ridge(alpha=10).fit(own, y) if problem.numeric else logistic(own, y, 0.3)
    weights, bias = np.atleast_2d(model.coef_), np.atleast_1d(model.intercept_)
    if not problem.numeric and len(weights) == 1:
        weights, bias = np.r_[0 * weights, weights], np.r_[0, bias]
    return Step(columns, weights, bias)


def linear_svm(matrix: Matrix, y: Array, start: Floats) -> Floats:
    """A linear SVM with squared loss: for each class against the rest, its weights and its bias.

    Unlike scikit-learn's, it starts from given weights, which saves most of an elimination's time.
    """
    numeric = y.dtype.kind == "f"
    wanted = y[:, None] if numeric else np.where(np.equal.outer(y, np.unique(y)), 1.0, -1.0)

    def cost(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(-1, wanted.shape[1])
        error = matrix @ weights[:-1] + weights[-1] - wanted
        if not numeric:
            error[error * wanted > 0] = 0
        slope = 2 * _COST * np.vstack([matrix.T @ error, error.sum(axis=0)]) + weights
        return _COST * np.vdot(error, error) + flat @ flat / 2, slope.ravel()

    best = optimize.minimize(
        cost, start.T.ravel(), jac=True, method="L-BFGS-B", options={"ftol": 1e-6}
    )
    return np.asarray(best.x.reshape(-1, wanted.shape[1]).T)


def _elimination(problem: Problem, keep: int | None) -> Ranking:
    """The weakest columns go: half of thousands, a fifth of hundreds, the last 30 one by one."""
    order, steps = np.arange(size := problem.matrix.shape[1]), []
    model = np.zeros((1 if problem.numeric else len(np.unique(problem.y)), size + 1))
    while size:
        model = linear_svm(problem.matrix[:, order[:size]], problem.y, model)
        steps.append(Step(order[:size].copy(), model[:, :-1], model[:, -1]))
        strongest = np.argsort(-(model[:, :-1] ** 2).sum(axis=0), kind="stable")
        order[:size] = order[strongest]
        size = size // 2 if size > 2000 else max(size * 4 // 5, 30) if size > 30 else size - 1
        model = model[:, [*strongest[:size], -1]]
    return Ranking(order[:keep], steps[::-1], {})


def _families(problem: Problem, keep: int | None) -> Ranking:
    """Each family's best by rank correlation, then each one's next that is no near-duplicate."""
    if len(problem.families) < problem.matrix.shape[1]:
        raise LingprofError("The method `families` takes features only. Leave out the patterns.")
    values = dense(problem.matrix)
    ranks = stats.zscore(stats.rankdata(values, axis=0))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if problem.graded:
            strength = abs(stats.zscore(stats.rankdata(problem.y)) @ ranks) / len(ranks)
        else:
            ratio = f_classif(ranks, problem.y)[0] * (len(set(problem.y)) - 1)
            strength = np.sqrt(1 - 1 / (1 + ratio / (len(ranks) - len(set(problem.y)))))
    strength = np.nan_to_num(strength)
    best = np.argsort(-strength, kind="stable")
    family, picked = np.array(problem.families), []
    for name in dict.fromkeys(family[best]):
        own = best[family[best] == name]
        distinct = own[leaders(values[:, own], np.arange(len(own)), 0.9) == np.arange(len(own))]
        picked += [(place, -strength[i], i) for place, i in enumerate(distinct[: keep or 2])]
    order = np.array([i for *_, i in sorted(picked)], np.intp)
    steps = [_step(problem, order[:size]) for size in _sizes(len(order))]
    return Ranking(order, steps, {"correlation": strength[order]})


def _sizes(most: int) -> Iterator[int]:
    yield from (size for size in range(1, most) if size <= 10 or size % 5 == 0)
    yield most


METHODS: dict[str, Callable[[Problem, int | None], Ranking]] = {
    "grafting": _grafting,
    "elimination": _elimination,
    "families": _families,
}

DESCRIPTIONS = {
    "grafting": (
        "grafting (Perkins, Lacker and Theiler 2003; Wieling 2013), with the L1 penalty chosen on "
        "held-out training rows",
        "Perkins, Lacker and Theiler 2003; Wieling 2013",
    ),
    "elimination": (
        "recursive elimination with a linear support vector machine (Guyon et al. 2002)",
        "Guyon et al. 2002",
    ),
    "families": (
        "their rank correlation with the target, family by family (François and Fairon 2012)",
        "François and Fairon 2012",
    ),
}


def check_method(method: str, keep: int | None) -> None:
    if method not in METHODS:
        raise lingprof.unknown("selection method", method, METHODS)
    if keep is not None and keep < 1:
        raise LingprofError(f"keep must be at least 1; got {keep}.")
