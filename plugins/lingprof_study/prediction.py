"""A model's verdicts on new texts, as tables."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

import lingprof
from lingprof import Floats, LingprofError
from lingprof_study import plots
from lingprof_study.data import cells
from lingprof_study.fitting import decide
from lingprof_study.judge import Judge
from lingprof_study.loading import load
from lingprof_study.metrics import measure
from lingprof_study.model import Model
from lingprof_study.recipe import SETTINGS
from lingprof_study.result import Figures, Result
from lingprof_study.sources import FeatureTable, Texts, split_settings

_CHUNK = 5000


def _models(model: Model, rows: pl.DataFrame, notes: list[str]) -> list[str]:
    """The name of the fitted model for each row."""
    column = next(
        (name for name in rows.columns if name.casefold() == (model.by or "").casefold()), None
    )
    known = {name.casefold(): name for name in model.fitted}
    names = (
        [known.get(c.casefold(), "") for c in cells(rows[column])] if column else [""] * len(rows)
    )
    if model.by and "" in names:
        notes.append(
            f"{names.count(''):,} texts have no known {model.by}, and get the general model."
        )
    return names


def _judge(
    model: Model, source: Any, explain: bool, settings: Mapping[str, Any], notes: list[str]
) -> tuple[Judge, pl.DataFrame, list[str], list[dict[str, Any]]]:
    reading, running = split_settings(settings)
    for name in running.keys() & set(SETTINGS) - {"model"}:
        raise LingprofError(f"The model holds its own {name}. Leave that out.")
    reading["language"] = model.usable_recipe().settings["language"]
    if isinstance(source, list | tuple) and not any(
        isinstance(item, os.PathLike) for item in source
    ):
        texts = Texts(list(source), pl.DataFrame({"id": range(len(source))}))
    elif FeatureTable.find(source, None, reading):
        raise LingprofError("This is a table of features, but a model computes its own from texts.")
    else:
        texts = Texts.read(source, reading)
    running.setdefault("workers", texts.workers())
    judge, models = Judge(model, running), _models(model, texts.rows, notes)
    verdicts = [
        verdict
        for start in range(0, len(models), _CHUNK)
        for verdict in judge.verdicts(
            texts.documents[start : start + _CHUNK], models[start : start + _CHUNK], explain
        )
    ]
    return judge, texts.rows, models, verdicts


def _numbers(verdicts: list[dict[str, Any]], name: str) -> Floats:
    return np.array([verdict.get(name, np.nan) for verdict in verdicts], float)


def predict(
    model: Model | str | os.PathLike[str], texts: Any, *, explain: bool = False, **settings: Any
) -> Result:
    """Apply a model, or a model's file, to a list of texts, a frame or Paths.

    With `explain`, the tables `reasons` and `sentences` hold each text's most influential
    predictors and its hardest sentences.
    """
    model = model if isinstance(model, Model) else Model.load(model)
    notes, target = list[str](), model.target
    judge, rows, models, verdicts = _judge(
        model, [texts] if isinstance(texts, str) else texts, explain, settings, notes
    )
    columns: dict[str, Any] = {"predicted": target.labels(_numbers(verdicts, "predicted"))}
    columns |= {"score": _numbers(verdicts, "score")} if target.kind == "ordered" else {}
    if model.method in ("logistic", "ordinal"):
        columns["probability"] = _numbers(verdicts, "probability")
    columns |= {"model": [name or "general" for name in models]} if model.by else {}
    columns |= {
        n: pl.Series([v.get(n) for v in verdicts], dtype=pl.String) for n in ("outside", "problem")
    }
    own = pl.DataFrame(columns, nan_to_null=True)
    # An input column named like one of these, as a `score` may be, is kept beside it.
    table = rows.rename(
        {name: f"input_{name}" for name in own.columns if name in rows.columns}
    ).hstack(own)
    tables = {"predictions": table}
    figures: Figures = {
        "predictions": (
            f"The predicted {target.name}.",
            partial(plots.histogram, _numbers(verdicts, "predicted"), target),
        )
    }
    if explain:
        names, ids = judge.names(), rows["id"].to_list()
        for name, header in (("reasons", ["feature", "effect"]), ("sentences", ["text", "score"])):
            found = [
                (i, names[a] if name == "reasons" else a, b)
                for i, v in zip(ids, verdicts, strict=True)
                for a, b in v.get(name, ())
            ]
            schema: dict[str, Any] = {
                "id": rows["id"].dtype,
                header[0]: pl.String,
                header[1]: pl.Float64,
            }
            tables[name] = pl.DataFrame(found, schema, orient="row")
        reasons = [
            "; ".join(f"{names[i]} {x:+.2g}" for i, x in v.get("reasons", ())) or None
            for v in verdicts
        ]
        hardest = [next((text for text, _ in v.get("sentences", ())), None) for v in verdicts]
        added = {"reasons": reasons, "hardest" if target.graded else "most_typical": hardest}
        tables["predictions"] = table.with_columns(
            pl.Series(k, v, pl.String) for k, v in added.items()
        )
    if count := own["outside"].count():
        notes.append(
            f"{count:,} texts are unlike the training texts; the column `outside` says how."
        )
    if count := own["problem"].count():
        notes.append(f"{count:,} texts have no prediction; the column `problem` says why.")
    how = f"{target.name} was predicted with a stored {model.method} model"
    how += f", for each {model.unit}, and averaged by their words" * (model.unit != "document")
    signature = judge.recipe.signature
    records = lingprof.features_of(signature, judge.recipe.settings["options"])
    features = {name: records[name] for name in judge.keys if name in records}
    shown = [
        name
        for name in tables["predictions"].columns
        if name == "id" or name not in rows.columns or name in own.columns
    ]
    brief = tables["predictions"].select(
        n for n in shown if tables["predictions"][n].count() and not n.startswith("input_")
    )
    return Result(
        f"Predictions of {target.name}",
        f"Predicted {target.describe()} for {len(table) - count:,} texts.",
        tables,
        figures,
        lingprof.methods(
            signature
            | ({"patterns": model.patterns["signature"]["patterns"]} if model.patterns else {}),
            features.values(),
            f"{how}.",
        ),
        notes,
        features,
        brief,
    )


def score_corpus(
    model: Model, source: Any, settings: Mapping[str, Any], notes: list[str]
) -> dict[str, Any]:
    """The measures of a model on a second corpus: labelled texts, or a table like the first."""
    target = model.target
    running = {
        k: v
        for k, v in settings.items()
        if k in ("text_column", "id_column", "encoding", "workers")
    }
    if FeatureTable.find(source, None, running):
        if model.patterns:
            raise LingprofError("A model with patterns needs the test corpus as texts.")
        data = load(source, [], **running)
        if model.recipe and data.signature:
            lingprof.check_signature(model.recipe.signature, data.signature)
        rows, names = data.rows, _models(model, data.rows, notes)
        values = np.transpose(
            [data.column(name).cast(pl.Float64).to_numpy() for name in model.columns]
        )
        guess, score = np.zeros((2, len(data)))
        for name in set(names):
            own = np.flatnonzero(np.array(names) == name)
            outputs = model.fitted[name].outputs(values[own], data.counts[own], len(target.classes))
            guess[own], score[own] = decide(target, outputs)
    else:
        source = list(map(Path, source)) if isinstance(source, list | tuple) else source
        _, rows, _, verdicts = _judge(model, source, False, running, notes)
        guess, score = _numbers(verdicts, "predicted"), _numbers(verdicts, "score")
    y = target.read(rows[lingprof.column_named(target.name, rows.columns)])
    known = ~np.isnan(y + guess)
    if not known.any():
        raise LingprofError(f"The test corpus has no text with a value of {target.name}.")
    if not known.all():
        notes.append(f"Left out {(~known).sum():,} test texts without a label or a prediction.")
    return {"n": int(known.sum())} | measure(target, y[known], guess[known], score[known])
