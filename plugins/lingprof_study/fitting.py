"""All that is learned from training rows: scaling, selection, a setting and a predictor."""

from __future__ import annotations

import warnings

import attrs
import numpy as np
from scipy import sparse, special
from sklearn.exceptions import ConvergenceWarning

import lingprof
from lingprof import Array, Floats, Ints, LingprofError
from lingprof_study.data import Data
from lingprof_study.learners import LEARNERS, Learner
from lingprof_study.predictors import Linear, Predictor
from lingprof_study.ranking import METHODS, Problem, check_method
from lingprof_study.scaling import Scaler, dense
from lingprof_study.target import Target, folds

# Above this many rows, a kernel costs more time than its accuracy is worth as a default.
_KERNEL_ROWS = 8000
_ELIMINATED_TO = 50


@attrs.frozen(eq=False)
class Fitted:
    scaler: Scaler
    predictor: Predictor
    #: What the scores are: a `number`, `shares`, `logits` or `odds` of lying above each level.
    link: str
    #: For a number, the mean and standard deviation to restore.
    centre: float
    unit: float
    #: For classes, the codes of those in the training rows.
    codes: Ints
    setting: float

    def outputs(self, values: Floats, counts: sparse.csr_matrix, classes: int) -> Floats:
        """One column for a number, or else each class's share."""
        scores = self.predictor.scores(self.scaler.matrix(values, counts))
        if self.link == "number":
            return scores * self.unit + self.centre
        outputs = np.zeros((len(scores), classes))
        outputs[:, self.codes] = _shares(scores, self.link)
        return outputs

    def effects(self, values: Floats, counts: sparse.csr_matrix, code: int) -> Floats:
        """How far each of the scaler's columns moved one row's number, or its score for a class."""
        row = dense(self.scaler.matrix(values, counts))[0]
        single = self.link in ("number", "odds")
        score = 0 if single else int(self.codes.searchsorted(code))
        return self.unit * self.predictor.effects(row, score)


def _shares(scores: Floats, link: str) -> Floats:
    if link == "odds":
        return -np.diff(np.asarray(special.expit(scores), float), axis=1, prepend=1, append=0)
    return np.asarray(special.softmax(scores, axis=1)) if link == "logits" else scores


def decide(target: Target, outputs: Floats) -> tuple[Floats, Floats]:
    """The predicted numbers or classes, and their unrounded scores."""
    levels = np.array(target.levels)
    if target.kind == "numeric":
        return outputs[:, 0], outputs[:, 0]
    if outputs.shape[1] == 1:
        return levels[target.codes(outputs[:, 0])], outputs[:, 0].clip(levels[0], levels[-1])
    return levels[outputs.argmax(axis=1)], outputs @ levels


@attrs.frozen
class Plan:
    """How to fit a model to any training rows."""

    target: Target
    method: str
    select: str | None
    keep: int | None
    seed: int

    @classmethod
    def of(
        cls,
        target: Target,
        rows: int,
        method: str | None,
        select: str | None,
        keep: int | None,
        seed: int,
    ) -> Plan:
        if method is None:
            method = "logistic" if not target.graded else "svr" if rows <= _KERNEL_ROWS else "ridge"
        method = "svr" if method == "svm" and target.kind == "numeric" else method
        suits = {
            "svr": target.graded,
            "logistic": target.kind != "numeric",
            "ordinal": target.kind == "ordered" or len(target.classes) == 2,
        }
        if not suits.get(method, True):
            raise LingprofError(
                f"The method {method} does not suit {target.describe()}. See --kind."
            )
        return cls(target, method, select, keep, seed)

    def fit(self, data: Data, y: Floats, groups: Ints, allowed: Ints | None = None) -> Fitted:
        if self.select:
            allowed = self._selected(data, y, groups, allowed)
        scaler, kind = Scaler.fit(data.values, data.counts, allowed), LEARNERS[self.method]
        matrix = scaler.matrix(data.values, data.counts)
        numeric = self.target.graded and not kind.classifies
        centre, unit = (y.mean(), y.std() or 1.0) if numeric else (0.0, 1.0)
        own: Array = (y - centre) / unit if numeric else self.target.codes(y)
        codes, sizes = np.unique(own[:0].astype(int) if numeric else own, return_counts=True)
        links = {"ordinal": "odds", "tree": "shares", "bagging": "shares"}
        link, setting = "number" if numeric else links.get(self.method, "logits"), 0.0
        predictor: Predictor
        if not matrix.shape[1] or not np.ptp(y):
            bias, link = (np.zeros(1), link) if numeric else (sizes / len(y), "shares")
            predictor = Linear(np.zeros((matrix.shape[1], len(bias))), bias)
        else:
            learner = kind(matrix, len(scaler.features), own, self.seed)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", ConvergenceWarning)
                warnings.filterwarnings("ignore", "The number of unique classes")
                setting = self._tuned(learner, groups, link)
                predictor = learner.fit(np.arange(len(y)), setting)
        return Fitted(scaler, predictor, link, float(centre), float(unit), codes, setting)

    def _selected(self, data: Data, y: Floats, groups: Ints, allowed: Ints | None) -> Ints:
        assert self.select is not None
        problem, scaler = Problem.of(data, self.target, y, groups, self.seed, allowed=allowed)
        if not problem.matrix.shape[1] or len(set(groups)) < 2:
            return scaler.columns(len(data.features))
        keep = self.keep or (_ELIMINATED_TO if self.select == "elimination" else None)
        return scaler.columns(len(data.features))[METHODS[self.select](problem, keep).order]

    def _tuned(self, learner: Learner, groups: Ints, link: str) -> float:
        """The setting with the least error in three inner folds, going on until that rises."""
        y, settings = learner.y, learner.settings
        splits = list(folds(y, groups, 3, self.seed)) if len(set(groups)) > 2 else []
        splits = [(train, test) for train, test in splits if np.ptp(y[train])]
        if len(settings) == 1 or not splits:
            return settings[len(settings) // 2]
        errors: list[float] = []
        for setting in settings:
            errors.append(0)
            for train, test in splits:
                scores = learner.trial(train, test, setting)
                if learner.numeric:
                    errors[-1] += ((scores[:, 0] - y[test]) ** 2).sum()
                else:
                    shares, truth = (
                        _shares(scores, link),
                        np.equal.outer(y[test], np.unique(y[train])),
                    )
                    # The squared error of the shares breaks the many ties between counts of errors.
                    wrong = ~truth[np.arange(len(test)), shares.argmax(axis=1)]
                    errors[-1] += wrong.sum() + ((shares - truth) ** 2).sum() / 2
            if len(errors) - np.argmin(errors) > (1 if learner.numeric else 2):
                break
        return settings[int(np.argmin(errors))]


def check_choices(method: str | None, select: str | None, keep: int | None) -> None:
    if method not in (None, *LEARNERS):
        raise lingprof.unknown("method", str(method), LEARNERS)
    if select:
        check_method(select, keep)
    elif keep is not None:
        raise LingprofError("keep needs a method to select with.")
