"""Which features differ between groups (Brunato et al. 2018)."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
import polars as pl
from scipy import stats

from lingprof import Floats, Ints, Mask
from lingprof_study import plots
from lingprof_study.association import associate, complete, corrected, leaders, strongest_first
from lingprof_study.loading import load
from lingprof_study.result import Figures, Result
from lingprof_study.target import prepare


def compare(data: Any, target: str, *, group: str | None = None, **settings: Any) -> Result:
    """Rank-sum tests between the target's two classes, or between each class and the rest.

    The effect is the rank-biserial correlation: 1 if the class always has the higher values.
    Rows that share a `group` do not count as independent.
    """
    found, scale, y = prepare(
        load(data, [target, group], None, **settings), target, "unordered", None, group
    )
    found.gaps("are left out for those features")
    codes, names, groups = (
        np.unique(y).astype(int),
        np.array(list(found.features)),
        found.groups(group),
    )
    parts = []
    for code in codes[1:] if len(codes) == 2 else codes:
        against = scale.classes[codes[0]] if len(codes) == 2 else "the rest"
        columns = {"feature": names, "class": scale.classes[code], "against": against}
        parts.append(
            pl.DataFrame(columns | _tests(found.values, y == code, groups), nan_to_null=True)
        )
    table = pl.concat(parts).cast({"n": int, "n_against": int})
    table = table.with_columns(pl.Series("q", corrected(table["p"].to_numpy()), nan_to_null=True))
    sizes = (table["n"] + table["n_against"]).to_numpy()
    table = table[strongest_first(table["effect"].to_numpy(), sizes)]
    position = {name: i for i, name in enumerate(names)}
    order = np.array([position[name] for name in table["feature"].unique(maintain_order=True)])
    leader = {
        names[i]: names[own] for i, own in enumerate(leaders(found.values, order, 0.95)) if i != own
    }
    table = table.with_columns(
        duplicate_of=pl.col("feature").replace_strict(leader, default=None, return_dtype=pl.String)
    )

    distinct = table.filter(pl.col("duplicate_of").is_null()).drop_nulls("effect")
    top = distinct.head(20)
    boxes = {name: found.column(name) for name in top["feature"].unique(maintain_order=True)[:6]}
    figures: Figures = {
        "effects": (
            "The largest effects. Near-duplicates are left out.",
            partial(
                plots.ranked,
                top["feature"] + " (" + top["class"] + ")",
                top["effect"],
                axis="Rank-biserial correlation",
            ),
        ),
        "boxes": (f"The leading features by {scale.name}.", partial(plots.boxes, boxes, y, scale)),
    }
    summary = (
        f"{(table['q'] < 0.05).sum():,} of {len(table):,} differences by {scale.describe()} are "
        f"significant at a false discovery rate of 5%, in {len(y):,} rows."
    )
    clustered = f", clustered by {group or 'document'}" * bool(groups.max() + 1 < len(y))
    method = (
        f"For each feature, {'the two classes' if len(codes) == 2 else 'each class and the rest'} "
        f"of {scale.name} were compared with a two-sided Wilcoxon rank-sum test"
        f"{clustered}. Effects are "
        f"rank-biserial correlations, and p-values were adjusted for the false discovery rate "
        f"(Benjamini and Hochberg 1995)."
    )
    return Result.of(
        f"Differences by {scale.name}",
        summary,
        found,
        {"differences": table},
        figures,
        [method, "Benjamini and Hochberg 1995"],
        brief=distinct["feature", "class", "median", "median_against", "effect", "q"],
    )


def _tests(values: Floats, inside: Mask, groups: Ints) -> dict[str, Any]:
    names = ("n", "n_against", "median", "median_against", "effect", "p")
    result = np.full((len(names), values.shape[1]), np.nan)
    for rows, columns in complete(values):
        own, other = (values[rows & side][:, columns] for side in (inside, ~inside))
        result[:2, columns] = [[len(own)], [len(other)]]
        if len(own) and len(other):
            # SciPy would choose the exact test for all columns or none, by ties in any.
            test = stats.mannwhitneyu(own, other, method="asymptotic")
            effect = 2 * test.statistic / (len(own) * len(other)) - 1
            result[2:, columns] = np.median(own, 0), np.median(other, 0), effect, test.pvalue
    if groups.max() + 1 < len(groups):
        # The rank-sum test is the test of a rank correlation with the class.
        result[-1] = associate(values, inside.astype(float), groups, ranked=True)[-1]
    return dict(zip(names, result, strict=True))
