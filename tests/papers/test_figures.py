"""The figures that docs/results.md reports stay within reach. The slowest are left to run.py."""

import pytest

from lingprof_study import train
from papers import brunato, francois, lee, post, trigrams, wieling


@pytest.mark.parametrize("name", ["clear", "asap", "liar"])
def test_lee(name):
    assert lee.agreement(lee.beside(name)) >= 0.9


def test_lee_on_tweets_differs_by_web_addresses():
    assert lee.agreement(lee.beside("hateval")) >= 0.84
    assert lee.agreement(lee.with_addresses_as_words()) >= 0.85


def test_brunato_agreement():
    assert round(brunato.rated("en").tables["alpha"]["alpha"][0], 3) == 0.281
    assert round(brunato.rated("it").tables["alpha"]["alpha"][0], 3) == 0.241
    ours = [brunato.majority("it", degree) for degree in range(10, 18)]
    assert ours == pytest.approx(brunato.PAPER["italian"], abs=0.15)


def test_brunato_prediction():
    assert train(brunato.features(), "mean_rating").table["spearman"][0] >= 0.89
    assert brunato.agreed(14, repeats=1)[1] > brunato.majority("en", 14) + 3


def test_francois():
    pytest.importorskip("fr_core_news_sm", reason="needs the French model")
    scores = francois.trained(patterns=francois.PATTERNS).table
    assert scores["accuracy"][0] >= 0.5 and scores["adjacent"][0] >= 0.93


def test_clear():
    assert francois.clear(features="all", patterns=francois.PATTERNS)["r"][0] >= 0.83


def test_tuscan_areas_are_compact():
    near, chance = wieling.compactness(wieling.tuscany().table)
    assert near > 2.5 * chance


def test_trec():
    coarse, fine, _ = post.evaluate("cfg", *post.trec())
    assert round(coarse, 1) >= 90 and round(fine, 1) >= 83.6


def test_syntax_beats_ngrams_on_sampled_sentences():
    texts, labels = ([part[:10_000] for part in parts] for parts in trigrams.grammaticality())
    ngrams, syntax = (
        post.evaluate(patterns, texts, labels, penalties=post.PENALTIES[1:4])[0]
        for patterns in ("word_ngrams", "reranking")
    )
    assert syntax >= ngrams + 10
