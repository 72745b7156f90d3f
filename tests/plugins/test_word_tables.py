import importlib.util
import warnings
from math import log10

import numpy as np
import polars as pl
import pytest
import wordfreq

import lingprof
from lingprof import Extractor, LingprofError
from support import corpus, run, shared, values

TABLE = "word,rating\ncœur,2.5\ndog,4\ndog,5\nice cream,1.25\nnull,3\ncat,\n"
TEXT = "Dogs eat ice cream, null Coeur cat."
MEAN = (4.5 + 1.25 + 1.25 + 3 + 2.5) / 5


def own(folder, content, text, features, encoding="utf-8", name="t.csv", **options):
    (folder / name).write_bytes(content.encode(encoding))
    return values(text, features, options={"word_tables": {"my": folder / name}, **options})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        TABLE.replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
        "My ratings\n\n" + TABLE.replace(",", "\t").upper() + "\n\n",
        TABLE.removeprefix("word,rating\n"),
    ],
)
def test_ratings_however_they_are_saved(tmp_path, content, encoding):
    row = own(tmp_path, content, TEXT, "my_mean,my_coverage", encoding)
    assert row == pytest.approx({"my_mean": MEAN, "my_coverage": 600 / 7})


def test_matching_by_form_and_a_threshold(tmp_path):
    row = own(tmp_path, TABLE, TEXT, "my_mean,my_above_2", words_match="form", words_above=2)
    assert row == {"my_mean": 2, "my_above_2": 50}


@pytest.mark.parametrize("number", ["−1.204,25", "-1\u00a0204,25", "-1,204.25", "-1.20425e3"])
def test_spellings_of_a_number(tmp_path, number):
    assert own(tmp_path, f"word;n\ndog;{number}\n;7\n", "dog", "my_mean") == {"my_mean": -1204.25}


def test_levels_by_tag(tmp_path):
    table = "headword,pos,CEFR\nbook,noun,A1\nbook,verb,B1\na/an,determiner,A2\na,determiner,A1\n"
    row = own(tmp_path, table, "They booked a book.", "my_a1,my_b1,my_mean")
    assert row == pytest.approx({"my_a1": 50, "my_b1": 25, "my_mean": 5 / 3})


def test_categories_and_a_plain_list(tmp_path):
    table = "word,kind\ndog,animal\ndog,pet\nfox,animal\n"
    assert own(tmp_path, table, "A dog met foxes", "my_animal,my_pet") == {
        "my_animal": 50,
        "my_pet": 25,
    }
    assert own(tmp_path, "word\nthe\n", "The word is new", "my_outside", name="t.txt") == {
        "my_outside": 50
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word;n\na;1,234\nb;12\n", "thousands or decimals"),
        ("word,n\na,1\nb,2\nc,high\n", "'high' is not a number"),
        ("", "empty"),
    ],
)
def test_bad_tables(tmp_path, content, message):
    with pytest.raises(LingprofError, match=message):
        own(tmp_path, content, "a", "my_mean")


def test_the_command_line_reports_coverage_and_misses(tmp_path):
    (tmp_path / "t.csv").write_text(TABLE, "utf-8")
    arguments = ("-f", "t_word", "--words", "my=t.csv", "-o", "out.csv", "--workers", "2")
    result = run("extract", *arguments, input="The dog and the dog.", cwd=tmp_path)
    assert "Not in my: 60.0% of words. Commonest: the (2), and (1)." in result.stderr
    assert pl.read_csv(tmp_path / "out.csv")["t_word", "my_mean"].row(0) == (5, 4.5)
    files = lingprof.read_signature(tmp_path / "out.csv")["files"]
    assert files["word_tables.my"] == lingprof.digest(tmp_path / "t.csv")


@pytest.mark.filterwarnings("ignore:.*reads like:lingprof.LingprofWarning")
def test_flelex_covers_more_by_lemma():
    if not importlib.util.find_spec("fr_core_news_sm"):
        pytest.skip("needs the package fr_core_news_sm")
    words = {"fle": shared("data/lexicons/fr_flelex_treetagger.csv")}
    coverage = {}
    for by in ("form", "lemma", "either"):
        options = {"word_tables": words, "words_match": by}
        table = lingprof.extract(
            corpus("readmepp_fr")["text"], "t_word,fle_coverage", language="fr", options=options
        )
        coverage[by] = np.average(table["fle_coverage"].fill_null(0), weights=table["t_word"])
    print(coverage)
    assert 55 < coverage["form"] < 70 and 85 < coverage["lemma"] <= coverage["either"]


