"""How far raters agree (Brunato et al. 2018)."""

from __future__ import annotations

import fnmatch
from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from scipy import stats

import lingprof
from lingprof import Floats, Ints, LingprofError
from lingprof_study import plots
from lingprof_study.data import cells, numbers
from lingprof_study.result import Result
from lingprof_study.sources import names_in, read_table, signature_of
from lingprof_study.target import Target

_RESAMPLES = 1000


def alpha(item: Ints, value: Floats, level: str) -> float:
    """Krippendorff's alpha of ratings, each with its item. Every item has two or more."""
    n, size = len(value), np.bincount(item)
    if level == "nominal":
        code = np.unique(value, return_inverse=True)[1]
        pairs, counts = np.unique(item * n + code, return_counts=True)
        within = size**2 - np.bincount(pairs // n, counts**2)
        overall = n**2 - (np.bincount(code) ** 2).sum()
    else:
        # The ordinal distance between two values is the difference of their mean ranks.
        x = stats.rankdata(value) if level == "ordinal" else value
        within = size * np.bincount(item, (x - (np.bincount(item, x) / size)[item]) ** 2)
        overall = n**2 * x.var()
    return float(1 - (n - 1) * (within / (size - 1)).sum() / overall) if overall else np.nan


def _interval(ratings: Floats, level: str, seed: int) -> list[float]:
    """Alpha, and its 95% interval from resampled items."""

    def of(rows: Floats) -> float:
        present = ~np.isnan(rows)
        return alpha(np.nonzero(present)[0], rows[present], level)

    random = np.random.default_rng(seed)
    drawn = [of(random.choice(ratings, len(ratings))) for _ in range(_RESAMPLES)]
    bounds = np.percentile([a for a in drawn if a == a] or [np.nan], [2.5, 97.5])
    return [of(ratings), *bounds]


def agreement(
    data: Any,
    ratings: str | Iterable[str],
    *,
    threshold: int | None = None,
    order: str | Iterable[str] | None = None,
    seed: int = 0,
    **reading: Any,
) -> Result:
    """Krippendorff's alpha over the rating columns, which may be named by a glob.

    An item's degree of agreement is the number of its ratings within one standard deviation of
    their mean or, for unordered labels, with its commonest label. With a `threshold`, the column
    `agreed` says whether it reaches that.
    """
    wanted = names_in(ratings)
    table = read_table(data, next(iter(wanted), "id"), reading)
    columns = [
        column
        for name in wanted
        for column in [c for c in table.columns if fnmatch.fnmatchcase(c.lower(), name.lower())]
        or [lingprof.column_named(name, table.columns)]
    ]
    if len(columns := list(dict.fromkeys(columns))) < 2:
        raise LingprofError("Agreement needs two or more columns of ratings, one for each rater.")
    stacked = pl.Series("The ratings", [cell for name in columns for cell in cells(table[name])])
    numeric = not order and lingprof.is_numeric(stacked.to_list())
    scale = Target.of(stacked, "numeric" if numeric else None, order)
    values = np.transpose([numbers(table[c]) if numeric else scale.read(table[c]) for c in columns])
    count = (~np.isnan(values)).sum(axis=1)
    if not (paired := count >= 2).any():
        raise LingprofError("No item has two ratings.")
    notes = [f"{(~paired).sum():,} items have fewer than two ratings."] * (not paired.all())
    levels = ["interval", "ordinal", "nominal"] if scale.graded else ["nominal"]
    rows = [[level, *_interval(values[paired], level, seed)] for level in levels]
    alphas = pl.DataFrame(rows, ["level", "alpha", "low", "high"], orient="row").fill_nan(None)

    added: dict[str, Any] = {"n_ratings": count}
    with np.errstate(all="ignore"):
        if scale.graded:
            mean = np.nansum(values, axis=1) / count
            gap = abs(values - mean[:, None])
            sd = np.sqrt(np.nansum(gap**2, axis=1) / np.where(paired, count - 1, np.nan))
            added |= {"mean_rating": mean, "sd_rating": sd}
            degree = (gap <= sd[:, None] * (1 + 1e-9) + 1e-12).sum(axis=1)
        else:
            degree = np.max([(values == own[:, None]).sum(axis=1) for own in values.T], axis=0)
    new = pl.DataFrame(added, nan_to_null=True).with_columns(
        degree=pl.when(pl.Series(paired)).then(pl.Series(degree))
    )
    new = new.with_columns(agreed=pl.col("degree") >= threshold) if threshold is not None else new
    # The new columns stand with the carried ones, so that a table of features remains one.
    table = table.drop(new.columns, strict=False)
    at = table.columns.index("problem") if "problem" in table.columns else table.width
    items = pl.DataFrame([*table.get_columns()[:at], *new, *table.get_columns()[at:]])
    least = np.arange(1, len(columns) + 1)
    reached = (degree[paired, None] >= least).sum(axis=0)
    degrees = pl.DataFrame({"degree": least, "items": reached, "share": reached / paired.sum()})

    level, value, low, high = rows[0]
    method = (
        f"Agreement between {len(columns)} raters on {paired.sum():,} items was measured with "
        f"Krippendorff's alpha (Krippendorff 2004), with intervals from {_RESAMPLES:,} resamples "
        f"of the items. An item's degree of agreement is the number of its ratings "
        + (
            "within one standard deviation of their mean (Brunato et al. 2018)."
            if scale.graded
            else "with its commonest label."
        )
    )
    return Result(
        "Agreement between raters",
        f"Krippendorff's {level} alpha is {value:.3f} (95% interval {low:.3f} to {high:.3f}), "
        f"for {len(columns)} raters and {paired.sum():,} items.",
        {"items": items, "alpha": alphas, "degrees": degrees},
        {
            "degrees": (
                "How many items reach each degree of agreement.",
                partial(plots.degrees, degrees),
            )
        },
        lingprof.methods(
            None, [], method, "Krippendorff 2004", *["Brunato et al. 2018"] * scale.graded
        ),
        notes,
        brief=alphas,
        signature=signature_of(data),
    )
