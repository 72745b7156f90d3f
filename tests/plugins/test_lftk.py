"""The 220 keys, against LFTK's own output where it is right and by hand where it is not."""

import fnmatch
from math import log, sqrt

import numpy as np
import polars as pl
import pytest

import lingprof
from support import corpus, run, shared, values

WRONG_IN_LFTK = ["*_ent_money*", "n_punct", "a_punct_*", "*_punct_var"]


@pytest.fixture(scope="module")
def expected():
    return pl.read_csv(shared("data/expected/lftk_values.csv"), infer_schema_length=None)


@pytest.fixture(scope="module")
def table(lftk, expected):
    return lftk.extract(expected["text"])


def keys(table, *patterns):
    def matching(patterns):
        return {key for pattern in patterns for key in fnmatch.filter(table.columns, pattern)}

    return sorted(matching(patterns) - matching(WRONG_IN_LFTK))


def disagreements(table, expected, names):
    close = {k: np.isclose(table[k].fill_null(0), expected[k], 0, 1e-5).mean() for k in names}
    return {key: share for key, share in close.items() if share < 0.99}


def test_keys_branches_and_families(lftk):
    listed = pl.read_csv(shared("data/expected/lftk_keys.csv"))
    ours = [(f.key, f.formulation, f.branch, f.family) for f in lftk.features.values()]
    assert ours == listed["key", "formulation", "branch", "family"].rows()


def test_tags_entities_and_variations_equal_lftk(table, expected):
    tags = [f"a_{tag.lower()}_ps" for tag in [*lingprof.PARTS_OF_SPEECH, "SPACE"]]
    names = keys(table, "t_sent", "t_punct", "n_*", "t_n_ent*", "a_n_ent*_ps", "*_var", *tags)
    assert len(names) == 2 + 33 + 18 + 18 + 48 + 16
    assert disagreements(table, expected, names) == {}


def test_word_features_equal_lftk_on_plain_rows(table, expected):
    words = ["t_word", "a_word_ps", "*stopword*", "*_char*", "*_kup*", "*_bry*", "*zipf*"]
    names = set(keys(table, *words, "*_pw", "cole", "auto", "rt_*")) - {"a_syll_pw"}
    assert len(names) == 56
    plain = expected["plain"]
    assert disagreements(table.filter(plain), expected.filter(plain), names) == {}


def test_money_and_punctuation_equal_spacy(table, expected, nlp):
    for row, doc in zip(table.iter_rows(named=True), nlp.pipe(expected["text"]), strict=True):
        marks = [token.lemma_ for token in doc if token.pos_ == "PUNCT"]
        money = sum(entity.label_ == "MONEY" for entity in doc.ents)
        words, sentences = row["t_word"], len(list(doc.sents))
        wanted = {
            "t_n_ent_money": money,
            "a_n_ent_money_pw": money / words,
            "a_n_ent_money_ps": money / sentences,
            "n_punct": len(marks),
            "a_punct_pw": len(marks) / words,
            "a_punct_ps": len(marks) / sentences,
            "simp_punct_var": len(set(marks)) / len(marks),
            "root_punct_var": len(set(marks)) / sqrt(len(marks)),
            "corr_punct_var": len(set(marks)) / sqrt(2 * len(marks)),
        }
        assert {key: row[key] for key in wanted} == pytest.approx(wanted)


def test_percentages_are_not_money():
    row = values("Sales rose 5% to $300 last year.", "t_n_ent_money,t_n_ent_percent")
    assert row == {"t_n_ent_money": 1, "t_n_ent_percent": 1}


# Elephant, elephants and bananas have three syllables, alligator four and the others one.
TEXT = "The elephant eats bananas. The elephants ate with an old alligator."
W, S, L, Y, LEMMAS, FORMS = 11, 2, 55, 20, 8, 10


