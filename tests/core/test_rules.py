"""The rules for values, as properties."""

import math
import random
import unicodedata

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lingprof
from lingprof import LingprofError, LingprofWarning
from support import EXAMPLES, values

pytestmark = pytest.mark.filterwarnings("ignore:.*reads like:lingprof.LingprofWarning")

WORDS = ["the", "Dog", "isn't", "dog's", "well-known", "café", "3.50", "ran", "Paris", "idea", "7"]
OTHERS = ["...", "—", "?!", "🙂", "https://example.org/a", "ann@example.org", "$"]
words = st.builds(
    lambda word, shape: shape.format(word),
    st.sampled_from(WORDS),
    st.sampled_from(["{}", "{}", "{}", "{}.", "{},", '"{}"', "({})", "{}!"]),
)
chunks = st.lists(words | words | st.sampled_from(OTHERS), max_size=25)
texts = st.lists(chunks.map(" ".join), max_size=3).map("\n\n".join)
anything = st.text(st.characters() | st.sampled_from(" \n.-'a"), max_size=40)


@pytest.fixture(scope="module")
def everything():
    return {
        level: lingprof.Extractor("all", level=level)
        for level in ("document", "paragraph", "sentence")
    }


def without_layout(row):
    return {key: value for key, value in row.items() if "space" not in key}


@given(texts, st.randoms())
def test_1_the_way_a_text_is_saved_changes_no_value(everything, text, rng):
    spaces = ["\n", "\r\n", "  ", "\t", "\u00a0", " \n ", " "]
    saved = "\r\n \r\n".join(
        "".join(rng.choice(spaces) if c == " " else c for c in " ".join(paragraph.split()))
        for paragraph in text.split("\n\n")
    )
    saved = saved.replace("'", "’").replace('"', "“").replace("de", "d\u00ade\u200b")
    saved = "\ufeff" + unicodedata.normalize("NFD", saved) + "\n"
    extract = everything["document"].extract_one
    assert without_layout(extract(saved)) == without_layout(extract(text))


def test_1_layout_counts_the_original():
    row = values("a  b\nc\r\nd\n\ne f\tg", "n_space,n_uspace", model="blank")
    assert row == {"n_space": 5, "n_uspace": 4}
    table = lingprof.extract("a  b\n\nc\td\te", "n_space", model="blank", level="paragraph")
    assert table["n_space"].to_list() == [2, 2]


@pytest.mark.parametrize(
    ("lines", "rows"),
    [
        ("wrap", [(1, 1, "It rains."), (1, 2, "We stay at home."), (2, 3, "Good.")]),
        ("sentence", [(1, 1, "It rains. We stay"), (1, 2, "at home."), (2, 3, "Good.")]),
        (
            "paragraph",
            [(1, 1, "It rains."), (1, 2, "We stay"), (2, 3, "at home."), (3, 4, "Good.")],
        ),
    ],
)
def test_1_lines(lines, rows):
    text = "It rains. We stay\nat home.\n\nGood."
    table = lingprof.extract(text, "t_word", lines=lines, level="sentence")
    assert table["paragraph", "sentence", "text"].rows() == rows


def test_1_ignore_leaves_no_trace():
    text = "ANN: We left [cough] early\n[noise]\nand went home."
    settings = {"ignore": r"^\w+:|\[.*?\]", "level": "paragraph"}
    table = lingprof.extract(text, "t_word,n_space", **settings)
    assert table["text", "t_word", "n_space"].rows() == [("We left early and went home.", 6, 2)]


@pytest.mark.parametrize("model", [None, "blank"])
@given(chunks=chunks)
def test_2_a_word_is_a_written_word(model, chunks):
    written = [chunk for chunk in chunks if chunk not in OTHERS]
    assert values(" ".join(chunks), "t_word,t_char", model=model) == {
        "t_word": len(written),
        "t_char": sum(map(str.isalnum, "".join(written))),
    }


def test_2_lemmas_of_written_words():
    # be, well-known and dog: the first piece's lemma, or the compound itself.
    assert values("Isn't is Well-known well-known dog's dogs", "t_uword") == {"t_uword": 3}


