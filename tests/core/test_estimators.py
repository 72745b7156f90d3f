import json
import pickle
import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

import lingprof
from lingprof import FeatureTransformer, LingprofError, PatternFamily, PatternVectorizer, _memory
from lingprof_spacy.pipeline import Pipeline as Parser
from support import ROOT, corpus

TEXTS = ["The dog ran. It barked.", "", "Cats sleep all day long, and then they eat.", "Yes"]


@pytest.fixture
def parsed(monkeypatch):
    """The passages that reach the parser, which starts with nothing remembered."""
    seen, annotate = [], Parser.annotate
    monkeypatch.setattr(_memory, "_store", _memory._Store())
    monkeypatch.setattr(Parser, "annotate", lambda *a: seen.extend(a[1]) or annotate(*a))
    return seen


def test_nulls_follow_the_policy():
    def column(nulls):
        return (
            FeatureTransformer("a_word_ps", nulls=nulls).fit(TEXTS).transform(["", "A b c"])[:, 0]
        )

    assert column("median").tolist() == [2.5, 3]
    assert column("mean").tolist() == pytest.approx([12.5 / 3, 3])
    assert column("zero").tolist() == [0, 3]
    assert np.isnan(column("keep")[0])
    assert FeatureTransformer("a_word_ps").fit_transform([""]).tolist() == [[0]]
    with pytest.raises(LingprofError, match="Nearest: median"):
        column("medium")


def test_standard_features_of_tweets_go_into_a_logistic_regression():
    tweets = corpus("hateval").sample(1500, seed=0)
    model = make_pipeline(FeatureTransformer(), StandardScaler(), LogisticRegression(C=0.01))
    model.fit(tweets["text"][:1000], tweets["HS"][:1000])
    copy = pickle.loads(pickle.dumps(model))
    assert copy.score(tweets["text"][1000:], tweets["HS"][1000:]) > 0.62
    assert (copy.predict(TEXTS) == model.predict(TEXTS)).all()


def test_every_kind_of_column_and_output():
    frame = pd.DataFrame({"essay": TEXTS, "t_word": 7}, index=list("abcd"))
    both = ColumnTransformer(
        [
            ("dense", FeatureTransformer("t_word"), "essay"),
            ("sparse", PatternVectorizer("word_ngrams"), ["essay"]),
        ],
        sparse_threshold=0,
    )
    table = pd.DataFrame(both.fit_transform(frame), columns=both.get_feature_names_out())
    assert table["dense__t_word"].tolist() == [5, 0, 9, 1]
    assert table["sparse__."].tolist() == [2, 0, 1, 0]
    words = FeatureTransformer("t_word", text_column="essay").set_output(transform="pandas")
    assert words.fit_transform(frame)["t_word"].to_dict() == {"a": 5, "b": 0, "c": 9, "d": 1}
    words = clone(words).set_params(text_column=None).set_output(transform="polars")
    for texts in (np.array(TEXTS), np.array(TEXTS)[:, None], pl.Series(TEXTS), iter(TEXTS)):
        assert words.fit_transform(texts)["t_word"].to_list() == [5, 0, 9, 1]
    with pytest.raises(LingprofError, match="not one str"):
        words.transform("A text")
    with pytest.raises(NotFittedError):
        clone(words).transform(TEXTS)


def test_a_grid_search_parses_each_text_once(parsed):
    questions = corpus("trec").unique("text", maintain_order=True)[:300]
    model = Pipeline([("counts", PatternVectorizer()), ("model", LogisticRegression())])
    grid = [
        {"counts__patterns": ["cfg", "tsg", "word_ngrams"], "counts__min_count": [1, 2]},
        {"counts": [FeatureTransformer("n_noun,n_verb")]},
    ]
    search = GridSearchCV(model, grid, cv=2, error_score="raise")
    assert search.fit(questions["text"], questions["coarse"] == "HUM").best_score_ > 0.8
    assert len(parsed) == len(set(parsed)) == 300


def test_patterns_use_the_parse_of_the_standard_features(parsed):
    FeatureTransformer().fit(texts := ["The dog ran.", "Who saw it?"])
    PatternVectorizer("cfg,dependency_arcs,tag_ngrams").fit(texts)
    assert parsed == texts


def test_remembered_parses_give_the_same_values_and_are_bounded(parsed, monkeypatch):
    texts = corpus("clear")["text"][:60].to_list()
    mixed = [*texts[40:], "New.", *texts[::3], "", "New."]
    expected = lingprof.extract(mixed, lines="paragraph")
    extractor = lingprof.Extractor(lines="paragraph", remember=True)
    for part in (texts[:30], texts[30:]):
        extractor.extract(part)
    parsed.clear()
    assert extractor.extract(mixed).equals(expected) and parsed == ["New."]
    blank = lingprof.extract(mixed, "t_sent", model="blank", lines="paragraph")
    assert blank.equals(
        lingprof.extract(mixed, "t_sent", model="blank", lines="paragraph", remember=True)
    )
    monkeypatch.setattr(_memory, "MOST_TOKENS", 110)
    extractor.extract(["Newer."])
    assert list(_memory._store._places) == ["Newer."]


def test_workers_give_the_same_matrix_and_their_parses_are_remembered(parsed):
    texts = corpus("clear")["text"][:450]
    settings = {"patterns": "cfg,tsg", "options": {"tsg_sweeps": 3}}
    parallel = PatternVectorizer(**settings, workers=2).fit_transform(texts)
    assert (parallel != PatternVectorizer(**settings).fit_transform(texts)).nnz == 0
    assert not parsed
    hashed = [PatternVectorizer(hashing=999, workers=n, remember=False) for n in (1, 2)]
    assert (hashed[0].fit_transform(texts) != hashed[1].fit_transform(texts)).nnz == 0


