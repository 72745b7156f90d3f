"""select, train and predict."""

import json
import shutil
import zipfile

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn import ensemble, linear_model, metrics, svm, tree
from statsmodels.miscmodels.ordinal_model import OrderedModel

import lingprof
from lingprof import LingprofError
from lingprof_study import Graft, Model, predict, select, train
from lingprof_study.fitting import _shares
from lingprof_study.learners import LEARNERS
from lingprof_study.metrics import measure
from lingprof_study.predictors import GAMMA
from lingprof_study.ranking import linear_svm
from lingprof_study.target import Target, folds
from papers.wieling import saga
from support import EXAMPLES, ROOT, corpus, features_table


def planted(classes, rows=400, columns=60, seed=0):
    """Only the first four columns bear on the target."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, columns))
    if not classes:
        return x, x[:, :4] @ [1, -1, 1, -1] + random.normal(size=rows)
    weights = np.array([[2, -2, 2, -2], [-2, -2, 2, 2], [0, 2, -2, 0]])[:classes]
    weights[0] *= classes > 2
    return x, (x[:, :4] @ weights.T + random.gumbel(size=(rows, classes))).argmax(axis=1)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("thin", [False, True], ids=["dense", "sparse"])
@pytest.mark.parametrize("penalty", [0.03, 0.001])
def test_grafting_reaches_the_objective_of_scikit_learn(classes, thin, penalty):
    x, y = planted(classes)
    x = sparse.csr_matrix((x > 0.8) * 1.0) if thin else x + x[:, [-1]] / 2
    model = Graft(x, y).fit(penalty)
    shares = _shares(model.scores(x), "logits")
    ours = metrics.log_loss(y, shares) + penalty * abs(model.weights).sum()
    assert ours == pytest.approx(saga(x, y, penalty, 20_000, 1e-7)[0], rel=1e-3)
    assert len(model.order) >= 3 and set(model.order[:4]) <= {0, 1, 2, 3}


def test_grafting_of_numbers_is_the_lasso():
    x, y = planted(0)
    model, lasso = Graft(x, y).fit(0.05), linear_model.Lasso(0.05, tol=1e-9).fit(x, y)
    np.testing.assert_allclose(model.scores(x)[:, 0], lasso.predict(x), atol=0.01)


def test_grafting_takes_growing_steps():
    sizes = [0, *Graft(*planted(3, columns=300)).grow(0.002)]
    steps = np.diff(sizes)
    assert set(steps[:30]) == {1} and steps[30:34].tolist() == [10, 13, 17, 23]


@pytest.mark.parametrize("method", ["grafting", "elimination"])
@pytest.mark.parametrize("classes", [0, 3])
def test_selection_finds_what_was_planted(method, classes):
    x, y = planted(classes)
    table = features_table(x, y=y)
    result = select(table, "y", method=method, kind="unordered" if classes else None, repeats=2)
    assert set(result.table["feature"][:4]) == set(table.columns[3:7])
    assert result.table["stability"][:4].min() >= 0.8
    assert 3 <= result.table["selected"].sum() <= 7
    assert result.table.equals(
        select(table, "y", method=method, kind="unordered" if classes else None, repeats=2).table
    )


def test_the_linear_svm_is_that_of_scikit_learn():
    x, y = planted(3)
    theirs = svm.LinearSVC(C=0.01, tol=1e-8).fit(x, y)
    expected = np.c_[theirs.coef_, theirs.intercept_]
    np.testing.assert_allclose(linear_svm(x, y, np.ones((3, 61))), expected, atol=2e-3)


def test_the_best_of_each_family():
    x, y = planted(0, columns=100)
    x[:, 1], x[:, 90] = x[:, 0] * 2 + 1, x[:, 3]
    table = features_table(x, y=y)
    family = {feature.key: feature.family for feature in lingprof.search_features()}
    strength = {
        key: abs(table.select(pl.corr(key, "y", method="spearman")).item())
        for key in table.columns[3:]
    }
    best = {
        family[key]: key
        for key in sorted(strength, key=lambda key: (strength[key], -table.columns.index(key)))
    }
    assert set(select(table, "y", method="families", keep=1).table["feature"]) == set(best.values())
    assert table.columns[4] not in select(table, "y", method="families", keep=5).table["feature"]


def radial(x):
    return metrics.pairwise.rbf_kernel(x[:, :4], gamma=GAMMA) + x[:, 4:] @ x[:, 4:].T


TREES = {"min_samples_leaf": 3, "random_state": 0}
BOOSTED = TREES | {"n_estimators": 200, "learning_rate": 0.05, "max_depth": 4, "subsample": 0.5}
BOOSTED |= {"max_features": 6, "init": "zero"}


@pytest.mark.parametrize(
    ("method", "classes", "reference"),
    [
        ("ridge", 0, linear_model.Ridge(1 / 3)),
        ("logistic", 2, linear_model.LogisticRegression(C=3)),
        ("logistic", 3, linear_model.LogisticRegression(C=3)),
        ("svr", 0, svm.SVR(kernel="precomputed", C=3, epsilon=0.2)),
        ("tree", 3, tree.DecisionTreeClassifier(max_depth=3, **TREES)),
        ("bagging", 0, ensemble.RandomForestRegressor(max_features=6, **TREES)),
        ("boosting", 0, ensemble.GradientBoostingRegressor(**BOOSTED)),
        ("boosting", 2, ensemble.GradientBoostingClassifier(**BOOSTED)),
        ("boosting", 3, ensemble.GradientBoostingClassifier(**BOOSTED)),
    ],
)
def test_plain_predictors_equal_scikit_learn_and_explain_exactly(method, classes, reference):
    x, y = planted(classes, 150, 10)
    matrix = sparse.csr_matrix(x / 3) if method == "svr" else x / 3
    predictor = LEARNERS[method](matrix, 4, y, 0).fit(np.arange(150), 3)
    theirs = radial(x / 3) if method == "svr" else x / 3
    reference.fit(theirs, y)
    scores = predictor.scores(matrix)
    ours = _shares(scores, "shares" if method == "tree" else "logits") if classes else scores[:, 0]
    expected = reference.predict_proba(theirs) if classes else reference.predict(theirs)
    np.testing.assert_allclose(ours, expected, atol=0.03 if method == "svr" else 1e-6)
    without = predictor.scores(x[0] / 3 * (1 - np.eye(10)))[:, -1]
    effects = predictor.effects(x[0] / 3, scores.shape[1] - 1)
    np.testing.assert_allclose(effects, scores[0, -1] - without, atol=1e-9)


def test_proportional_odds_equal_statsmodels():
    x, y = planted(0, columns=5)
    y = np.digitize(y, [-2, 0, 1])
    ours = _shares(LEARNERS["ordinal"](x, 5, y, 0).fit(np.arange(len(y)), 1e9).scores(x), "odds")
    expected = OrderedModel(y, x, distr="logit").fit(method="bfgs", disp=False).predict(x)
    np.testing.assert_allclose(ours, expected, atol=1e-3)


@pytest.mark.parametrize(
    ("cells", "kind", "classes", "values"),
    [
        ("b2|A1|A2+|-", "ordered", "A1 A2 A2+ B1 B2", [5, 1, 3, None]),
        ("A-|c+|B|A-", "ordered", "C+ B- B B+ A-", [5, 1, 3, 5]),
        ("High|low|Medium|", "ordered", "low medium high", [3, 1, 2, None]),
        ("A|C|B|A", "unordered", "A B C", [0, 2, 1, 0]),
        ("A+|O-|AB+|A+", "unordered", "A+ AB+ O-", [0, 2, 1, 0]),
        ("62,5 %|80%|n/a|7%", "numeric", "", [62.5, 80, None, 7]),
    ],
)
def test_targets_as_people_type_them(cells, kind, classes, values):
    column = pl.Series("grade", cells.split("|"))
    target = Target.of(column, None, None)
    assert (target.kind, list(target.classes)) == (kind, classes.split())
    np.testing.assert_array_equal(target.read(column), np.array(values, float))


def test_shares_beside_percentages_are_refused():
    with pytest.raises(LingprofError, match=r"80% is a percentage, but 0\.7 is not"):
        Target.of(pl.Series("grade", ["80%", "0.7"]), None, None)


def test_measures_equal_those_of_scikit_learn():
    y, guess = np.random.default_rng(0).integers(1, 6, (2, 200)).astype(float)
    guess[:80] = y[:80]
    ours = measure(Target("y", "ordered", [*"12345"], [1, 2, 3, 4, 5]), y, guess, guess)
    assert ours["kappa"] == pytest.approx(metrics.cohen_kappa_score(y, guess, weights="quadratic"))
    assert ours["adjacent"] == pytest.approx((abs(y - guess) <= 1).mean())
    assert ours["rmse"] == pytest.approx(metrics.root_mean_squared_error(y, guess))
    plain = measure(Target("y", "unordered", [*"12345"], [1, 2, 3, 4, 5]), y, guess, guess)
    assert plain["kappa"] == pytest.approx(metrics.cohen_kappa_score(y, guess))
    assert plain["macro_f1"] == pytest.approx(metrics.f1_score(y, guess, average="macro"))


@pytest.mark.parametrize("method", LEARNERS)
def test_every_method_learns_and_is_at_chance_with_shuffled_labels(method):
    x, y = planted(0, 300, 40)
    x[::3, 5] = np.nan
    levels = np.array(["A2", "B1", "B2"])[np.digitize(y, np.percentile(y, [33.3, 66.7]))]
    assert (
        train(features_table(x, y=levels), "y", method=method, folds=3).table["accuracy"][0] > 0.43
    )
    shuffled = features_table(x, y=np.random.default_rng(1).permutation(levels))
    scores = train(shuffled, "y", method=method, folds=3).table
    assert abs(scores["accuracy"][0] - 1 / 3) < 0.08 and abs(scores["kappa"][0]) < 0.17


@pytest.mark.parametrize("how", ["grafting", "elimination", "families"])
def test_selection_inside_the_folds_finds_nothing_in_noise(how):
    random = np.random.default_rng(4)
    tables = [features_table(random.normal(size=(60, 250)), y=[*"ab"] * 30) for _ in range(5)]
    assert np.mean([train(t, "y", select=how, keep=5).table["accuracy"][0] for t in tables]) < 0.58


def test_documents_and_groups_stay_in_one_fold():
    random = np.random.default_rng(5)
    x = random.normal(size=(60, 20)).repeat(5, axis=0) + random.normal(size=(300, 20)) / 10
    table = features_table(x, y=random.normal(size=60).repeat(5), author=np.arange(60).repeat(5))
    assert train(table, "y").table["r"][0] > 0.9
    assert train(table, "y", group="author").table["r"][0] < 0.3
    assert train(table.with_columns(id="author"), "y").table["r"][0] < 0.3
    y = np.repeat([0.0, 1, 2], [50, 10, 5])
    tests = [test for _, test in folds(y, np.arange(65), 5, 0)]
    assert all(np.bincount(y[test].astype(int)).tolist() == [10, 2, 1] for test in tests)


def test_genres_ablation_and_a_second_table():
    x, y = planted(0, 300, 60)
    sign = np.tile([1, -1], 150)
    table = features_table(x, y=y * sign, genre=np.where(sign > 0, "news", "fiction"))
    result = train(table[:200], "y", method="ridge", by="genre", test=table[200:])
    r = dict(result.table["model", "r"].rows())
    assert (
        r["ridge"] < 0.3 and r["ridge for each genre"] > 0.6 and r["ridge on the test corpus"] > 0.6
    )
    ablation = train(features_table(x, y=y), "y", method="ridge", ablate="family").tables[
        "ablation"
    ]
    holds = ablation["family"] == result.features[table.columns[4]].family
    assert ((ablation["r"] > 0.7) == (holds == (ablation["used"] == "alone"))).all()
    with pytest.raises(LingprofError, match="no signature"):
        predict(result.model, ["A text."])


@pytest.fixture(scope="module")
def sentence_model():
    data = corpus("complexity_en")[:500]
    data = data.select("text", rating=pl.mean_horizontal("^judgement.*$"))
    return train(data, "rating", method="ridge", features="wordsent,avgwordsent").model


def test_a_model_of_sentences_scores_a_passage_by_sentence(sentence_model):
    easy = "The dog ran to the old barn today."
    hard = "Regulators, who had repeatedly criticised the consolidated institution, nevertheless "
    hard += "approved its acquisition of several subsidiaries."
    result = predict(
        sentence_model, [easy, hard, f"{easy} {hard} {easy}", "", "word " * 200], explain=True
    )
    low, high, mixed, empty, _ = result.table["predicted"]
    assert 1 < low < high < 7 and mixed == pytest.approx((16 * low + 15 * high) / 31)
    assert empty is None and result.table["problem"][3] == "The text has no word."
    assert result.table["hardest"][2] == hard
    assert (
        result.table["outside"][0] is None
        and "sentence of length 200;" in result.table["outside"][4]
    )
    reasons = result.tables["reasons"]
    assert reasons.filter(id=0)["effect"].sum() < 0 < reasons.filter(id=1)["effect"].sum()


def test_a_failed_text_is_named_by_its_own_id(sentence_model):
    texts = pl.DataFrame({"id": ["a", "b"], "text": ["The dog ran.", None]})
    with pytest.warns(lingprof.LingprofWarning, match="has id b: The text is missing"):
        predict(sentence_model, texts)
    with pytest.warns(lingprof.LingprofWarning, match="has id b: The text is missing"):
        lingprof.extract(pd.DataFrame(texts.to_dict(as_series=False)), "t_word")


def test_the_hardest_sentence_where_the_score_falls_with_difficulty():
    model = train(
        corpus("clear")[:300],
        "BT_easiness",
        features="avgwordsent,lengths,t_word",
        lines="paragraph",
    ).model
    hard = (
        "Photosynthetic organisms accumulate considerable electrochemical potential continuously."
    )
    text = f"We went out to play in the sun. {hard} Then we all had some tea and cake. " * 6
    table = predict(model, [text, "Hi."], explain=True).table
    assert table["hardest"][0] == hard and table["outside"][1].startswith("A document of length 1;")


def test_a_saved_model_holds_its_word_tables_and_patterns(tmp_path):
    words = shutil.copy(EXAMPLES / "levels.csv", tmp_path)
    questions = corpus("trec")[:500].with_columns(kind="coarse")
    settings = {
        "features": "t_word",
        "patterns": "word_ngrams,tsg",
        "options": {"word_tables": {"mine": words}, "tsg_sweeps": 5},
    }
    result = train(questions, "kind", folds=2, **settings)
    assert result.table["accuracy"][0] > 0.55 > result.table["accuracy"][2]
    texts = ["Who wrote Hamlet ?", "How many legs has a dog ?"]
    before = predict(result.model, texts, explain=True).table
    assert before["predicted"].to_list() == ["HUM", "NUM"] and "how many" in before["reasons"][1]
    result.model.save(path := tmp_path / "model.npz")
    (tmp_path / "levels.csv").unlink()
    assert any(name.startswith("mine") or "mine" in name for name in Model.load(path).columns)
    assert predict(path, texts, explain=True).table.equals(before)


def test_a_model_from_a_table_needs_the_same_word_table(tmp_path):
    words = shutil.copy(EXAMPLES / "levels.csv", tmp_path)
    options = {"word_tables": {"mine": words}}
    extractor = lingprof.Extractor("t_word", options=options)
    extractor.write(corpus("clear")[:40]["text", "BT_easiness"], table := tmp_path / "table.csv")
    with pytest.raises(LingprofError, match="Give --words"):
        train(table, "BT_easiness").model.save(tmp_path / "model.npz")
    model = train(table, "BT_easiness", options=options).model
    assert predict(model, ["The dog ran."]).table["predicted"].count() == 1
    (tmp_path / "levels.csv").write_text("word,level\ndog,C2\n")
    with pytest.raises(LingprofError, match="is not the file"):
        model.save(tmp_path / "model.npz")


def test_a_model_refuses_other_definitions_and_damage(sentence_model, tmp_path):
    sentence_model.save(path := tmp_path / "model.npz")
    with np.load(path, allow_pickle=False) as stored:
        arrays = dict(stored)
    about = arrays["about"].tobytes().decode()
    assert json.loads(about)
    changed = np.frombuffer(about.replace('"t_syll": 1', '"t_syll": 0').encode(), np.uint8)
    for change, message in (
        ({"about": changed}, r"versions.t_syll \(0 then, 1 now\)"),
        ({"format": 99}, "newer lingprof"),
        ({"array0": np.array([print], object)}, "not a model"),
    ):
        np.savez(path, **arrays | change)
        with pytest.raises(LingprofError, match=message):
            predict(path, ["A text."])
    zipfile.ZipFile(path, "w").close()
    with pytest.raises(LingprofError, match="not a model"):
        Model.load(path)


@pytest.mark.parametrize("method", ["svr", "ordinal", "boosting"])
def test_models_of_format_1_open(method):
    """Each was trained to give the level 1 to texts of 2 to 6 words, 2 up to 11 and 3 up to 16."""
    texts = [" ".join(["dog"] * length) for length in (3, 9, 15)]
    table = predict(ROOT / "tests" / "stored" / f"model-1-{method}.npz", texts).table
    assert table["predicted"].to_list() == [1, 2, 3]
