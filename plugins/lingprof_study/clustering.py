"""Groups of sites with the variants that mark them, or of texts with their patterns."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
import polars as pl

import lingprof
from lingprof import LingprofError
from lingprof_study import plots
from lingprof_study.graphs import located, of_atlas, of_texts
from lingprof_study.partition import importance, partition
from lingprof_study.result import Figures, Result
from lingprof_study.sources import read_table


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
        of_texts(data, patterns, settings)
        if patterns
        else of_atlas(read_table(data, site, settings), site, variant, left_out)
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
    members = located(graph.rows, coordinates, site, notes).with_columns(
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
