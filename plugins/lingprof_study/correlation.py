"""Which features go with a target (Lee and Lee 2023)."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
import polars as pl

import lingprof
from lingprof import Array, Floats, LingprofError, listed
from lingprof_study import plots
from lingprof_study.association import associate, corrected, leaders, strongest_first
from lingprof_study.data import Data, cells, numbers
from lingprof_study.loading import load
from lingprof_study.result import Figures, Result
from lingprof_study.sources import names_in
from lingprof_study.target import Target, prepare, subsets

_MEASURES = ("pearson", "spearman")
_ALIKE = 0.95


def correlate(
    data: Any,
    target: str,
    *,
    control: str | Iterable[str] | None = None,
    by: str | None = None,
    rank_by: str = "pearson",
    order: str | Iterable[str] | None = None,
    group: str | None = None,
    **settings: Any,
) -> Result:
    """Each feature's correlation with the target, the strongest first.

    `control` names columns or features whose effect, linear or not, is taken out first. `by` makes
    a ranking for each value of a column. Rows that share a `group` do not count as independent.
    """
    if rank_by not in _MEASURES:
        raise lingprof.unknown("correlation", rank_by, _MEASURES)
    held = names_in(control)
    found = load(data, [target, by, group, *held], None, **settings)
    found, scale, y = prepare(found, target, None, order, by, group, *held)
    if not scale.graded and len(np.unique(y)) > 2:
        raise LingprofError(
            f"{scale.describe()} has no order to correlate with. Give --order, or use `compare`."
        )
    found.gaps("are left out for those features")
    controls = [_control(found.column(name)) for name in held]
    known = np.all(
        [np.ones(len(y), bool), *(c >= 0 if c.dtype.kind == "i" else c == c for c in controls)],
        axis=0,
    )
    if not known.all():
        found.notes.append(f"Left out {(~known).sum():,} rows without a value of a control.")
    parts = []
    for name, rows in subsets(found, by).items():
        rows = rows[known[rows]]
        part = _ranking(found.take(rows), y[rows], [c[rows] for c in controls], rank_by, group)
        parts.append(part.select(pl.lit(name).alias("group"), pl.all()) if by else part)
    table = pl.concat(parts)
    for measure in _MEASURES:
        q = pl.Series(f"{measure}_q", corrected(table[f"{measure}_p"].to_numpy()), nan_to_null=True)
        table.insert_column(table.columns.index(f"{measure}_p") + 1, q)
    if (
        undefined := table.filter(pl.col("pearson").is_null())["feature"]
        .unique(maintain_order=True)
        .to_list()
    ):
        reason = "too few rows or no variance" + " beyond the controls" * bool(held)
        found.notes.append(f"No correlation, for {reason}: {listed(undefined, 4)}.")

    distinct = table.filter(pl.col("duplicate_of").is_null()).drop_nulls(rank_by)
    top = distinct[strongest_first(distinct[rank_by].to_numpy(), distinct["n"].to_numpy())[:20]]
    labels = top["feature"] + " (" + top["group"] + ")" if by else top["feature"]
    scatter = {name: found.column(name) for name in top["feature"].unique(maintain_order=True)[:6]}
    title = rank_by.capitalize()
    figures: Figures = {
        "correlations": (
            f"The strongest {title} correlations, with 95% intervals. Near-duplicates are left "
            f"out.",
            partial(
                plots.ranked,
                labels,
                *top[rank_by, f"{rank_by}_low", f"{rank_by}_high"],
                axis=f"{title} correlation with {scale.name}",
            ),
        ),
        "scatter": (
            f"The leading features against {scale.name}{', without the controls' * bool(held)}.",
            partial(plots.scatters, scatter, y, scale),
        ),
    }
    significant = (table[f"{rank_by}_q"] < 0.05).sum()
    summary = (
        f"{significant:,} of {len(table):,} {title} correlations with {scale.describe()} are "
        f"significant at a false discovery rate of 5%, in {known.sum():,} rows."
    )
    method = (
        f"Each feature's Pearson and Spearman correlations with {scale.name} were computed over "
        f"the rows where it is defined{f', for each {by}' * bool(by)}, with Fisher intervals, and "
        f"p-values were adjusted for the false discovery rate (Benjamini and Hochberg 1995). "
    )
    cited = ["Benjamini and Hochberg 1995"]
    if held:
        method += (
            f"Both variables were first regressed on splines and powers of {', '.join(held)}, and "
            f"the products of the residuals were tested (Shah and Peters 2020). "
        )
        cited.append("Shah and Peters 2020")
    if found.groups(group).max() + 1 < len(found):
        method += f"Standard errors were clustered by {group or 'document'}. "
    method += f"Features whose ranks correlate at {_ALIKE} or more were grouped."
    brief = distinct.select(*["group"] * bool(by), "feature", "n", *_MEASURES, f"{rank_by}_q")
    return Result.of(
        f"Correlations with {scale.name}" + f", controlled for {', '.join(held)}" * bool(held),
        summary,
        found,
        {"correlations": table},
        figures,
        [method, *cited],
        brief=brief.filter(pl.int_range(pl.len()).over("group") < 10) if by else brief,
    )


def _control(column: pl.Series) -> Array:
    """Numbers with NaN, or the codes of classes with -1."""
    if lingprof.is_numeric(cells(column)):
        return numbers(column)
    return np.nan_to_num(Target.of(column, "unordered", None).read(column), nan=-1).astype(int)


def _ranking(
    data: Data, y: Floats, controls: list[Array], rank_by: str, group: str | None
) -> pl.DataFrame:
    names, columns = np.array(list(data.features)), dict[str, Floats]()
    for measure in _MEASURES:
        n, *rest = associate(data.values, y, data.groups(group), controls, measure == "spearman")
        columns |= {
            measure + end: row for end, row in zip(("", "_low", "_high", "_p"), rest, strict=True)
        }
    order = strongest_first(columns[rank_by], n)
    leader = leaders(data.values, order, _ALIKE)
    table = pl.DataFrame(
        {"feature": names, "family": [f.family for f in data.features.values()], "n": n.astype(int)}
        | columns
        | {"duplicate_of": [names[i] if i != own else None for own, i in enumerate(leader)]},
        schema_overrides={"duplicate_of": pl.String},
        nan_to_null=True,
    )
    return table[order]
