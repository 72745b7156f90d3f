"""Wieling (2013): grafting, and the dialect areas of Tuscany."""

import time
import warnings

import numpy as np
import polars as pl
from scipy.spatial.distance import pdist, squareform
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import lingprof
from lingprof_study import Graft, cocluster, select
from papers.page import keep, table
from support import corpus, shared

PATTERNS = "reranking,word_ngrams"


def gum(kind):
    """GUM's files, and a table with the genre of each document."""
    folder = shared(f"data/treebanks/GUM/{kind}")
    ids = [id for block in lingprof.read(folder).blocks() for id in block.rows["id"]]
    return folder, pl.DataFrame({"id": ids, "genre": [id.split("_")[1] for id in ids]})


def saga(matrix, y, penalty, epochs, tolerance=1e-12):
    """scikit-learn's objective after some epochs, and the processor seconds."""
    model = LogisticRegression(
        C=1 / (penalty * len(y)),
        l1_ratio=1,
        solver="saga",
        max_iter=epochs,
        tol=tolerance,
        random_state=0,
    )
    start = time.process_time()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        model.fit(matrix, y)
    seconds = time.process_time() - start
    return log_loss(y, model.predict_proba(matrix)) + penalty * abs(model.coef_).sum(), seconds


def race(penalty=3e-4):
    rows, matrix = lingprof.PatternVectorizer(PATTERNS, level="sentence", binary=True).fit_extract(
        gum("const")[0]
    )
    y = np.array([id.split("_")[1] for id in rows["id"]])
    Graft(matrix[:50, :50], y[:50]).fit(1e-3)
    start = time.process_time()
    model = Graft(matrix, y).fit(penalty)
    results = [["Grafting", model.objective(penalty), time.process_time() - start]]
    for epochs in (5, 20, 60):
        results.append([f"saga, {epochs} epochs", *saga(matrix, y, penalty, epochs)])
        if results[-1][1] <= 1.001 * results[0][1]:
            break
    return matrix.shape, int(model.weights.any(axis=0).sum()), results


def tuscany(clusters=7):
    sites = corpus("dialect_alt_tuscany_sites")
    return cocluster(
        corpus("dialect_alt_tuscany"), exclude="225 Italiano", coordinates=sites, clusters=clusters
    )


def compactness(sites):
    """How often a site's five nearest are in its cluster, and how often any other site is."""
    places = sites["latitude", "longitude"].to_numpy() * [
        1,
        np.cos(np.radians(sites["latitude"].mean())),
    ]
    same = np.equal.outer(*[sites["cluster"].to_numpy()] * 2)
    nearest = squareform(pdist(places)).argsort(axis=1)[:, 1:6]
    return np.take_along_axis(same, nearest, axis=1).mean(), (same.sum() - len(same)) / (
        len(same) ** 2 - len(same)
    )


def section():
    (size, width), used, results = race()
    results = [[name, f"{objective:.4f}", seconds] for name, objective, seconds in results]
    folder, genres = gum("dep")
    documents = select(folder, "genre", labels=genres)
    folder, genres = gum("const")
    sentences = select(
        folder, "genre", labels=genres, features="none", patterns=PATTERNS, level="sentence"
    )
    italian = select(corpus("admin_it"), "label", language="it", model="blank", group="pair")
    areas = tuscany()
    near, chance = compactness(areas.table)
    pennsylvania = cocluster(
        corpus("dialect_lamsas_pa"), coordinates=corpus("dialect_lamsas_pa_sites")
    )
    near_pa, chance_pa = compactness(pennsylvania.table)
    leading = areas.tables["leading"].group_by("cluster", maintain_order=True).head(2)

    def curve(result, name):
        first = ", ".join(f"`{feature}`" for feature in result.table["feature"][:4])
        return f"{result.summary.partition('), ')[2].capitalize().replace('. the', '. The')} The first are {first}.\n\n![The selection curve]({keep(result, 'curve', name)})"

    return f"""## Wieling (2013)

The report's Italian corpora and TOEFL-11 are not open, so we pose its questions on other data.

### Grafting at scale

The report needed days for 500,000 features and 11 classes. Here are the 15 genres of GUM's {size:,}
sentences, with {width:,} binary patterns (`{PATTERNS}`) and a penalty of 0.0003, which keeps {used:,}.
A lower objective is better.

{table(["Method", "Objective", "Seconds"], results)}

### Selection curves

The report told 4 genres apart with about 15 features. For GUM's 15 genres by document, from gold
dependency trees: {curve(documents, "genres")}

By sentence, from the patterns above, with each document in one fold: {curve(sentences, "genre-patterns")}

The report reached 83.5% on easy and hard newspaper sentences with more than 60 features. Original
and simplified Italian sentences are far more alike, as each pair shares its content, and this run has
no parser (`--model blank --group pair`): {curve(italian, "italian")}

### Dialect areas

`lingprof cocluster dialect_alt_tuscany.csv --exclude "225 Italiano" --clusters 7`. Of a site's five
nearest neighbours, {near:.0%} are in its cluster, against {chance:.0%} by chance. The open data has phonetic
variants, not the report's lexical ones, so the areas differ from its map: they form rings around
Florence, from where the softening of consonants has spread, and the outer rings are not one patch.
The lexical variants of Pennsylvania give {near_pa:.0%} against {chance_pa:.0%}, in four clusters.

![The Tuscan sites by cluster]({keep(areas, "map", "tuscany")})

{table([name.capitalize() for name in leading.columns], leading.rows(), 3)}

The report's leading variants have importances of 0.30 to 0.53.
"""
