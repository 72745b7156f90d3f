import itertools
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import polars as pl
import pytest

import lingprof
from lingprof import Extractor, LingprofError, LingprofWarning

TEXTS = ["The dog ran. It was fast.", "Rain fell."]


def columns(features, **settings):
    return list(Extractor(features, **settings).features)


def test_a_selection_mixes_keys_families_branches_globs_and_presets():
    assert columns(["rt_slow", "readtimeformula", "t_syll?"]) == [
        *("rt_slow", "rt_fast", "rt_average", "t_syll2", "t_syll3")
    ]
    with pytest.warns(LingprofWarning, match="Left out"):
        surface = columns("surface")
    assert "fkre" in surface and "t_punct" not in surface and "gulpease" not in surface
    assert len(columns("lftk, t_word")) == 220


def test_standard_has_no_restricted_table():
    assert "t_word" in columns("standard") and "a_kup_pw" not in columns("standard")
    assert "a_kup_pw" in columns("all")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"features": "t_wrod"}, "Unknown feature 't_wrod'. Nearest: t_word"),
        ({"language": "englsh"}, "Nearest: English"),
        ({"backend": "spicy"}, "Nearest: spacy"),
        ({"model": "en_core_web_s"}, "Nearest: en_core_web_sm"),
        ({"level": "sentences"}, "Nearest: sentence"),
        ({"options": {"stopwords": False}}, "Nearest: stop_words"),
        ({"options": {"round_decimal": 1.5}}, "must be a whole number"),
        ({"options": {"stop_words": "maybe"}}, "must be true or false"),
        ({"ignore": "("}, "not a regular expression"),
        ({"features": []}, "No features"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(LingprofError, match=message):
        Extractor(**settings)


def test_pandas_keeps_its_index_and_types():
    grades = pd.Categorical(["a", "b"])
    frame = pd.DataFrame({"Text": TEXTS, "grade": grades, "id": ["07", "08"]}, index=[10, 5])
    table = lingprof.extract(frame, "t_word", level="sentence")
    assert list(table) == ["id", "paragraph", "sentence", "text", "grade", "problem", "t_word"]
    assert table.index.tolist() == [10, 10, 5] and table["id"].tolist() == ["07", "07", "08"]
    assert table["grade"].dtype == grades.dtype and table["t_word"].tolist() == [3, 3, 2]
    assert table.attrs["lingprof"]["features"] == {"t_word": 1}
    assert lingprof.extract(frame["Text"], "t_word")["t_word"].to_dict() == {10: 6, 5: 2}


def test_polars_carries_its_columns():
    frame = pl.DataFrame({"essay": TEXTS, "tags": [["x"], []]})
    assert lingprof.extract(frame, "t_word").rows() == [(0, ["x"], None, 6), (1, [], None, 2)]


def test_columns_that_clash_or_are_ambiguous():
    with pytest.raises(LingprofError, match="'t_word' is named like an output column"):
        lingprof.extract(pl.DataFrame({"text": TEXTS, "t_word": [1, 2]}), "t_word")
    with pytest.raises(LingprofError, match="'title', 'body'"):
        lingprof.extract(pl.DataFrame({"title": TEXTS, "body": TEXTS}), "t_word")
    with pytest.warns(LingprofWarning, match="not unique"):
        assert len(lingprof.extract(pl.DataFrame({"id": [1, 1], "text": TEXTS}), "t_word")) == 2


def test_the_stream_is_lazy_and_ordered():
    endless = ("word " * (i % 7) for i in itertools.count())
    stream = Extractor("t_word", model="blank").stream(endless)
    table = pl.concat(itertools.islice(stream, 3))
    assert table["t_word"].to_list() == [i % 7 for i in range(len(table))]
    assert table["id"].to_list() == list(range(len(table)))


def test_threads_share_an_extractor(lftk):
    texts = [f"Ann saw {i} dogs in Paris. " * (i % 5 + 1) for i in range(60)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lftk.extract_one, texts)) == list(map(lftk.extract_one, texts))


def test_an_extractor_pickles(lftk):
    assert pickle.loads(pickle.dumps(lftk)).extract(TEXTS).equals(lftk.extract(TEXTS))


def test_the_signature_states_the_run():
    signature = Extractor("fkre,t_kup", lines="paragraph", options={"stop_words": False}).signature
    assert json.loads(json.dumps(signature)) == signature
    assert signature["lingprof"] == lingprof.__version__ and signature["lines"] == "paragraph"
    assert signature["backend"]["model"] == "en_core_web_sm"
    assert signature["options"]["stop_words"] is False
    assert signature["features"] == {"fkre": 1, "t_kup": 1}
    assert set(signature["inputs"]) == {"t_word", "t_sent", "t_syll"}
    assert set(signature["files"]) == {"cmudict", "aoa-kuperman", "stop_words"}


def test_explain_gives_the_words():
    found = Extractor("t_syll2,n_unoun").explain("A banana and two bananas.")
    assert found["feature", "text", "start"].rows() == [
        ("t_syll2", "banana", 2),
        ("t_syll2", "bananas", 17),
        ("n_unoun", "banana", 2),
    ]


def test_search():
    def keys(*query, **filters):
        return {feature.key for feature in lingprof.search_features(*query, **filters)}

    assert keys("SYLLABLES per", family="avgwordsent") == {"a_syll_ps", "a_syll_pw"}
    assert {"t_word", "t_n_ent_person"} <= keys(language="tr")
    assert keys(language="tr").isdisjoint({"t_syll", "fkre", "a_kup_pw"})
    with pytest.raises(LingprofError, match="Nearest: syntax"):
        keys(branch="sintax")