@pytest.mark.parametrize(
    ("file", "language", "text", "wanted"),
    [
        ("en_cefrj_1.5.csv", "en", "abandon a", {"t_cefr_b1": 50, "t_cefr_a1": 50}),
        ("en_concreteness_brysbaert2014.csv", "en", "tush roadsweeper", {"t_conc_m_mean": 4.65}),
        ("it_nvdb_demauro.csv", "it", "abbaiare abbagliante", {"t_ad": 100}),
    ],
)
def test_tables_as_users_bring_them(file, language, text, wanted):
    options = {"word_tables": {"t": shared(f"data/lexicons/{file}")}, "words_match": "form"}
    with warnings.catch_warnings(action="ignore", category=lingprof.LingprofWarning):
        model = "blank" if language == "it" else None
        row = values(text, wanted, language=language, model=model, options=options)
    assert row == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("language", "text"), [("en", "The dog isn't well-known"), ("de", "Die Straße schläft")]
)
def test_zipf_equals_wordfreq(language, text):
    expected = np.mean([wordfreq.zipf_frequency(word, language) for word in text.split()])
    row = values(f"{text} qqzzqx", "zipf_mean,zipf_coverage", language=language, model="blank")
    assert row["zipf_mean"] == pytest.approx(expected, abs=0.01) and row["zipf_coverage"] < 100


def test_published_tables():
    # Kuperman has a 2.89 and aardvark 9.89; VADER good 1.9 and bad -2.5; Lancaster a visual 2.43.
    wanted = {"aoa_mean": 6.39, "aoa_coverage": 200 / 3, "aoa_noun_mean": 9.89}
    assert values("a blorft aardvark", wanted) == pytest.approx(wanted)
    wanted = {"valence_mean": -0.3, "valence_below_0": 50, "outside_top_1000": 100 / 3}
    assert values("good bad aardvark", wanted) == pytest.approx(wanted)
    assert values("a", "visual_mean", options={"word_grid": True}) == {"visual_mean": 2.43}


def test_types_and_the_opening():
    row = values("a " * 30 + "aardvark", "aoa_type_mean,aoa_opening_mean")
    assert row == pytest.approx({"aoa_type_mean": 6.39, "aoa_opening_mean": 2.89})


def test_lexique():
    settings = {"language": "fr", "model": "blank"}
    assert values("vrai faux cœur", "lexique_films_coverage", **settings) == {
        "lexique_films_coverage": 100
    }
    # Its three rows for "a" have 81.36, 6350.91 and 5498.34 per million, and 25 neighbours.
    row = values("a", "lexique_films_mean,lexique_neighbours_mean", **settings)
    assert list(row.values()) == pytest.approx([log10(11930.61) + 3, 25])


def test_highlighting_keeps_text_as_text():
    marked = Extractor("t_syll2", model="blank").highlight("<b>A banana</b> & \x1b")
    assert repr(marked) == "<b>A [banana]</b> & \\x1b"
    assert '&lt;b&gt;A <mark title="t_syll2 1.0">banana</mark>&lt;/b&gt;' in marked._repr_html_()
    assert [(span.start, span.end) for span in marked.__rich__().spans] == [(5, 11)]


def test_explain_saves_the_words_of_a_table_feature(tmp_path):
    run("explain", "aoa_mean", "-", "-o", tmp_path / "words.csv", input="a blorft aardvark")
    assert pl.read_csv(tmp_path / "words.csv")["text", "value"].rows() == [
        ("a", 2.89),
        ("aardvark", 9.89),
    ]


@pytest.mark.filterwarnings("ignore:.*reads like:lingprof.LingprofWarning")
def test_predicting_clear():
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import RidgeCV
    from sklearn.model_selection import KFold, cross_val_predict
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    clear = corpus("clear")
    x = lingprof.extract(clear["text"], "all", lines="paragraph").drop("id", "problem").to_numpy()
    imputer = SimpleImputer(strategy="median", keep_empty_features=True)
    model = make_pipeline(imputer, StandardScaler(), RidgeCV(np.logspace(0, 4, 9)))
    folds = KFold(5, shuffle=True, random_state=0)
    r = np.corrcoef(
        cross_val_predict(model, x, clear["BT_easiness"], cv=folds), clear["BT_easiness"]
    )[0, 1]
    print(f"r {r:.3f} from {x.shape[1]} features")
    assert r >= 0.81
