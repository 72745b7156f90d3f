"""The learning methods. Each fits a matrix at one of its settings and gives a plain predictor."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from scipy import optimize, special
from sklearn import ensemble, linear_model, svm, tree

from lingprof import Array, Floats, Ints, LingprofError
from lingprof_study.predictors import Forest, Kernel, Linear, Predictor, radial, squares
from lingprof_study.scaling import Matrix, dense

MOST_KERNEL_ROWS = 20_000
_COSTS = (0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)


class Learner:
    """`y` holds z-scores, or the codes of classes. `width` columns are features."""

    description: ClassVar[str]
    #: Its settings from the most cautious on, of which held-out rows choose one.
    settings: ClassVar[Sequence[float]] = (0,)
    #: Whether it takes ordered levels as classes, rather than as numbers.
    classifies: ClassVar[bool] = False

    def __init__(self, matrix: Matrix, width: int, y: Array, seed: int) -> None:
        self.matrix, self.width, self.y, self.seed = matrix, width, y, seed
        self.numeric = y.dtype.kind == "f"

    def fit(self, rows: Ints, setting: float) -> Predictor:
        """A score for numbers, or one for each class that these rows have."""
        raise NotImplementedError

    def trial(self, train: Ints, test: Ints, setting: float) -> Floats:
        return self.fit(train, setting).scores(self.matrix[test])


def _linear(model: Any) -> Linear:
    weights, bias = np.atleast_2d(model.coef_).T, np.atleast_1d(model.intercept_)
    if len(getattr(model, "classes_", ())) == 2:
        return Linear(np.c_[-weights, weights] / 2, np.r_[-bias, bias] / 2)
    return Linear(weights, bias)


class Ridge(Learner):
    description = "ridge regression"
    settings = _COSTS[:-1]

    def fit(self, rows: Ints, setting: float) -> Predictor:
        kind = linear_model.Ridge if self.numeric else linear_model.RidgeClassifier
        return _linear(kind(alpha=1 / setting, tol=1e-3).fit(self.matrix[rows], self.y[rows]))


def logistic(matrix: Matrix, y: Array, cost: float) -> Any:
    # Weighing the rows is the same as setting C, which scikit-learn 1.10 gives another name.
    return linear_model.LogisticRegression(max_iter=300).fit(matrix, y, np.full(len(y), cost))


class Logistic(Learner):
    description = "multinomial logistic regression"
    settings = _COSTS
    classifies = True

    def fit(self, rows: Ints, setting: float) -> Predictor:
        return _linear(logistic(self.matrix[rows], self.y[rows], setting))


class Ordinal(Learner):
    """Its scores are the log odds of lying above each level but the last."""

    description = "a proportional-odds model"
    settings = _COSTS
    classifies = True

    def fit(self, rows: Ints, setting: float) -> Predictor:
        matrix, y = self.matrix[rows], np.unique(self.y[rows], return_inverse=True)[1]
        width, steps = matrix.shape[1], y.max()

        def cuts(x: Floats) -> Floats:
            return np.cumsum(np.append(x[width], np.exp(x[width + 1 :])))

        def cost(x: Floats) -> tuple[float, Floats]:
            edges, score = np.r_[-np.inf, cuts(x), np.inf], matrix @ x[:width]
            low, high = special.expit(edges[y] - score), special.expit(edges[y + 1] - score)
            chance = np.maximum(high - low, 1e-300)
            upper, lower = high * (1 - high) / chance, low * (1 - low) / chance
            on_cuts = np.bincount(y, lower)[1:] - np.bincount(y, upper)[:-1]
            on_gaps = on_cuts[::-1].cumsum()[::-1] * np.append(1, np.exp(x[width + 1 :]))
            penalty = x[:width] @ x[:width] / setting / 2
            slope = np.append(matrix.T @ (upper - lower) + x[:width] / setting, on_gaps)
            return penalty - np.log(chance).sum(), slope

        start = special.logit(np.bincount(y).cumsum()[:-1] / len(y))
        start = np.r_[np.zeros(width), start[0], np.log(np.diff(start))]
        best = optimize.minimize(
            cost, start, jac=True, method="L-BFGS-B", options={"maxiter": 500}
        ).x
        return Linear(np.repeat(best[:width, None], steps, axis=1), -cuts(best))


class Svr(Learner):
    description = "support vector regression, with a kernel radial in features, linear in patterns"
    settings = _COSTS[:7]

    @cached_property
    def _features(self) -> Floats:
        return dense(self.matrix[:, : self.width])

    @cached_property
    def _kernel(self) -> Floats:
        if len(self.y) > MOST_KERNEL_ROWS:
            raise LingprofError(
                f"A kernel takes at most {MOST_KERNEL_ROWS:,} rows. Use the method ridge or "
                f"logistic."
            )
        kernel = radial(self._features, self._features, squares(self._features))
        if not isinstance(self.matrix, np.ndarray):
            # The common patterns multiply far faster as a dense block.
            counts = self.matrix[:, self.width :]
            common = counts.getnnz(axis=0) > len(self.y) / 40
            block = counts[:, common].astype(np.float32).toarray()
            kernel += block @ block.T
            kernel += (counts[:, ~common] @ counts[:, ~common].T).toarray()
        return kernel

    def _dual(self, rows: Ints, setting: float) -> tuple[Floats, Floats]:
        """Each row's coefficients, and the biases. Each class stands against the rest."""
        kernel, y = self._kernel[np.ix_(rows, rows)], self.y[rows]
        if self.numeric:
            models = [
                svm.SVR(kernel="precomputed", C=setting, epsilon=0.2, tol=0.01).fit(kernel, y)
            ]
        else:
            models = [
                svm.SVC(kernel="precomputed", C=setting, tol=0.01).fit(kernel, y == k)
                for k in np.unique(y)
            ]
        dual = np.zeros((len(rows), len(models)))
        for k, model in enumerate(models):
            dual[model.support_, k] = model.dual_coef_[0]
        return dual, np.array([model.intercept_[0] for model in models])

    def fit(self, rows: Ints, setting: float) -> Predictor:
        dual, bias = self._dual(rows, setting)
        weights, used = np.asarray(self.matrix[rows].T @ dual), dual.any(axis=1)
        weights[: self.width] = 0
        return Kernel(self._features[rows[used]], dual[used], Linear(weights, bias))

    def trial(self, train: Ints, test: Ints, setting: float) -> Floats:
        dual, bias = self._dual(train, setting)
        return np.asarray(self._kernel[np.ix_(test, train)] @ dual + bias)