def test_a_fitted_transformer_cannot_drift(tmp_path):
    def family(version, *more):
        made = lingprof.Family("drifting", version=version)
        for key in ("n_any", *more):
            made.count(lambda words: words.every, key=key)
        return made

    fitted = FeatureTransformer(family(1), model="blank").fit(TEXTS)
    fitted._loose = [family(1, "n_more")]
    assert fitted.set_params(language="fr").transform(["l'eau"]).tolist() == [[1]]
    del fitted._opened
    fitted._loose = [family(2)]
    with pytest.raises(LingprofError, match=r"versions.n_any \(1 then, 2 now\)"):
        fitted.transform(TEXTS)
    (words := tmp_path / "words.txt").write_text("dog\ncat\n")
    options = {"word_tables": {"pets": words}}
    saved = pickle.dumps(FeatureTransformer("t_word", options=options).fit(TEXTS))
    words.write_text("dog\nbird\n")
    with pytest.raises(LingprofError, match=r"files.word_tables.pets"):
        pickle.loads(saved).transform(TEXTS)


def test_a_vocabulary_is_saved_and_cannot_drift(tmp_path):
    fitted = PatternVectorizer("tsg,word_ngrams", min_count=2, ignore="Yes").fit(TEXTS * 3)
    fitted.save(path := tmp_path / "vocabulary.json")
    loaded = PatternVectorizer.load(path)
    assert (loaded.transform(TEXTS) != fitted.transform(TEXTS)).nnz == 0
    assert list(loaded.get_feature_names_out()) == list(fitted.get_feature_names_out())
    data = json.loads(path.read_text())
    data["signature"]["patterns"]["tsg"]["version"] = 0
    with pytest.raises(LingprofError, match=r"patterns.tsg.version"):
        PatternVectorizer.from_dict(data).transform(TEXTS)
    for content, message in (("[1", "not a saved"), ('{"format": 99}', "newer lingprof")):
        path.write_text(content)
        with pytest.raises(LingprofError, match=message):
            PatternVectorizer.load(path)


def test_a_vocabulary_of_format_1_opens():
    stored = PatternVectorizer.load(ROOT / "tests" / "stored" / "vocabulary-1.json")
    row = stored.transform(["The dog ran."]).toarray()[0]
    counts = dict(zip(stored.get_feature_names_out(), row, strict=True))
    assert counts["cfg: (NP DT NN)"] == 1 and sum(n for k, n in counts.items() if "tsg" in k) > 0


def test_minimum_count_binary_and_levels():
    settings = {"model": "blank", "options": {"ngram_length": 1}}
    texts = ["A dog saw a cat. A cat ran.", "No dog"]
    common = PatternVectorizer("word_ngrams", min_count=2, **settings)
    assert common.fit_transform(texts).toarray().tolist() == [[2, 3, 2, 1], [0, 0, 0, 1]]
    assert list(common.get_feature_names_out()) == [".", "a", "cat", "dog"]
    rows, matrix = common.set_params(level="sentence", binary=True).fit_extract(texts)
    assert rows["id", "sentence"].rows() == [(0, 1), (0, 2), (1, 1)]
    assert matrix.toarray().tolist() == [[1, 1, 1, 1], [1, 1, 1, 0], [0, 0, 0, 1]]
    with pytest.warns(lingprof.LingprofWarning, match="1 of 2 texts failed"):
        assert common.transform([None, "cat"]).toarray().tolist() == [[0] * 4, [0, 0, 1, 0]]


def test_hashing_streams_without_a_fit():
    def endless():
        while True:
            yield "A dog saw a dog"

    hashed = PatternVectorizer("word_ngrams", hashing=2**20, model="blank")
    rows, matrix = next(hashed.stream(endless()))
    assert matrix.shape == (len(rows), 2**20)
    assert sorted(matrix[0].data) == [1, 1, 1, 1, 1, 2, 2, 2]


def test_a_notebook_can_add_a_pattern_family():
    def endings(unit):
        """The last two letters of each word."""
        return [word[-2:] for word in unit.words]

    def nouns(tokens):
        """The lemmas of nouns."""
        rows = np.flatnonzero(tokens.pos == "NOUN")
        yield rows, tokens.lemma[rows]

    families = [PatternFamily("endings", endings), PatternFamily("nouns", nouns)]
    vectorizer = clone(PatternVectorizer(families))
    assert vectorizer.fit_transform(["Frogs ate dogs"]).toarray().tolist() == [[2, 1, 1, 1]]
    names = ["endings: gs", "endings: te", "nouns: dog", "nouns: frog"]
    assert list(vectorizer.get_feature_names_out()) == names
    with pytest.raises(LingprofError, match="belongs to both"):
        PatternVectorizer(PatternFamily("cfg", nouns)).fit(TEXTS)


def test_a_saved_vocabulary_keeps_the_flags_of_ignore():
    settings = {"model": "blank", "options": {"ngram_length": 1}}
    fitted = PatternVectorizer("word_ngrams", ignore=re.compile("^yes", re.I), **settings)
    loaded = PatternVectorizer.from_dict(fitted.fit(["No yes"]).to_dict())
    assert loaded.transform(["YES no\nyes"]).toarray().tolist() == [[1, 1]]
