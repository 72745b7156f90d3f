"""Which predictors a model needs, and how many (Wieling 2013; Brunato et al. 2018)."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
import polars as pl

import lingprof
from lingprof import Array, Floats, Ints, LingprofError
from lingprof_study import plots
from lingprof_study.data import Data
from lingprof_study.loading import load
from lingprof_study.metrics import pearson
from lingprof_study.ranking import DESCRIPTIONS, METHODS, Problem, check_method
from lingprof_study.result import Figures, Result
from lingprof_study.target import Kind, Target, prepare
from lingprof_study.target import folds as split


def select(
    data: Any,
    target: str,
    *,
    method: str = "grafting",
    keep: int | None = None,
    folds: int = 5,
    repeats: int | None = None,
    group: str | None = None,
    kind: Kind | None = None,
    order: str | Iterable[str] | None = None,
    seed: int = 0,
    **settings: Any,
) -> Result:
    """Rank the predictors by `grafting`, recursive `elimination`, or the best of the `families`.

    `keep` is the most to rank, or for `families` the number from each. The ranking is made again
    in every fold of `repeats` cross-validations, which gives the curve and each one's stability.
    """
    check_method(method, keep)
    found, scale, y = prepare(
        load(data, [target, group], **settings), target, kind, order, group=group
    )
    found.gaps("get the training rows' median")
    groups = found.groups(group)
    repeats = max(repeats or (10 if method == "elimination" else 1), 1)
    splits = [pair for run in range(repeats) for pair in split(y, groups, folds, seed + run)]
    with lingprof.progress("Selecting", len(splits) + 1) as advance:
        trials = []
        for train, test in splits:
            trials.append(_trial(found, scale, y, groups, train, test, method, keep, seed))
            advance(1)
        problem, scaler = Problem.of(found, scale, y, groups, seed, checks=folds)
        ranking = METHODS[method](problem, keep)
    if not len(ranking.order):
        raise LingprofError(f"No predictor has any bearing on {scale.name}.")

    measure = "r" if scale.kind == "numeric" else "accuracy"
    sizes = np.array(
        [n for step in ranking.steps if 0 < (n := len(step.columns)) <= len(ranking.order)]
        or [len(ranking.order)]
    )
    scores = np.array([np.interp(sizes, *curve) for _, curve in trials])
    # Repeats use the same rows again, so they do not narrow the error.
    mean, error = scores.mean(axis=0), scores.std(axis=0, ddof=1) / np.sqrt(len(splits) / repeats)
    level = int(np.argmax(mean >= mean.max() - error[mean.argmax()]))
    size = int(sizes[level])
    curve = pl.DataFrame({"features": sizes, measure: mean, "standard_error": error})

    names = found.names()[scaler.columns(len(found.features))[ranking.order]].tolist()
    places = [{name: place for place, name in enumerate(own)} for own, _ in trials]
    columns: dict[str, Any] = {"rank": np.arange(1, len(names) + 1), "feature": names}
    columns["family"] = [
        found.features[n].family if n in found.features else "patterns" for n in names
    ]
    columns["selected"] = columns["rank"] <= size
    columns["stability"] = [
        np.mean([own.get(name, np.inf) < max(size, rank) for own in places])
        for rank, name in enumerate(names, 1)
    ]
    last = ranking.steps[-1]
    weights = last.weights[
        :, np.argsort(last.columns)[np.sort(last.columns).searchsorted(ranking.order)]
    ]
    strongest = abs(weights).argmax(axis=0)
    columns["weight"] = weights[strongest, np.arange(len(names))]
    if scale.kind != "numeric":
        present = np.unique(problem.y)[strongest]
        columns["class"] = [
            scale.classes[k] if w else None for k, w in zip(present, columns["weight"], strict=True)
        ]
    table = pl.DataFrame(columns | ranking.details)

    chance = 0 if scale.kind == "numeric" else np.unique(y, return_counts=True)[1].max() / len(y)
    top = table.head(min(max(size, 10), 25))
    figures: Figures = {
        "curve": (
            f"Cross-validated {measure} against the number of predictors, with one standard error.",
            partial(plots.curve, curve, size, chance),
        ),
        "stability": (
            f"The share of folds in which each predictor ranked as high, or in the first {size}.",
            partial(plots.ranked, top["feature"], top["stability"], axis="Stability"),
        ),
    }
    how, cited = DESCRIPTIONS[method]
    text = (
        f"Predictors of {scale.name} were ranked by {how}. Nulls were replaced by medians, "
        f"features standardised and patterns taken as present or absent. All of this was repeated "
        f"inside each fold of {repeats} × {len(splits) // repeats}-fold cross-validation (seed "
        f"{seed}), which kept each {group or 'document'} whole. The number selected is the "
        f"smallest whose {measure} is within one standard error of the best."
        + (f" The final penalty was {ranking.penalty:.3g}." if ranking.penalty else "")
    )
    summary = (
        f"For {scale.describe()}, {measure} levels off at {mean[level]:.3f} with {size:,} of "
        f"{problem.matrix.shape[1]:,} predictors. The best is {mean.max():.3f}, with "
        f"{sizes[mean.argmax()]:,}; the baseline is {chance:.3f}."
    )
    tables = {"ranking": table, "curve": curve}
    return Result.of(f"Selection for {scale.name}", summary, found, tables, figures, [text, cited])


def _trial(
    data: Data,
    target: Target,
    y: Floats,
    groups: Ints,
    train: Ints,
    test: Ints,
    method: str,
    keep: int | None,
    seed: int,
) -> tuple[Array, tuple[list[int], list[float]]]:
    """The names as one fold ranks them, and its models' sizes and scores on the test rows."""
    data = data.learned_from(train)
    problem, scaler = Problem.of(data.take(train), target, y[train], groups[train], seed)
    ranking = METHODS[method](problem, keep)
    matrix, scores = scaler.comparable(data.values[test], data.counts[test]), []
    for step in ranking.steps:
        guess = matrix[:, step.columns] @ step.weights.T + step.bias
        if problem.numeric:
            scores.append(np.nan_to_num(pearson(guess[:, 0], y[test])))
        else:
            scores.append(
                (np.unique(problem.y)[guess.argmax(axis=1)] == target.codes(y[test])).mean()
            )
    names = data.names()[scaler.columns(len(data.features))[ranking.order]]
    return names, ([len(step.columns) for step in ranking.steps], scores)