@pytest.mark.parametrize("level", ["paragraph", "sentence"])
@given(text=texts | anything)
def test_3_units_hold_words_and_add_up(everything, level, text):
    whole = everything["document"].extract_one(text)
    if whole["problem"] is None:
        parts = everything[level].extract(text)
        assert (parts["t_word"] >= parts["t_sent"]).all() and (parts["t_sent"] >= 1).all()
        assert (parts["t_syll"] >= parts["t_word"]).all()
        for key in ("t_word", "t_sent", "t_syll", "t_char"):
            assert parts[key].sum() == whole[key]


@given(texts | anything)
def test_4_undefined_is_null(everything, text):
    row = everything["document"].extract_one(text)
    problem = row.pop("problem")
    assert problem is None or "surrogate" in problem
    assert all(value is None or math.isfinite(value) for value in row.values())
    assert (row["a_char_pw"] is None) == (not row["t_word"])
    assert (row["simp_noun_var"] is None) == (not row["n_noun"])


def test_4_nulls_are_filled_on_request():
    assert values("", "t_word,fkre", options={"fill_null": -1}) == {"t_word": 0, "fkre": -1}


@given(st.sampled_from(lingprof.search_features()), st.sampled_from(["en", "fr", "tr"]))
def test_5_a_key_is_refused_at_once_or_computed(feature, language):
    try:
        extractor = lingprof.Extractor(feature, language=language, model="blank")
    except LingprofError as error:
        assert str(error).startswith(f"{feature.key} cannot be computed: ")
    else:
        assert extractor.extract_one("Ada ran.")["problem"] is None


def test_5_a_group_says_what_it_left_out():
    with pytest.warns(LingprofWarning, match="Left out t_uword: the model gives no lemmas"):
        extractor = lingprof.Extractor("wordsent", model="blank")
    assert len(extractor.features) == 8 and list(extractor.left_out) == ["t_uword"]
    with pytest.raises(LingprofError, match="defined for en only"):
        lingprof.Extractor("fkre", language="fr")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Le chat dort sur le tapis et il ne veut pas sortir de la maison.", "French"),
        ("Der Hund schläft am Abend, weil er den ganzen Tag mit uns gelaufen ist.", "German"),
        ("我们今天下午一起去图书馆学习。", "without spaces"),
    ],
)
def test_5_another_language_draws_a_warning(text, name):
    with pytest.warns(LingprofWarning, match=f"id 1 reads like .*{name}"):
        lingprof.extract(["The dog ran.", text], "t_word", model="blank")


@given(st.lists(texts, min_size=1, max_size=5), st.randoms())
def test_6_a_row_is_the_same_in_any_company(everything, batch, rng):
    extractor = everything["document"]
    rng.shuffle(batch)
    table = extractor.extract(batch)
    assert table.drop("id").rows(named=True) == [extractor.extract_one(text) for text in batch]
    assert table.schema == extractor.extract([]).schema


def test_6_a_value_is_the_same_beside_any_features(everything):
    samples = [path.read_text("utf-8") for path in sorted(EXAMPLES.glob("texts/*"))]
    table = everything["document"].extract(samples)
    keys = table.columns[2:]
    for key in ["t_word", "t_sent", "t_n_ent", "n_aux", *random.Random(0).sample(keys, 40)]:
        assert lingprof.extract(samples, key)[key].equals(table[key])


@given(st.lists(texts | st.sampled_from([None, math.nan, 5, b"x", "a\ud800"]), max_size=6))
def test_7_one_text_never_costs_the_run(lftk, batch):
    good = [isinstance(text, str) and "\ud800" not in text for text in batch]
    if all(good):
        return
    with pytest.warns(LingprofWarning, match=f"{good.count(False)} of {len(batch)} texts failed"):
        table = lftk.extract(batch).drop("id")
    assert table["problem"].is_null().to_list() == good
    alone = lftk.extract([text for text, fine in zip(batch, good, strict=True) if fine])
    assert table.filter(good).equals(alone.drop("id"))
    assert (
        table.filter(pl.col("problem").is_not_null()).drop("problem").count().sum_horizontal()[0]
        == 0
    )
