"""Lee and Lee (2023): the correlations of Tables 12 to 15."""

import warnings

import polars as pl

from lingprof_study import correlate
from papers.page import table
from support import corpus, shared

CORPORA = {
    "clear": ("clear", "CAREC_M", {"lines": "paragraph"}),
    "asap": ("asap_prompt1", "domain1_score", {}),
    "liar": ("liar", "truth", {}),
    "hateval": ("hateval", "HS", {}),
}


def beside(name, text="text"):
    """The paper's r and ours for each key. A feature that is constant here has 0."""
    file, target, settings = CORPORA[name]
    options = {"fill_null": 0, "punctuations": True}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*reads like Spanish")
        data = corpus(file).with_columns(text)
        ours = correlate(data, target, features="lftk", options=options, **settings)
    theirs = pl.read_csv(shared("data/expected/lftk_paper_correlations.csv")).filter(corpus=name)
    theirs = theirs.filter(~pl.col("key").str.contains("_ent_money")).drop_nulls().drop_nans()
    both = theirs.join(
        ours.table, left_on="key", right_on="feature", how="left", maintain_order="left"
    )
    return both.select("key", paper="r", ours=pl.col("pearson").fill_null(0))


def with_addresses_as_words():
    """HatEval with each web address as one word of its length, which is how LFTK counts it."""
    return beside("hateval", pl.col("text").str.replace_all("://t.co/", "xxxtxcox", literal=True))


def agreement(both):
    return both.select(pl.corr("paper", "ours")).item()


def section():
    found = {name: beside(name) for name in CORPORA}
    rows, gaps = [], []
    for name, both in found.items():
        best = [both.sort(side, descending=True).row(0, named=True) for side in ("paper", "ours")]
        tops = [
            f"`{row['key']}` {row[side]:.3f}"
            for row, side in zip(best, ("paper", "ours"), strict=True)
        ]
        rows.append([name, CORPORA[name][1], len(both), agreement(both), *tops])
        widest = both.sort((pl.col("paper") - pl.col("ours")).abs(), descending=True).head(5)
        gaps += [[name, f"`{key}`", paper, ours] for key, paper, ours in widest.rows()]
    return f"""## Lee and Lee (2023)

`lingprof correlate CORPUS -f lftk --set fill_null=0 --set punctuations=true`, which are LFTK's
defaults, against Tables 12 to 15. "Agreement" is the correlation between the paper's coefficients and
ours, without the `*_ent_money*` keys, which LFTK computes from another entity type.

{table(["Corpus", "Target", "Keys", "Agreement", "Highest in the paper", "Highest here"], rows, 3)}

The largest gaps:

{table(["Corpus", "Key", "Paper", "Ours"], gaps, 3)}

- **Web addresses** (`cole`, `auto` and the character counts on HatEval). LFTK counts an address as one
  long word, and hateful tweets have fewer addresses, so its "word length" mostly measures those.
  Here an address is no word. With addresses respelt as words, the agreement is {agreement(with_addresses_as_words()):.3f}.
- **The model** (`*sconj*` and entities). The paper used `en_core_web_sm` 3.0.5, and we use 3.8.0.
  Our copy of HatEval also has its user names scrambled, which changes the entities found.
- **LFTK's definitions** (`smog`, `uber_ttr`, `*_no_lem`, the Zipf average). See
  [From LFTK](from-lftk.md#values-that-differ).
"""
