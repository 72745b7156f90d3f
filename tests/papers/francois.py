"""François (2012): the CEFR level of French texts."""

from lingprof_study import correlate, train
from papers.page import keep, table
from support import corpus

PATTERNS = "word_ngrams,char_ngrams"
MEASURES = ("r", "accuracy", "adjacent", "rmse", "mae")


def trained(**settings):
    return train(corpus("readmepp_fr"), "cefr", language="fr", **settings)


def cells(row):
    r, accuracy, adjacent, rmse, mae = (row[name] for name in MEASURES)
    return [r, f"{accuracy:.1%}", f"{adjacent:.1%}", rmse, mae]


def section():
    best = trained(patterns=PATTERNS, ablate="branch", test=corpus("french_cefr_sentences"))
    default = trained(test=corpus("french_cefr_sentences"))
    own, _, length, crossed = default.table.rows(named=True)

    def first(**settings):
        return cells(trained(**settings).table.row(0, named=True))

    rows = [
        ["Word and sentence length", "34%, 68.2%", *cells(length)],
        ["`--select families --keep 1`", "39%, 74.2%", *first(select="families", keep=1)],
        ["`--select families --keep 2`", "41%, 78%", *first(select="families", keep=2)],
        ["`--method ordinal`", "39.6%, 76.1%", *first(method="ordinal")],
        *(
            [f"`--method {name}`", None, *first(method=name)]
            for name in ("ridge", "logistic", "svm", "tree", "bagging", "boosting")
        ),
        ["The default, `svr`", "49%, 79.6%", *cells(own)],
        [f"`--patterns {PATTERNS}`", None, *cells(best.table.row(0, named=True))],
    ]
    ablation = best.tables["ablation"]
    parts = [
        [
            name,
            *(
                cell
                for row in ablation.filter(branch=name).rows(named=True)
                for cell in cells(row)[1:3]
            ),
        ]
        for name in ablation["branch"].unique(maintain_order=True)
    ]
    retrained = train(corpus("french_cefr_sentences"), "cefr", language="fr").table.row(
        0, named=True
    )
    second = [
        ["Trained on ReadMe++", *cells(crossed)],
        ["The same with patterns", *cells(best.table.row(-1, named=True))],
        ["Trained on it, cross-validated", *cells(retrained)],
    ]
    header = ["R", "Accuracy", "Adjacent", "RMSE", "MAE"]
    return f"""## François (2012)

The talk's corpus of textbooks is not open. We use the 1,669 French sentences of ReadMe++, with
`lingprof train readmepp_fr.csv -l fr --target cefr`. Its sentences are shorter than the talk's texts
and its middle levels commoner, so the two columns of figures do not measure the same thing.

{table(["Model", "Talk: accuracy, adjacent", *header], rows, 2)}

The family table, from `--ablate branch` with the patterns. In the talk the lexical family did best
alone (40.5%), then the syntactic (39.3%) and the semantic (28.8%).

{table(["Branch", "Alone: accuracy", "Adjacent", "Left out: accuracy", "Adjacent"], parts)}

A second corpus, `--test french_cefr_sentences.csv`. As in the talk, which lost 10 points on
simplified readers, accuracy falls, and training on the new corpus wins it back.

{table(["Model", *header], second, 2)}

## CLEAR

`lingprof train clear.csv --lines paragraph --target BT_easiness`, five folds:

{table(["Settings", "r", "RMSE", "Length baseline, r"], clear_rows(), 3)}

The arsinh scaling, the kernel's width and the weight of patterns are fixed in the code. They were
chosen among ten candidates on CLEAR, ReadMe++ and the English complexity ratings, so the figures for
those three corpora are slightly optimistic. The word class `opening` and the family `register` were
also kept for raising the figure on CLEAR, by about 0.005.

From the report of `lingprof correlate` on the same target:

![The features that correlate most with ease of reading]({keep(easiest(), "correlations", "clear")})
"""


def easiest():
    return correlate(corpus("clear"), "BT_easiness", lines="paragraph")


def clear(**settings):
    return train(corpus("clear"), "BT_easiness", lines="paragraph", **settings).table


def clear_rows():
    runs = {"The defaults": {}, "`-f all`": {"features": "all"}}
    runs[f"`-f all --patterns {PATTERNS}`"] = {"features": "all", "patterns": PATTERNS}
    for name, settings in runs.items():
        scores = clear(**settings)
        yield name, scores["r"][0], scores["rmse"][0], scores["r"][2]
