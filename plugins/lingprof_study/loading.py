"""Makes an analysis's rows from texts, which it extracts from, or from a table of features."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import dropwhile
from typing import Any

import numpy as np
import polars as pl

import lingprof
from lingprof import LingprofError, Signature, listed
from lingprof_study.data import Data, Patterns, matrix_of, numbers
from lingprof_study.recipe import LENGTHS, Recipe, aligned
from lingprof_study.sources import FeatureTable, Texts, split_settings


def load(
    source: Any,
    columns: Sequence[str | None],
    patterns: Any = None,
    signature: Signature | None = None,
    **settings: Any,
) -> Data:
    """`columns` are those that the analysis will ask for. A feature among them is extracted."""
    if settings.get("features") == ["none"]:
        settings["features"] = "none"
    if table := FeatureTable.find(source, signature, settings):
        if patterns:
            raise LingprofError("Patterns are counted in texts, and this is a table of features.")
        data = _from_table(table, settings)
    else:
        data = _from_texts(source, [name for name in columns if name], patterns, settings)
    usable = np.ones(len(data), bool)
    if data.has("problem"):
        usable &= data.rows["problem"].is_null().to_numpy()
    if data.has("t_word"):
        usable &= numbers(data.column("t_word")) > 0
    if not usable.any():
        reasons: Any = data.rows["problem"].drop_nulls() if data.has("problem") else []
        raise LingprofError(f"No text can be used. {next(iter(reasons), 'None has a word.')}")
    if not usable.all():
        data.notes.append(f"Left out {(~usable).sum():,} rows that failed or have no word.")
    return data.take(np.flatnonzero(usable))


def _from_table(found: FeatureTable, settings: Mapping[str, Any]) -> Data:
    table, features, signature = found
    if labels := settings.get("labels"):
        table = lingprof.join_labels(table, labels)
    notes = []
    if selection := settings.get("features"):
        language = signature["language"] if signature else settings.get("language", "en")
        options = (lingprof.plain_options(signature) if signature else {}) | dict(
            settings.get("options") or {}
        )
        wanted = {f.key for f in lingprof.select_features(selection, language, options).values()}
        features = {name: feature for name, feature in features.items() if feature.key in wanted}
        if not features:
            raise LingprofError("The table has none of the selected features.")
        if absent := sorted(wanted - {feature.key for feature in features.values()}):
            notes.append(f"The table lacks {len(absent)} selected features: {listed(absent, 4)}.")
    if not signature:
        after = list(dropwhile("problem".__ne__, table.columns))[1:]
        others = [name for name in after if name not in found.features]
        notes.append(
            "The table has no signature, so its features are known by their names."
            + f" Not taken for features: {listed(others)}." * bool(others)
        )
    keys = {name: feature.key for name, feature in features.items()}
    recipe = Recipe.of(keys, signature, settings) if signature else None
    values = matrix_of(table, list(features))
    return Data(table.drop(features), features, values, None, signature, recipe, notes)


def _from_texts(source: Any, columns: list[str], patterns: Any, given: Mapping[str, Any]) -> Data:
    reading, settings = split_settings(given)
    texts = Texts.read(source, reading)
    keys = [feature.key for feature in lingprof.search_features()]
    carried = {name.casefold() for name in texts.rows.columns}
    asked = [name for name in columns if name.casefold() not in carried]
    selection = settings.pop("features", None) or "standard"
    language, options = settings.get("language", "en"), settings.get("options")
    chosen = {} if selection == "none" else lingprof.select_features(selection, language, options)
    # A misspelt column is reported before the long work starts.
    places = ["paragraph", "sentence"] * (settings.get("level", "document") != "document")
    computed = {name.casefold(): name for name in [*places, *chosen, *keys]}
    for name in asked:
        if name.casefold() not in computed:
            hint = "A table of grades goes after --labels." if texts.rows.width == 1 else ""
            valid = [*texts.rows.columns, *(computed.values() if "_" in name else ())]
            raise lingprof.unknown("column", name, valid, hint)
    asked = [computed[name.casefold()] for name in asked]
    if not chosen and not patterns:
        raise LingprofError("Without features, name some patterns.")
    settings.setdefault("workers", 1 if settings.get("scheduler") else texts.workers())
    items = list(selection) if isinstance(selection, list | tuple) else [selection]
    extra = [*LENGTHS, *(name for name in asked if name in keys)]
    with lingprof.Extractor(
        (items if chosen else []) + extra, remember=bool(patterns), **settings
    ) as extractor:
        table = pl.concat(extractor.stream(texts.numbered(), progress=True))
    features = {name: feature for name, feature in extractor.features.items() if name in chosen}
    signature, counted, document = extractor.signature, None, table["id"].to_numpy()
    recipe = Recipe.of({name: f.key for name, f in features.items()}, signature, settings)
    if patterns:
        settings.pop("scheduler", None)
        vectorizer = lingprof.PatternVectorizer(patterns, min_count=2, **settings)
        units, counts = vectorizer.fit_extract(texts.numbered())
        table, rows = aligned(table, units)
        counted = Patterns(vectorizer, counts[rows], texts, document, rows)
        own = vectorizer.signature_
        signature = own | signature | {"options": own["options"] | signature["options"]}
    if clashes := sorted(set(texts.rows.columns) & set(table.columns) - {"id"}):
        raise LingprofError(
            f"The input's column {clashes[0]!r} is named like a feature. Rename it."
        )
    others = pl.concat([texts.rows[document], table.drop("id", *features)], how="horizontal")
    return Data(others, features, matrix_of(table, list(features)), counted, signature, recipe, [])
