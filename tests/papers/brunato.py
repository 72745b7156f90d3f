"""Brunato et al. (2018): agreement on the complexity of sentences, and its prediction."""

import functools

import polars as pl

import lingprof
from lingprof_study import agreement, compare, correlate, select, train
from papers.page import table
from support import corpus

PAPER = {
    "baseline": (94, 86.8, 83.6, 66.3, 53.9, 60.7, 70.9, 80.4),
    "svm": (94, 86.8, 77.4, 66.1, 60, 71.8, 79.3, 84.6),
    "italian": (95.4, 91, 80.6, 66.7, 51.9, 66.8, 79, 87),
    "italian svm": (95.4, 90.8, 80.5, 66, 59.1, 68.8, 80.7, 87.1),
}


@functools.cache
def rated(language):
    return agreement(corpus(f"complexity_{language}"), "judgement*")


@functools.cache
def features(selection="all", language="en"):
    model = "blank" if language == "it" else None
    return lingprof.extract(rated(language).table, selection, language=language, model=model)


def majority(language, degree):
    share = (rated(language).table["degree"] >= degree).mean()
    return 100 * max(share, 1 - share)


def agreed(degree, language="en", repeats=10):
    """The features that differ, and the accuracy and size at which elimination levels off."""
    data = features("all", language).clone()
    data.insert_column(1, (data["degree"] >= degree).alias("agreed"))
    differing = (compare(data, "agreed").table["q"] < 0.05).sum()
    chosen = select(data, "agreed", method="elimination", folds=3, repeats=repeats)
    size = chosen.table["selected"].sum()
    return differing, 100 * chosen.tables["curve"].filter(features=size)["accuracy"].item(), size


def section():
    alphas = [
        [name, paper, *rated(code).tables["alpha"]["alpha"]]
        for name, code, paper in (("English", "en", 0.24), ("Italian", "it", 0.26))
    ]
    degrees = []
    for name, code, keys in (
        ("English", "en", ("baseline", "svm")),
        ("Italian", "it", ("italian", "italian svm")),
    ):
        for degree, baseline, svm in zip(range(10, 18), *map(PAPER.get, keys), strict=True):
            differing, accuracy, size = agreed(degree, code)
            degrees.append(
                [
                    name,
                    degree,
                    float(baseline),
                    majority(code, degree),
                    float(svm),
                    accuracy,
                    size,
                    differing,
                ]
            )
    models = []
    for label, selection, least, paper in (
        ("all", "all", 0, (None, None)),
        ("standard", "standard", 0, (None, None)),
        ("lftk", "lftk", 0, (None, None)),
        ("all", "all", 10, (0.65, 0.72)),
        ("all", "all", 14, (0.69, 0.66)),
    ):
        scores = train(features(selection).filter(pl.col("degree") >= least), "mean_rating").table
        models.append(
            [
                f"`{label}`",
                least or "any",
                paper[0],
                scores["spearman"][0],
                scores["spearman"][2],
                paper[1],
                scores["mae"][0],
            ]
        )
    held = correlate(features(), "mean_rating", control="t_word", rank_by="spearman").brief.head(5)
    leaders = ", ".join(f"`{name}` ({r:.2f})" for name, r in held["feature", "spearman"].rows())
    return f"""## Brunato et al. (2018)

`lingprof agreement complexity_en.csv --ratings "judgement*"`. The paper does not say at which level
it computed alpha. Its two figures are close to our interval ones with the languages exchanged.

{table(["Language", "Paper", "Interval", "Ordinal", "Nominal"], alphas, 3)}

The paper's Table 2, agreed against not agreed, in percent. The baselines show that our degree of
agreement is the paper's. The classifier is `select --method elimination --folds 3` on `-f all`,
where it levels off. The paper averaged the best results of each selection, while ours selects
inside the folds, and parses where the paper had gold trees. "Differing" counts the features that
`compare` finds significant.
Italian has only the features that need no parser (`--model blank`).

{table(["Language", "Degree", "Baseline, paper", "Ours", "SVM, paper", "Ours", "Features", "Differing"], degrees)}

The paper's Table 3, from `lingprof train --target mean_rating` on English. The paper had a
linear SVM with default settings and few lexical features, but we cannot account for all of the gap.

{table(["Features", "Least degree", "Spearman, paper", "Ours", "Length alone", "MAE, paper", "Ours"], models, 3)}

With sentence length controlled, the leading features are {leaders}.
"""