class Svm(Svr):
    description = Svr.description.replace("support vector regression", "a support vector machine")
    classifies = True


def _forest(trees: Sequence[Any], values: Sequence[Floats], bias: Floats) -> Forest:
    roots = np.cumsum([0, *(own.node_count for own in trees)])
    children = [
        root
        + np.where(
            own.children_left[:, None] < 0,
            np.arange(own.node_count)[:, None],
            np.c_[own.children_left, own.children_right],
        )
        for root, own in zip(roots, trees, strict=False)
    ]
    column = np.concatenate([own.feature for own in trees]).clip(min=0)
    threshold = np.concatenate([own.threshold for own in trees])
    return Forest(
        roots[:-1], column, threshold, np.concatenate(children), np.concatenate(values), bias
    )


def _averaged(models: Sequence[Any]) -> Forest:
    trees = [model.tree_ for model in models]
    values = [own.value[:, 0] / len(trees) for own in trees]
    return _forest(trees, values, np.zeros(values[0].shape[1]))


class Tree(Learner):
    """For classes its scores, like those of bagging, are shares of the training rows."""

    description = "a decision tree"
    settings = (1, 2, 3, 4, 5, 6, 8, 12, 20)

    def fit(self, rows: Ints, setting: float) -> Predictor:
        kind = tree.DecisionTreeRegressor if self.numeric else tree.DecisionTreeClassifier
        model = kind(max_depth=int(setting), min_samples_leaf=3, random_state=self.seed)
        return _averaged([model.fit(self.matrix[rows], self.y[rows])])


class Bagging(Learner):
    description = "100 bagged trees, with each split chosen among a sample of the predictors"

    def fit(self, rows: Ints, setting: float) -> Predictor:
        kind = ensemble.RandomForestRegressor if self.numeric else ensemble.RandomForestClassifier
        model = kind(
            100,
            min_samples_leaf=3,
            max_features=_sampled(self.matrix),
            random_state=self.seed,
            n_jobs=-1,
        )
        return _averaged(model.fit(self.matrix[rows], self.y[rows]).estimators_)


class Boosting(Learner):
    description = "200 rounds of gradient-boosted trees"

    def fit(self, rows: Ints, setting: float) -> Predictor:
        kind = (
            ensemble.GradientBoostingRegressor
            if self.numeric
            else ensemble.GradientBoostingClassifier
        )
        model = kind(
            n_estimators=200,
            learning_rate=0.05,
            max_depth=4,
            min_samples_leaf=3,
            subsample=0.5,
            max_features=_sampled(self.matrix),
            init="zero",
            random_state=self.seed,
        ).fit(self.matrix[rows], self.y[rows])
        # Two classes share one series of trees, which gives the second one's log odds.
        binary = not self.numeric and model.n_classes_ == 2
        share = model.learning_rate * (
            np.array([[-0.5, 0.5]]) if binary else np.eye(model.estimators_.shape[1])
        )
        pairs = [(own.tree_, share[k]) for step in model.estimators_ for k, own in enumerate(step)]
        values = [own.value[:, 0] * part for own, part in pairs]
        return _forest([own for own, _ in pairs], values, np.zeros(share.shape[1]))


def _sampled(matrix: Matrix) -> int:
    return int(min(matrix.shape[1], 2 * np.sqrt(matrix.shape[1])))


LEARNERS: dict[str, type[Learner]] = {
    kind.__name__.lower(): kind
    for kind in (Ridge, Ordinal, Logistic, Svm, Svr, Tree, Bagging, Boosting)
}
