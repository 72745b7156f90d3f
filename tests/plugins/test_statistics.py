"""correlate, compare, agreement and cocluster."""

import krippendorff
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import adjusted_rand_score
from statsmodels.stats.multitest import multipletests

import lingprof
from lingprof import LingprofError
from lingprof_study import agreement, cocluster, compare, correlate
from support import corpus, features_table


def row(result, feature):
    return result.table.filter(feature=feature).row(0, named=True)


def test_correlations_equal_those_of_scipy_and_statsmodels():
    random = np.random.default_rng(0)
    x = random.normal(size=(80, 6))
    y = x[:, 0] - 0.4 * x[:, 1] + random.normal(size=80)
    x[:9, 1], x[:, 2], x[:, 3] = np.nan, 7, np.exp(x[:, 0])
    table = features_table(x, y=y, leak=y)
    result = correlate(table, "Y")
    keys = table.columns[-6:]
    assert set(result.table["feature"]) == set(keys) - {keys[2]}
    assert keys[2] in result.notes[1] and result.table["feature"][0] == keys[0]
    assert row(result, keys[3])["duplicate_of"] == keys[0]
    assert result.table["duplicate_of"].count() == 1
    ours, pearson = row(result, keys[1]), stats.pearsonr(x[9:, 1], y[9:])
    assert [
        ours[name] for name in ("n", "pearson", "pearson_p", "pearson_low", "pearson_high")
    ] == (pytest.approx([71, *pearson, *pearson.confidence_interval()]))
    assert [ours["spearman"], ours["spearman_p"]] == pytest.approx(stats.spearmanr(x[9:, 1], y[9:]))
    expected = multipletests(result.table["pearson_p"], method="fdr_bh")[1]
    assert result.table["pearson_q"].to_list() == pytest.approx(expected)


def test_by_group_and_with_classes_as_controls():
    random = np.random.default_rng(1)
    school = np.repeat([0, 1], 100)
    x = random.normal(size=(200, 1)) + 5 * school[:, None]
    y = 10 * school - 0.9 * (x[:, 0] - 5 * school) + 0.3 * random.normal(size=200)
    table = features_table(
        x, y=y, school=np.array(["North", "south", "north ", "South"])[school + [0, 2] * 100]
    )
    assert correlate(table, "y").table["pearson"][0] > 0.8
    split = correlate(table, "y", by="school").table
    expected = [np.corrcoef(x[school == s, 0], y[school == s])[0, 1] for s in (0, 1)]
    assert split["pearson"].to_list() == pytest.approx(expected)
    centred = [v - np.repeat([v[:100].mean(), v[100:].mean()], 100) for v in (x[:, 0], y)]
    held = correlate(table, "y", control="school").table["pearson"][0]
    assert held == pytest.approx(np.corrcoef(*centred)[0, 1])


def test_functions_of_a_control_are_insignificant():
    essays = corpus("asap_prompt1")
    counts = lingprof.extract(essays["text"], "t_word,t_sent,t_uword")
    n, s, types = (counts[key].to_numpy().astype(float) for key in ("t_word", "t_sent", "t_uword"))
    pure = [
        1 / n,
        np.log(n),
        n**2,
        n**-2,
        np.sqrt(n),
        np.exp(-n / 50),
        n > 300,
        np.sin(n / 90),
        n.clip(max=200),
        n.round(-2),
    ]
    table = features_table(np.transpose([types, *pure]), y=essays["domain1_score"], n=n, s=s)
    left = [np.polyval(np.polyfit(n, v, 1), n) - v for v in (1 / n, table["y"].to_numpy())]
    assert np.corrcoef(*left)[0, 1] < -0.2
    both = features_table(np.transpose([types, n / s, s / n, n * s]), y=table["y"], n=n, s=s)
    for result in (correlate(table, "y", control="n"), correlate(both, "y", control="n,s")):
        for measure in ("pearson_p", "spearman_p"):
            significant = result.table.filter(pl.col(measure) < 0.05)["feature"].to_list()
            assert significant == [table.columns[table.columns.index("problem") + 1]]


def test_rows_of_one_document_are_not_independent():
    random = np.random.default_rng(2)
    x = random.normal(size=(40, 200)).repeat(25, axis=0) + 0.5 * random.normal(size=(1000, 200))
    table = features_table(x, y=np.tile([0, 1], 20).repeat(25), author=np.arange(40).repeat(25))
    assert (correlate(table, "y").table["pearson_p"] < 0.05).mean() > 0.5
    assert (correlate(table, "y", group="author").table["pearson_p"] < 0.05).mean() < 0.09
    documents = table.with_columns(id="author")
    assert (compare(documents, "y").table["p"] < 0.05).mean() < 0.09


def test_targets_as_people_type_them():
    x = np.arange(8.0)[:, None]

    def r(values, **settings):
        return correlate(features_table(x, y=values), "y", **settings).table.row(0, named=True)

    assert r(["1,5", "2,5", "3,5", "n/a", "5,5", "", "7,5", " 8,5"])["pearson"] == pytest.approx(1)
    cefr = r(["a1", "A2 ", None, "B2", "C1", "c2", "NA", None])
    assert (cefr["n"], cefr["pearson"]) == (5, pytest.approx(1))
    assert r(["bad"] * 3 + ["fair"] * 2 + ["Good"] * 3, order="good,fair,bad")["pearson"] < -0.9
    with pytest.raises(LingprofError, match="'absent' is not a number"):
        r([*"1234567", "absent"])
    with pytest.raises(LingprofError, match="no order to correlate with"):
        r([*"aabbccdd"])
    with pytest.raises(LingprofError, match="has 'd', but the known labels are a, b, c"):
        r([*"aabbccdd"], order="a,b,c")
    with pytest.raises(LingprofError, match="at least two values"):
        r([1] * 8)


