"""How well the predictors predict, and a model to use (François and Fairon 2012)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
import polars as pl

import lingprof
from lingprof import Floats, LingprofError, listed
from lingprof_study import plots
from lingprof_study.data import Data
from lingprof_study.fitting import Plan, check_choices
from lingprof_study.learners import LEARNERS
from lingprof_study.loading import load
from lingprof_study.metrics import confusion
from lingprof_study.model import Model
from lingprof_study.ranking import DESCRIPTIONS
from lingprof_study.recipe import PLACES
from lingprof_study.result import Figures, Result
from lingprof_study.target import Kind, Target, prepare, subsets
from lingprof_study.target import folds as split
from lingprof_study.transfer import score_corpus
from lingprof_study.validation import Trial

_LEAST_ROWS = 10


def train(
    data: Any,
    target: str,
    *,
    method: str | None = None,
    select: str | None = None,
    keep: int | None = None,
    folds: int = 5,
    group: str | None = None,
    by: str | None = None,
    ablate: str | None = None,
    test: Any = None,
    kind: Kind | None = None,
    order: str | Iterable[str] | None = None,
    seed: int = 0,
    **settings: Any,
) -> Result:
    """Cross-validate a model beside two baselines, then fit it to all the rows as `result.model`.

    `select` and `keep` choose predictors inside each fold. Rows that share a `group` stay in one
    fold. `by` adds a model for each value of a column, `ablate` tries each `family` or `branch`
    alone and left out, and `test` is a second corpus with the same target.
    """
    check_choices(method, select, keep)
    if ablate not in (None, "family", "branch"):
        raise lingprof.unknown("grouping", str(ablate), ("family", "branch"))
    found = load(data, [target, group, by], **settings)
    found, scale, y = prepare(found, target, kind, order, by, group=group)
    if len(y) < _LEAST_ROWS:
        raise LingprofError(f"Training needs at least {_LEAST_ROWS} labelled rows; got {len(y)}.")
    found.gaps("get the training rows' median")
    plan, groups = Plan.of(scale, len(y), method, select, keep, seed), found.groups(group)
    splits = [(a, b, found.learned_from(a)) for a, b in split(y, groups, folds, seed)]
    _note_rare(found, scale, y, len(splits))
    trial = Trial(plan, y, groups, splits)
    guess, score = trial.run(plan.method)
    rows = [{"model": plan.method} | trial.measured(guess, score), *trial.baselines(found)]
    tables: dict[str, pl.DataFrame] = {}
    fitted = {"": plan.fit(found, y, groups)}
    if by:
        own, compared = np.array([guess, score]), []
        for name, among in subsets(found, by).items():
            if len(among) < _LEAST_ROWS or len(set(groups[among])) < len(splits):
                found.notes.append(f"{by} {name!r} has too few rows for a model of its own.")
                continue
            special = np.array(trial.run(name, among=among))
            own = np.where(np.isnan(special), own, special)
            compared.append(
                {"group": name, "model": "its own"} | trial.measured(own[0], own[1], among)
            )
            compared.append(
                {"group": name, "model": "general"} | trial.measured(guess, score, among)
            )
            fitted[name] = plan.fit(found.take(among), y[among], groups[among])
        rows.insert(1, {"model": f"{plan.method} for each {by}"} | trial.measured(*own))
        tables |= {"groups": pl.DataFrame(compared).fill_nan(None)} if compared else {}
    if ablate:
        tables["ablation"] = trial.ablation(found, ablate)
    model = Model.of(
        found,
        plan,
        y,
        fitted,
        by and found.column(by).name,
        [settings.get("features"), settings.get("patterns")],
    )
    if test is not None:
        rows.append(
            {"model": f"{plan.method} on the test corpus"}
            | score_corpus(model, test, settings, found.notes)
        )
    places = [name for name in PLACES if name in found.rows.columns]
    held_out = found.rows.select(places).hstack(
        pl.DataFrame({"actual": scale.labels(y), "predicted": scale.labels(guess)})
    )
    held_out = held_out.with_columns(score=score) if scale.kind == "ordered" else held_out
    scores = pl.DataFrame(rows).fill_nan(None)
    tables = {"scores": scores, **tables, "held_out": held_out}

    main = "r" if scale.kind == "numeric" else "accuracy"
    summary = (
        f"{scale.describe()} is predicted with {main} {rows[0][main]:.3f}, in {len(splits)}-fold "
        f"cross-validation on {len(y):,} rows."
    )
    text = _method(plan, len(splits), group, bool(found.patterns))
    figures = _figures(scale, y, guess, tables, main)
    return Result.of(f"A model of {scale.name}", summary, found, tables, figures, text, model=model)


def _note_rare(data: Data, target: Target, y: Floats, folds: int) -> None:
    if target.kind != "numeric":
        sizes = np.bincount(target.codes(y), minlength=len(target.classes))
        if rare := [name for name, n in zip(target.classes, sizes, strict=True) if 0 < n < folds]:
            data.notes.append(f"Too rare to be in every fold: {listed(map(repr, rare))}.")


def _method(plan: Plan, folds: int, group: str | None, patterns: bool) -> list[str]:
    how, cited = DESCRIPTIONS[plan.select] if plan.select else ("", "")
    steps = "Nulls were replaced by medians, and features standardised and passed through arsinh. "
    steps += "Patterns found in two or more rows were weighted by tf-idf. " * patterns
    steps += f"Predictors were selected by {how}. " * bool(how)
    rounded = plan.target.kind == "ordered" and not LEARNERS[plan.method].classifies
    return [
        f"{plan.target.name} was predicted with {LEARNERS[plan.method].description}"
        f"{', rounded to the nearest level' * rounded} (Pedregosa et al. 2011). {steps}These "
        f"steps, and any tuning, used only the training rows of each of {folds} folds (seed "
        f"{plan.seed}), which kept each {group or 'document'} whole. Measures are over all "
        f"held-out predictions{'; kappa has quadratic weights' * (plan.target.kind == 'ordered')}.",
        "Pedregosa et al. 2011",
        cited,
    ]


def _figures(
    target: Target, y: Floats, guess: Floats, tables: Mapping[str, pl.DataFrame], main: str
) -> Figures:
    figures: Figures = {}
    if target.kind == "numeric":
        figures["predictions"] = (
            "Held-out predictions.",
            partial(plots.predictions, y, guess, target.name),
        )
    else:
        counts = confusion(target, y, guess)
        figures["confusion"] = (
            "Held-out predictions.",
            partial(plots.confusion, counts, target.classes),
        )
    if "ablation" in tables:
        alone = tables["ablation"].filter(used="alone").sort(main, descending=True, nulls_last=True)
        figures["ablation"] = (
            "Each group of predictors alone.",
            partial(plots.ranked, alone[:, 0], alone[main], axis=main),
        )
    return figures
