import zlib
from math import log, log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lingprof
from support import corpus, values

X = "a b c d d e e f f f"


@pytest.mark.parametrize(
    ("text", "options", "wanted"),
    [
        ("a a b c d e f g h i", {}, {"mtld": 19}),
        (" ".join(f"w{i}" for i in range(60)), {}, {"mtld": None, "honore": None, "mattr": 1}),
        (X, {"hdd_draws": 3, "mattr_window": 4}, {"hdd": 0.891667, "mattr": 19 / 28}),
        (X, {"hdd_draws": 10}, {"hdd": 0.6}),
        (X, {}, {"hdd": None, "mattr": None, "msttr": None, "maas": 0.096348, "yule_k": 1000}),
        (X, {}, {"simpson": 10 / 90, "herdan": log(6) / log(10), "honore": 200 * log(10)}),
        (X, {}, {"brunet": 10 ** (6**-0.165), "sichel": 2 / 6, "n_hapax": 3, "a_hapax_pw": 0.3}),
        (X, {}, {"entropy": 0.3 * log2(10) + 0.4 * log2(5) + 0.3 * log2(10 / 3)}),
        (X + " g g g g", {}, {"yule_k": 1122.44898}),
        ("red blue green gold", {}, {"yule_k": 0}),
        ("go go go go", {}, {"yule_k": 7500}),
        ("a a a a a b c d", {"msttr_segment": 4}, {"msttr": 0.625}),
        ("a a a a a b c d e", {"msttr_segment": 4}, {"msttr": 0.625}),
        ("Go, " * 50, {}, {"compressibility": 149 / (len(zlib.compress(b"go " * 49 + b"go")) - 6)}),
    ],
)
def test_worked_examples(text, options, wanted):
    assert values(text, wanted, model="blank", options=options) == pytest.approx(wanted, abs=1e-4)


def test_a_short_text_does_not_change_its_neighbour():
    text = " ".join(f"w{i * i % 37}" for i in range(200))
    table = lingprof.extract([text, "Hi there."], "mattr", model="blank")
    assert table["mattr"].to_list() == [values(text, "mattr", model="blank")["mattr"], None]


def test_windows_are_in_the_signature():
    extractor = lingprof.Extractor("mattr", model="blank", options={"mattr_window": 25})
    assert extractor.signature["options"]["mattr_window"] == 25


def test_equal_to_lexicalrichness():
    reference = pytest.importorskip("lexicalrichness", reason="needs the extra `test`")
    texts = corpus("clear")["text"][:200]
    words = lingprof.Extractor("t_word", model="blank").explain(texts)
    table = lingprof.extract(texts, "mtld,hdd,mattr,yule_k", model="blank")
    for id, _, *ours in table.rows():
        forms = [form.lower() for form in words.filter(id=id)["text"]]
        theirs = reference.LexicalRichness(forms, preprocessor=None, tokenizer=None)
        assert ours == pytest.approx(
            [theirs.mtld(0.72), theirs.hdd(42), theirs.mattr(50), theirs.yulek]
        )


@given(st.lists(st.lists(st.integers(1, 12), max_size=9), max_size=5))
def test_spreads_equal_numpy(lengths):
    texts = [" ".join("x" * n for n in text) for text in lengths]
    table = lingprof.extract(texts, "word_len_sd,word_len_p10,word_len_p90", model="blank")
    for text, (_, _, sd, low, high) in zip(lengths, table.rows(), strict=True):
        assert sd == (pytest.approx(np.std(text, ddof=1)) if len(text) > 1 else None)
        assert [low, high] == (pytest.approx(np.percentile(text, [10, 90])) if text else [None] * 2)