def test_rank_sum_tests_by_hand():
    x = np.array([[1, 2, 4, 3, 5, 6, 7, np.nan, 0]]).T
    result = compare(features_table(x, kind=[*"aaabbbbbc"]), "kind")
    ours = result.table.row(0, named=True)
    assert (ours["class"], ours["n"], ours["n_against"], ours["median"]) == ("b", 4, 3, 5.5)
    # Of the 12 pairs, b is higher in 11. U has mean 6 and variance 12 × 8 / 12.
    assert ours["effect"] == pytest.approx(10 / 12)
    assert ours["p"] == pytest.approx(2 * stats.norm.sf((11 - 6 - 0.5) / 8**0.5))
    assert "1 classes with one document or group: 'c'" in result.notes[1]
    three = compare(features_table(np.arange(6.0)[:, None], kind=[*"aabbcc"]), "kind").table
    assert dict(three["class", "effect"].rows()) == {"a": -1, "b": 0, "c": 1}


@given(st.integers(0, 999))
def test_alpha_equals_that_of_the_krippendorff_package(seed):
    from lingprof_study.ratings import alpha

    random = np.random.default_rng(seed)
    ratings = (random.integers(1, 4, (20, 1)) + random.integers(0, 3, (20, 4))) ** 2.0
    ratings[:, 2:][random.random((20, 2)) < 0.4] = np.nan
    given = ~np.isnan(ratings)
    for level in ("interval", "ordinal", "nominal"):
        expected = krippendorff.alpha(ratings.T, level_of_measurement=level)
        assert alpha(np.nonzero(given)[0], ratings[given], level) == pytest.approx(expected)


def test_degrees_of_agreement_by_hand():
    table = pl.DataFrame({"R1": [1, 4, 2], "R2": [1, 4, None], "r3": ["7", "4", "NA"], "note": "x"})
    items = agreement(table, "r*", threshold=3).table
    assert items["n_ratings", "mean_rating", "degree", "agreed"].rows() == [
        (3, 3, 2, False),
        (3, 4, 3, True),
        (1, 2, None, None),
    ]
    labels = agreement(pl.DataFrame({"a": [*"xyz"], "b": [*"Xyy"], "c": [*"xzx"]}), "a,b,c")
    assert labels.table["degree"].to_list() == [3, 2, 1]
    assert labels.tables["alpha"]["level"].to_list() == ["nominal"]


@pytest.mark.parametrize("noise", [0, 0.15])
def test_planted_blocks_are_recovered(noise):
    random = np.random.default_rng(3)
    sites, variants = np.repeat(range(5), [30, 8, 20, 12, 25]), np.repeat(range(5), 30)
    used = random.random((len(sites), len(variants))) < np.where(
        np.equal.outer(sites, variants), 0.7, noise
    )
    site, variant = np.nonzero(used)
    long = cocluster(pl.DataFrame({"Site": site, "Variant": variant}), clusters=5)
    wide = cocluster(pl.DataFrame(used.astype(int)).with_row_index("site"), clusters=5)
    assert adjusted_rand_score(wide.table["cluster"], long.table["cluster"]) == 1
    assert adjusted_rand_score(long.table["cluster"], sites) >= (0.95 if noise else 1)
    block = {c: stats.mode(sites[long.table["cluster"] == c]).mode for c in range(1, 6)}
    homes = long.tables["variants"]["cluster", "variant"].rows()
    assert np.mean([block[c] == variants[int(v)] for c, v in homes]) >= (0.95 if noise else 1)


def test_importance_by_hand():
    answers = {"a": "x y", "b": "x y", "c": "x", "d": "u v", "e": "u v x"}
    table = pl.DataFrame(
        [(s, v) for s in answers for v in answers[s].split()], ["site", "variant"], orient="row"
    )
    ranked = cocluster(table, clusters=2).tables["variants"]
    # Three of x's four sites lie in a cluster that holds three fifths of all.
    assert ranked.filter(variant="x").row(0)[2:] == pytest.approx((0.375, 1, (3 / 4 - 0.6) / 0.4))
    assert ranked.filter(variant="y").row(0)[2:] == pytest.approx((2 / 3, 2 / 3, 1))
    assert ranked["variant"].to_list()[:2] == ["y", "x"]


def test_texts_are_clustered_by_their_patterns():
    questions = corpus("trec").filter(pl.col("text").str.contains("^(How many|Who was the)"))
    result = cocluster(questions, patterns="word_ngrams", clusters=2)
    assert abs(np.corrcoef(result.table["cluster"], questions["coarse"] == "NUM")[0, 1]) > 0.95
    assert {"how many", "who was"} <= set(
        result.tables["patterns"].filter(pl.col("importance") > 0.9)["pattern"]
    )


def test_a_column_named_like_a_feature_does_not_make_texts_a_table():
    texts = [" ".join(["dog"] * length) for length in range(3, 9)]
    frame = pl.DataFrame({"essay": texts, "smog": [1, 5, 2, 6, 3, 4], "grade": range(6)})
    table = correlate(frame, "grade", features="t_word", model="blank").table
    assert table["feature", "pearson"].rows() == [("t_word", pytest.approx(1))]
