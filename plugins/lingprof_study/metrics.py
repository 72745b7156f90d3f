"""The measures of a prediction that suit each kind of target."""

import numpy as np
from scipy import stats

from lingprof import Floats, Ints
from lingprof_study.target import Target


def pearson(x: Floats, y: Floats) -> float:
    return float(np.corrcoef(x, y)[0, 1]) if len(x) > 2 and np.ptp(x) and np.ptp(y) else np.nan


def confusion(target: Target, y: Floats, guess: Floats) -> Ints:
    """A row for each true class, and a column for each predicted one."""
    size = len(target.classes)
    cells = target.codes(y) * size + target.codes(guess)
    return np.bincount(cells, minlength=size**2).reshape(size, size)


def measure(target: Target, y: Floats, guess: Floats, score: Floats) -> dict[str, float]:
    """`guess` is the predicted number or class, and `score` its unrounded form."""
    found: dict[str, float] = {}
    if target.graded:
        found["r"] = pearson(score, y)
        found["spearman"] = pearson(stats.rankdata(score), stats.rankdata(y))
    if target.kind != "numeric":
        shares = confusion(target, y, guess) / len(y)
        true, predicted = shares.sum(axis=1), shares.sum(axis=0)
        gap = abs(np.subtract.outer(*[np.arange(len(shares))] * 2))
        found["accuracy"] = shares.trace()
        if target.graded:
            found["adjacent"] = shares[gap <= 1].sum()
        else:
            seen = true + predicted > 0
            found["macro_f1"] = (2 * shares.diagonal()[seen] / (true + predicted)[seen]).mean()
        cost = gap**2 if target.graded else gap > 0
        expected = (cost * np.outer(true, predicted)).sum()
        found["kappa"] = 1 - (cost * shares).sum() / expected if expected else np.nan
    if target.graded:
        found |= {"rmse": np.sqrt(((guess - y) ** 2).mean()), "mae": abs(guess - y).mean()}
    return {name: round(float(value), 12) + 0 for name, value in found.items()}
