"""One command for each analysis."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import lingprof_study as study
from lingprof import cli
from lingprof_study.options import (
    Folds,
    Group,
    Keep,
    Kind,
    Order,
    Outputs,
    Patterns,
    Seed,
    Table,
    Target,
    option,
)


def correlate(
    source: cli.Extraction,
    outputs: Outputs,
    target: Target,
    output: Table = None,
    control: Annotated[str | None, option("Columns or features to hold constant.", "A,B")] = None,
    by: Annotated[str | None, option("Make a ranking for each value of this.", "COLUMN")] = None,
    rank_by: Annotated[str, option("`pearson` or `spearman`.", "NAME")] = "pearson",
    order: Order = None,
    group: Group = None,
) -> None:
    """Rank features by their correlation with a target, from texts or a table of features.

    Example: lingprof correlate essays.csv --target grade --control t_word --report grade.html
    """
    own: dict[str, Any] = {"control": control, "by": by, "rank_by": rank_by, "order": order}
    outputs.run(source, partial(study.correlate, target=target, group=group, **own), output)


def compare(
    source: cli.Extraction,
    outputs: Outputs,
    target: Target,
    output: Table = None,
    group: Group = None,
) -> None:
    """Test which features differ between the classes of a target.

    Example: lingprof compare essays.csv --target school
    """
    outputs.run(source, partial(study.compare, target=target, group=group), output)


def agreement(
    source: cli.Files,
    outputs: Outputs,
    ratings: Annotated[str, option("The raters' columns, or a glob such as `rater*`.", "A,B")],
    output: Annotated[
        Path | None, cli.output("Write the table with each item's agreement.")
    ] = None,
    threshold: Annotated[
        int | None, option("Mark items with this many agreeing raters.", "N")
    ] = None,
    order: Order = None,
    seed: Seed = 0,
) -> None:
    """Measure how far raters agree, overall and on each item.

    Example: lingprof agreement ratings.csv --ratings "judge*" --threshold 14 -o items.csv
    """
    own: dict[str, Any] = {"ratings": ratings, "threshold": threshold, "order": order, "seed": seed}
    outputs.run(source, partial(study.agreement, **own), output)


def select(
    source: cli.Extraction,
    outputs: Outputs,
    target: Target,
    output: Table = None,
    patterns: Patterns = None,
    method: Annotated[str, option("`grafting`, `elimination` or `families`.", "NAME")] = "grafting",
    keep: Keep = None,
    folds: Folds = 5,
    repeats: Annotated[
        int | None, option("Cross-validations: 10 for elimination, else 1.", "N")
    ] = None,
    group: Group = None,
    kind: Kind = None,
    order: Order = None,
    seed: Seed = 0,
) -> None:
    """Rank the predictors that a model needs, and find how many are enough.

    Example: lingprof select essays.csv --target grade --report selection.html
    """
    own: dict[str, Any] = {"patterns": patterns, "method": method, "keep": keep, "folds": folds}
    own |= {"repeats": repeats, "group": group, "kind": kind, "order": order, "seed": seed}
    outputs.run(source, partial(study.select, target=target, **own), output)


def train(
    source: cli.Extraction,
    outputs: Outputs,
    target: Target,
    output: Annotated[Path | None, cli.output("Write the model, as a .npz file.")] = None,
    patterns: Patterns = None,
    method: Annotated[
        str | None,
        option(
            "ridge, ordinal, logistic, svm, svr, tree, bagging or boosting; else the target "
            "decides.",
            "NAME",
        ),
    ] = None,
    select: Annotated[
        str | None, option("Select predictors first, by a method of `select`.", "NAME")
    ] = None,
    keep: Keep = None,
    folds: Folds = 5,
    group: Group = None,
    by: Annotated[
        str | None, option("Also train a model for each value of this.", "COLUMN")
    ] = None,
    ablate: Annotated[
        str | None, option("Try each `family` or `branch` alone and left out.", "PART")
    ] = None,
    test: Annotated[Path | None, option("A second corpus to test on.", "FILE")] = None,
    kind: Kind = None,
    order: Order = None,
    seed: Seed = 0,
) -> None:
    """Cross-validate a model of a target beside two baselines, and save it.

    Example: lingprof train essays.csv --target grade -o grader.npz
    """
    own: dict[str, Any] = {"patterns": patterns, "method": method, "select": select, "keep": keep}
    own |= {"folds": folds, "group": group, "by": by, "ablate": ablate, "test": test}
    own |= {"kind": kind, "order": order, "seed": seed}
    outputs.run(source, partial(study.train, target=target, **own), output, test, suffixes=[".npz"])


def predict(
    file: Annotated[Path, typer.Argument(metavar="MODEL", help="A model from `train`.")],
    source: cli.Input,
    outputs: Outputs,
    output: Table = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Give the main reasons and the hardest sentences.")
    ] = False,
    model: cli.Model = None,
    workers: cli.Workers = None,
) -> None:
    """Apply a trained model to new texts.

    Example: lingprof predict grader.npz essays/ --explain
    """
    own: dict[str, Any] = {
        k: v for k, v in {"model": model, "workers": workers}.items() if v is not None
    }
    result = outputs.run(source, partial(study.predict, file, explain=explain, **own), output, file)
    if result.table["problem"].count():
        raise typer.Exit(1)


def cocluster(
    source: cli.Parsing,
    outputs: Outputs,
    output: Table = None,
    clusters: Annotated[int, option("How many to make.", "N")] = 4,
    patterns: Annotated[
        str | None, option("Cluster texts by these pattern families.", "A,B")
    ] = None,
    site: Annotated[str, option("The column of sites.", "COLUMN")] = "site",
    variant: Annotated[str, option("The column of variants.", "COLUMN")] = "variant",
    exclude: Annotated[list[str] | None, option("Leave out a site.", "SITE")] = None,
    coordinates: Annotated[
        Path | None, option("A table of latitudes and longitudes.", "FILE")
    ] = None,
    min_count: Annotated[
        int | None, option("The fewest sites for a variant; by default 5%.", "N")
    ] = None,
    seed: Seed = 0,
) -> None:
    """Cluster sites with their dialect variants, or texts with their patterns.

    Example: lingprof cocluster atlas.csv --coordinates sites.csv --clusters 7 --report map.html
    """
    own: dict[str, Any] = {
        "clusters": clusters,
        "patterns": patterns,
        "site": site,
        "variant": variant,
    }
    own |= {"exclude": exclude, "coordinates": coordinates, "min_count": min_count, "seed": seed}
    outputs.run(source, partial(study.cocluster, **own), output, coordinates)


ALL: list[Callable[..., None]] = [correlate, compare, agreement, select, train, predict, cocluster]
