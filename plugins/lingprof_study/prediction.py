"""A model's verdicts on new texts, as tables."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import polars as pl

import lingprof
from lingprof import LingprofError
from lingprof_study import plots
from lingprof_study.judge import Judge, Verdict
from lingprof_study.model import Model
from lingprof_study.recipe import SETTINGS, Recipe
from lingprof_study.result import Figures, Result
from lingprof_study.sources import FeatureTable, Texts, split_settings


def predict(
    model: Model | str | os.PathLike[str], texts: Any, *, explain: bool = False, **settings: Any
) -> Result:
    """Apply a model, or a model's file, to a list of texts, a frame or Paths.

    With `explain`, the tables `reasons` and `sentences` hold each text's most influential
    predictors and its hardest sentences.
    """
    model = model if isinstance(model, Model) else Model.load(model)
    reading, running = split_settings(settings)
    for name in running.keys() & set(SETTINGS) - {"model"}:
        raise LingprofError(f"The model holds its own {name}. Leave that out.")
    recipe = model.usable_recipe()
    found = _read(texts, reading | {"language": recipe.settings["language"]})
    notes, target = list[str](), model.target
    verdicts = Judge(model, found, running, notes).verdicts(explain)
    own = _columns(model, verdicts, explain)
    # An input column named like one of ours, as a `score` may be, is kept beside it.
    carried = found.rows.rename({name: f"input_{name}" for name in own.columns}, strict=False)
    tables, ids = {"predictions": carried.hstack(own)}, found.rows["id"]
    if explain:
        tables["reasons"] = _pairs(ids, [v.reasons for v in verdicts], "feature", "effect")
        tables["sentences"] = _pairs(ids, [v.sentences for v in verdicts], "text", "score")
    if strange := own["outside"].count():
        notes.append(
            f"{strange:,} texts are unlike the training texts; the column `outside` says how."
        )
    if failed := own["problem"].count():
        notes.append(f"{failed:,} texts have no prediction; the column `problem` says why.")
    predicted = np.array([verdict.predicted for verdict in verdicts])
    figures: Figures = {
        "predictions": (
            f"The predicted {target.name}.",
            partial(plots.histogram, predicted, target),
        )
    }
    features, methods = _methods(model, recipe)
    return Result(
        f"Predictions of {target.name}",
        f"Predicted {target.describe()} for {len(own) - failed:,} texts.",
        tables,
        figures,
        methods,
        notes,
        features,
        brief=pl.DataFrame([ids, *(column for column in own if column.count())]),
    )


def _read(source: Any, reading: dict[str, Any]) -> Texts:
    source = [source] if isinstance(source, str) else source
    if isinstance(source, list | tuple) and not any(isinstance(i, os.PathLike) for i in source):
        return Texts(list(source), pl.DataFrame({"id": range(len(source))}))
    if FeatureTable.find(source, None, reading):
        raise LingprofError("This is a table of features, but a model computes its own from texts.")
    return Texts.read(source, reading)


def _columns(model: Model, verdicts: Sequence[Verdict], explain: bool) -> pl.DataFrame:
    target = model.target
    numbers = {}
    if target.kind == "ordered":
        numbers["score"] = [verdict.score for verdict in verdicts]
    if model.method in ("logistic", "ordinal"):
        numbers["probability"] = [verdict.probability for verdict in verdicts]
    words: dict[str, list[str | None]] = {}
    if model.by:
        words["model"] = [verdict.model or "general" for verdict in verdicts]
    words["outside"] = [verdict.outside for verdict in verdicts]
    words["problem"] = [verdict.problem for verdict in verdicts]
    if explain:
        words["reasons"] = [
            "; ".join(f"{name} {effect:+.2g}" for name, effect in verdict.reasons) or None
            for verdict in verdicts
        ]
        words["hardest" if target.graded else "most_typical"] = [
            verdict.sentences[0][0] if verdict.sentences else None for verdict in verdicts
        ]
    return pl.DataFrame(
        [
            target.labels(np.array([verdict.predicted for verdict in verdicts])).alias("predicted"),
            *(pl.Series(name, own, pl.Float64).fill_nan(None) for name, own in numbers.items()),
            *(pl.Series(name, own, pl.String) for name, own in words.items()),
        ]
    )


def _pairs(
    ids: pl.Series, each: Sequence[Sequence[tuple[str, float]]], text: str, number: str
) -> pl.DataFrame:
    rows = [(id, *pair) for id, pairs in zip(ids, each, strict=True) for pair in pairs]
    return pl.DataFrame(rows, {"id": ids.dtype, text: pl.String, number: pl.Float64}, orient="row")


def _methods(model: Model, recipe: Recipe) -> tuple[dict[str, lingprof.Feature], lingprof.Methods]:
    signature = recipe.signature
    records = lingprof.features_of(signature, recipe.settings["options"])
    features = {name: records[name] for name in model.columns if name in records}
    if model.patterns:
        signature = signature | {"patterns": model.patterns["signature"]["patterns"]}
    how = f"{model.target.name} was predicted with a stored {model.method} model"
    how += f", for each {model.unit}, and averaged by their words" * (model.unit != "document")
    return features, lingprof.methods(signature, features.values(), f"{how}.")