def test_the_other_keys_by_hand():
    wanted = {
        "t_syll": Y,
        "t_syll2": 4,
        "t_syll3": 1,
        "t_uword": LEMMAS,
        "a_syll_ps": Y / S,
        "a_syll_pw": Y / W,
        "fkre": 206.835 - 1.015 * 5.5 - 84.6 * Y / W,
        "fkgl": 0.39 * 5.5 + 11.8 * Y / W - 15.59,
        "fogi": 0.4 * (5.5 + 400 / W),
        "smog": 1.043 * sqrt(60) + 3.1291,
        "cole": 0.0588 * 500 - 0.296 * 200 / W - 15.8,
        "auto": 4.71 * L / W + 2.75 - 21.43,
        "rt_fast": W / 300,
        "rt_average": W / 240,
        "rt_slow": W / 175,
    }
    for suffix, types in [("", LEMMAS), ("_no_lem", FORMS)]:
        wanted |= {
            f"simp_ttr{suffix}": types / W,
            f"root_ttr{suffix}": types / sqrt(W),
            f"corr_ttr{suffix}": types / sqrt(22),
            f"bilog_ttr{suffix}": log(types) / log(W),
            f"uber_ttr{suffix}": log(W) ** 2 / (log(W) - log(types)),
        }
    assert values(TEXT, wanted) == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("key", "counts", "published"),
    [
        ("fkre", {"t_word": 13, "t_sent": 1, "t_syll": 24}, 37.4554),
        ("fkgl", {"t_word": 13, "t_sent": 1, "t_syll": 24}, 11.2646),
        ("fogi", {"t_word": 100, "t_sent": 5, "t_syll2": 14}, 13.6),
        ("smog", {"t_sent": 1, "t_syll2": 4}, 14.554593),
        ("cole", {"t_word": 119, "t_sent": 5, "t_char": 639}, 14.5304),
        ("auto", {"t_word": 151, "t_sent": 6, "t_char": 623}, 10.585982),
        ("uber_ttr", {"tokens": 10, "types": 6}, 10.379076),
    ],
)
def test_formulas_from_counts(lftk, key, counts, published):
    assert lftk.features[key].function(**counts) == pytest.approx(published, abs=1e-4)


def test_leaving_out_stop_words():
    # The (twice), with and an go: 7 words, 43 letters, 16 syllables, 5 lemmas.
    row = values(TEXT, "wordsent,simp_ttr,a_noun_pw", options={"stop_words": False})
    assert [row[key] for key in ("t_word", "t_char", "t_syll", "t_uword")] == [7, 43, 16, 5]
    assert (row["t_stopword"], row["simp_ttr"], row["a_noun_pw"]) == (4, 5 / 7, 4 / 7)


def test_counting_punctuation():
    row = values(TEXT, "wordsent", options={"punctuations": True})
    assert [row[key] for key in ("t_word", "t_char", "t_syll", "t_uword")] == [13, 57, 20, 9]


def test_formulas_ignore_the_word_options():
    formulas = "readformula,readtimeformula"
    row = values(TEXT, f"t_word,{formulas}", options={"stop_words": False, "punctuations": True})
    assert row == {"t_word": 9, **values(TEXT, formulas)}


def test_rounding_comes_last():
    # From a rounded 1.8 syllables per word it would be 49.0.
    assert values(TEXT, "a_syll_pw,fkre", options={"round_decimal": 1}) == {
        "a_syll_pw": 1.8,
        "fkre": 47.4,
    }


def test_word_difficulty_divides_by_all_words():
    # Kuperman's table has "a" at 2.89 and "aardvark" at 9.89.
    row = values("a blorft aardvark", "t_kup,a_kup_pw")
    assert row == pytest.approx({"t_kup": 12.78, "a_kup_pw": 12.78 / 3})


def test_all_of_clear(tmp_path):
    out = tmp_path / "clear.parquet"
    source = shared("data/corpora/clear.csv")
    run("extract", source, "--lines", "paragraph", "--features", "lftk", "-o", out)
    table, original = pl.read_parquet(out), corpus("clear")
    assert len(table) == 4724
    assert table.columns[-220:] == list(lingprof.read_signature(out)["features"])
    assert table.columns[-221] == "problem" and table["problem"].count() == 0
    assert table["id", "BT_easiness"].equals(original["id", "BT_easiness"])
    # The corpus's authors computed the same formula with other software.
    assert np.corrcoef(table["fkre"], original["Flesch-Reading-Ease"])[0, 1] > 0.9
