"""Tests a model on a second corpus: labelled texts, or a table like the first."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

import lingprof
from lingprof import Floats, LingprofError
from lingprof_study.data import numbers
from lingprof_study.fitting import decide
from lingprof_study.judge import Judge
from lingprof_study.loading import load
from lingprof_study.metrics import measure
from lingprof_study.model import Model
from lingprof_study.sources import FeatureTable, Texts, split_settings

#: The training corpus's settings that hold for the second one too.
_SHARED = ("text_column", "id_column", "encoding", "language", "workers")


def score_corpus(
    model: Model, source: Any, settings: Mapping[str, Any], notes: list[str]
) -> dict[str, Any]:
    target, shared = model.target, {name: settings[name] for name in _SHARED if name in settings}
    apply = _to_table if FeatureTable.find(source, None, shared) else _to_texts
    rows, guess, score = apply(model, source, shared, notes)
    y = target.read(rows[lingprof.column_named(target.name, rows.columns)])
    known = ~np.isnan(y + guess)
    if not known.any():
        raise LingprofError(f"The test corpus has no text with a value of {target.name}.")
    if not known.all():
        notes.append(f"Left out {(~known).sum():,} test texts without a label or a prediction.")
    return {"n": int(known.sum())} | measure(target, y[known], guess[known], score[known])


def _to_table(
    model: Model, source: Any, settings: Mapping[str, Any], notes: list[str]
) -> tuple[pl.DataFrame, Floats, Floats]:
    if model.patterns:
        raise LingprofError("A model with patterns needs the test corpus as texts.")
    data = load(source, [], **settings)
    if model.recipe and data.signature:
        lingprof.check_signature(model.recipe.signature, data.signature)
    values = np.transpose([numbers(data.column(name)) for name in model.columns])
    outputs = model.outputs(model.choose(data.rows, notes), values, data.counts)
    return data.rows, *decide(model.target, outputs)


def _to_texts(
    model: Model, source: Any, settings: Mapping[str, Any], notes: list[str]
) -> tuple[pl.DataFrame, Floats, Floats]:
    reading, running = split_settings(settings)
    reading["language"] = model.usable_recipe().settings["language"]
    texts = Texts.read(source, reading)
    verdicts = Judge(model, texts, running, notes).verdicts(explain=False)
    guess, score = np.transpose([(verdict.predicted, verdict.score) for verdict in verdicts])
    return texts.rows, guess, score
