"""Groups of sites with the variants that mark them, or of texts with their patterns."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

import lingprof
from lingprof import LingprofError, Signature, Strings, listed
from lingprof_study import plots
from lingprof_study.data import cells, load, numbers
from lingprof_study.partition import importance, partition
from lingprof_study.recipe import PLACES
from lingprof_study.result import Figures, Result
from lingprof_study.sources import read_table

_AXES = (("latitude", "lat"), ("longitude", "lon", "long", "lng"))


class _Graph(NamedTuple):
    rows: pl.DataFrame
    variants: pl.Series
    #: How far each row uses each variant, from 0 to 1.
    matrix: sparse.csr_matrix
    notes: list[str]
    signature: Signature | None = None


def _find(table: pl.DataFrame, *names: str) -> str | None:
    return next((name for name in table.columns if name.strip().casefold() in names), None)


def _atlas(table: pl.DataFrame, site: str, variant: str, exclude: list[str]) -> _Graph:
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
    return _Graph(rows, pl.Series(variants.values), matrix, [])


def _located(rows: pl.DataFrame, coordinates: Any, site: str, notes: list[str]) -> pl.DataFrame:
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


def _texts(data: Any, patterns: Any, settings: Mapping[str, Any]) -> _Graph:
    found = load(data, [], patterns=patterns, **{**settings, "features": "none"})
    kept = [
        name
        for name in found.rows.columns
        if name in PLACES or any(_find(found.rows[[name]], *n) for n in _AXES)
    ]
    return _Graph(
        found.rows[kept],
        pl.Series(found.names().tolist()),
        found.counts.sign(),
        found.notes,
        found.signature,
    )


def cocluster(
    data: Any,
    *,
    clusters: int = 4,
    patterns: Any = None,
    site: str = "site",
    variant: str = "variant",
    exclude: str | Iterable[str] | None = None,
    coordinates: Any = None,
    min_count: int | None = None,
    seed: int = 0,
    **settings: Any,
) -> Result:
    """Cluster a table's sites with their variants or, given `patterns`, texts with those.

    A variant must occur at `min_count` sites, by default a twentieth of them, since rarer ones
    split off single sites. `coordinates` is a table of the sites' latitudes and longitudes.
    """
    if clusters < 2:
        raise LingprofError(f"clusters must be at least 2; got {clusters}.")
    left_out = [exclude] if isinstance(exclude, str) else list(exclude or ())
    graph = (
        _texts(data, patterns, settings)
        if patterns
        else _atlas(read_table(data, site, settings), site, variant, left_out)
    )
    things, kind, notes = *(("texts", "pattern") if patterns else ("sites", "variant")), graph.notes
    min_count = max(min_count or max(2, math.ceil(len(graph.rows) / 20)), 1)
    common = np.flatnonzero(graph.matrix.getnnz(axis=0) >= min_count)
    if rare := graph.matrix.shape[1] - len(common):
        notes.append(f"Left out {rare:,} {kind}s that fewer than {min_count} {things} have.")
    used = np.flatnonzero(graph.matrix[:, common].getnnz(axis=1))
    if bare := len(graph.rows) - len(used):
        notes.append(f"{bare:,} {things} have no {kind} left, and no cluster.")
    matrix = graph.matrix[used][:, common]
    parts = partition(matrix, clusters, seed)
    if len(parts) < 2:
        raise LingprofError(f"The {things} cannot be divided by their {kind}s.")
    if len(parts) < clusters:
        notes.append(f"Only {len(parts)} clusters could be told apart.")

    number, path, ranked = np.zeros(len(graph.rows), int), np.full(len(graph.rows), None), []
    scores = np.array([importance(matrix, part) for part in parts])
    # A variant belongs to the cluster in which it is most important.
    home = scores.prod(axis=1).argmax(axis=0) + 1
    for own, part in enumerate(parts, 1):
        number[used[part.rows]], path[used[part.rows]] = own, part.path
        typical, distinct = scores[own - 1][:, home == own]
        columns = {
            "cluster": np.full(len(typical), own),
            kind: graph.variants.gather(common[home == own]),
        }
        columns |= {
            "importance": typical * distinct,
            "representativeness": typical,
            "distinctiveness": distinct,
        }
        ranked.append(
            pl.DataFrame(columns).sort("importance", descending=True, maintain_order=True)
        )
    members = _located(graph.rows, coordinates, site, notes).with_columns(
        cluster=pl.Series(number).replace(0, None), path=pl.Series(path.tolist(), dtype=pl.String)
    )
    leading = pl.concat(table.head(5) for table in ranked)
    labels = leading["cluster"].cast(pl.String) + ": " + leading[kind]
    figures: Figures = {}
    if "latitude" in members.columns and members.drop_nulls().height:
        figures["map"] = (f"The {things} by cluster.", partial(plots.chart, members.drop_nulls()))
    figures["importance"] = (
        f"The five most important {kind}s of each cluster.",
        partial(
            plots.ranked,
            labels,
            leading["importance"],
            axis="Importance",
            groups=leading["cluster"],
        ),
    )
    method = (
        f"{len(used):,} {things} and {len(common):,} {kind}s were divided into {len(parts)} "
        f"clusters by hierarchical bipartite spectral partitioning (Dhillon 2001), each time "
        f"halving the cluster that gained most modularity. A {kind}'s importance is its "
        f"representativeness times its distinctiveness (Wieling 2013)."
    )
    sizes = ", ".join(f"{len(part.rows):,}" for part in parts)
    return Result(
        f"Clusters of {things} and {kind}s",
        f"{len(parts)} clusters, of {sizes} {things}.",
        {things: members, "leading": leading, f"{kind}s": pl.concat(ranked)},
        figures,
        lingprof.methods(graph.signature, [], method, "Dhillon 2001", "Wieling 2013"),
        notes,
        brief=leading,
    )
