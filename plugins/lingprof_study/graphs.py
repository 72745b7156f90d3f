"""The graph to be clustered: an atlas's sites and variants, or texts and their patterns."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

import lingprof
from lingprof import LingprofError, Signature, Strings, listed
from lingprof_study.data import cells, numbers
from lingprof_study.loading import load
from lingprof_study.recipe import PLACES
from lingprof_study.sources import read_table

_AXES = (("latitude", "lat"), ("longitude", "lon", "long", "lng"))


class Graph(NamedTuple):
    rows: pl.DataFrame
    variants: pl.Series
    #: How far each row uses each variant, from 0 to 1.
    matrix: sparse.csr_matrix
    notes: list[str]
    signature: Signature | None = None


def _find(table: pl.DataFrame, *names: str) -> str | None:
    return next((name for name in table.columns if name.strip().casefold() in names), None)


def of_atlas(table: pl.DataFrame, site: str, variant: str, exclude: list[str]) -> Graph:
    """From a row for each answer, or from a column for each variant."""
    site = lingprof.column_named(site, table.columns)
    table = table.with_columns(pl.Series(site, cells(table[site]), pl.String)).filter(
        pl.col(site) != ""
    )
    for name in set(exclude) - set(table[site]):
        raise lingprof.unknown("site", name, table[site].unique())
    table = table.filter(~pl.col(site).is_in(exclude))
    axes = [axis for names in _AXES if (axis := _find(table, *names))]
    rows = (
        table.select(site, *axes)
        .unique(site, keep="first", maintain_order=True)
        .rename({site: "site"})
    )
    wide = variant == "variant" and not _find(table, variant)
    if wide:
        names = [name for name in table.columns if name not in (site, *axes)]
        if not all(
            lingprof.is_numeric(cells(table[name])) or not table[name].count() for name in names
        ):
            raise LingprofError(
                "The table needs a column of variants (--variant), or a numeric column for each."
            )
        table = table.select(site, *(pl.Series(name, numbers(table[name])) for name in names))
        table = table.unpivot(index=site, variable_name="variant", value_name="count")
    label = pl.Series(cells(table[lingprof.column_named(variant, table.columns)]), dtype=pl.String)
    count, concept = _find(table, "count", "frequency"), _find(table, "concept", "item")
    answers = pl.DataFrame(
        {
            "site": table[site],
            "concept": cells(table[concept]) if concept else "",
            "variant": label,
            "count": np.nan_to_num(numbers(table[count])) if count else 1.0,
        }
    )
    if (answers["count"] < 0).any():
        raise LingprofError("A count of variants is negative.")
    answers = answers.filter(pl.col("count") > 0, pl.col("variant") != "")
    if not len(answers):
        raise LingprofError("The table holds no variants.")
    answers = answers.group_by("site", "concept", "variant", maintain_order=True).sum()
    if concept:
        share = pl.col("count") / pl.col("count").sum().over("site", "concept")
        answers = answers.with_columns(
            count=share, variant=pl.col("concept") + ": " + pl.col("variant")
        )
    elif answers["count"].to_numpy().max() > 1:
        answers = answers.with_columns(count=1.0)
    variants = Strings.of(answers["variant"])
    places = Strings.of([*rows["site"], *answers["site"]]).ids[len(rows) :]
    matrix = sparse.csr_matrix(
        (answers["count"].to_numpy(), (places, variants.ids)), (len(rows), len(variants.values))
    )
    return Graph(rows, pl.Series(variants.values), matrix, [])


def located(rows: pl.DataFrame, coordinates: Any, site: str, notes: list[str]) -> pl.DataFrame:
    """The rows with the columns latitude and longitude, if they or the other table have such."""
    table = rows if coordinates is None else read_table(coordinates, site, {})
    axes = [_find(table, *names) for names in _AXES]
    if None in axes:
        if coordinates is not None:
            raise LingprofError("The coordinates need the columns latitude and longitude.")
        return rows
    places = pl.DataFrame(
        {n[0]: numbers(table[str(axis)]) for n, axis in zip(_AXES, axes, strict=True)},
        nan_to_null=True,
    )
    if coordinates is None:
        return rows.drop(axes).hstack(places)  # type: ignore[arg-type]
    key = cells(
        table[_find(table, site.casefold(), "id") or lingprof.column_named(site, table.columns)]
    )
    position = {name.casefold(): i for i, name in enumerate(key)}
    found = [position.get(name.casefold()) for name in cells(rows[:, 0])]
    if lacking := [name for name, i in zip(rows[:, 0], found, strict=True) if i is None]:
        notes.append(f"No coordinates for {listed(lacking)}.")
    return rows.with_columns(column.gather(pl.Series(found, dtype=pl.Int64)) for column in places)


def of_texts(data: Any, patterns: Any, settings: Mapping[str, Any]) -> Graph:
    found = load(data, [], patterns=patterns, **{**settings, "features": "none"})
    kept = [
        name
        for name in found.rows.columns
        if name in PLACES or any(_find(found.rows[[name]], *n) for n in _AXES)
    ]
    return Graph(
        found.rows[kept],
        pl.Series(found.names().tolist()),
        found.counts.sign(),
        found.notes,
        found.signature,
    )
