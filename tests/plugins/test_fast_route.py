"""The fast route against spaCy itself."""

import importlib.util
import os
import random

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.language import Language
from spacy.training import Example

import lingprof
from lingprof import LingprofWarning
from lingprof_spacy.columns import ATTRIBUTES
from lingprof_spacy.fast import FastRoute, dense, tokenizer
from lingprof_spacy.routes import SpacyRoute
from support import EXAMPLES, corpus, load_spacy, run

EVERYTHING = set(ATTRIBUTES)
TEXTS = [" ".join(path.read_text("utf-8").split()) for path in sorted(EXAMPLES.glob("texts/*"))]


def sample(name, count):
    texts = random.Random(0).sample(corpus(name)["text"].to_list(), count)
    return [" ".join(text.split())[:5000] for text in texts]


def english():
    counts = {"clear": 200, "hateval": 1000, "asap_prompt1": 50, "liar": 500, "trec": 500}
    return [text for name, count in counts.items() for text in sample(name, count)]


def french():
    counts = {"readmepp_fr": 1200, "french_cefr_sentences": 2000, "french_ljl": 70}
    return [text for name, count in counts.items() for text in sample(name, count)]


def german():
    """For want of a German corpus: spaCy's examples, shuffled German words and other text."""
    from spacy.lang.de.examples import sentences
    from spacy.lang.de.stop_words import STOP_WORDS

    rng = random.Random(0)
    known = sorted(s for s in load_spacy("de_core_news_sm").vocab.strings if s.isalpha())
    pools = [" ".join(sentences).split(), sorted(STOP_WORDS), rng.sample(known, 20_000)]
    made = [" ".join(rng.choice(rng.choice(pools)) for _ in range(60)) + "." for _ in range(1100)]
    return [*sentences, *made, *sample("hateval", 600), *sample("admin_it", 600)]


def differing(nlp, texts):
    """The share of tokens on which any attribute differs, and the number of tokens."""
    ours, theirs = FastRoute(nlp, EVERYTHING)(texts), SpacyRoute(nlp, EVERYTHING)(texts)
    assert ours.sizes.tolist() == theirs.sizes.tolist()
    unequal = [
        ours.table[name].astype(np.uint64) != column for name, column in theirs.table.items()
    ]
    return np.any(unequal, axis=0).mean(), theirs.sizes.sum()


@pytest.mark.parametrize(
    ("model", "texts"),
    [
        ("en_core_web_sm", english),
        ("en_core_web_md", english),
        ("de_core_news_sm", german),
        ("fr_core_news_sm", french),
    ],
)
def test_the_same_answers_as_spacy(model, texts):
    if model.startswith("fr") and not importlib.util.find_spec(model):
        pytest.skip("needs the package fr_core_news_sm")
    share, tokens = differing(load_spacy(model), texts())
    print(f"{model}: {round(share * tokens)} of {tokens} tokens differ")
    assert tokens > 100_000 and share <= 0.0001
    extractor = lingprof.Extractor("t_n_ent,n_noun,t_uword", model=model, language=model[:2])
    assert extractor.signature["backend"]["route"] == "fast"


def test_a_row_does_not_depend_on_its_batch(nlp):
    route, texts = FastRoute(nlp, EVERYTHING), sample("hateval", 40)
    alone = np.concatenate([route([text]).table.tensor for text in texts])
    assert np.array_equal(route(texts).table.tensor, alone)


@given(st.integers(0, 20), st.integers(1, 70), st.integers(1, 110), st.randoms())
def test_a_dense_layer_equals_numpy(rows, inputs, outputs, rng):
    normal = np.random.default_rng(rng.getrandbits(32)).standard_normal
    x, weights, bias = normal((rows, inputs)), normal((outputs, inputs)), normal(outputs)
    found = dense.apply(dense.Dense.of(weights, bias), x)
    assert found == pytest.approx(x @ weights.T + bias, abs=1e-4)


def test_the_option_forces_spacy(lftk):
    slow = lingprof.Extractor("lftk", options={"spacy_route": "spacy"})
    assert slow.signature["backend"]["route"] == "spacy"
    assert slow.extract(TEXTS).equals(lftk.extract(TEXTS))


@pytest.mark.parametrize("code", ["en", "es", "fr"])
def test_tokens_survive_a_full_cache(code, monkeypatch):
    monkeypatch.setattr(tokenizer, "_MOST_CHUNKS", 10)
    nlp = spacy.blank(code)
    route = FastRoute(nlp, set())
    for text in [*TEXTS, "Los EE. UU. ganan (a las 10 a. m.).", "l'été, can't :)"]:
        assert list(route([text]).strings("ORTH")) == [token.text for token in nlp(text)]


@Language.component("verbs_become_nouns")
def verbs_become_nouns(doc):
    for token in doc:
        if token.pos_ == "VERB":
            token.pos_ = "NOUN"
    return doc


def test_unknown_components_run_through_spacy(tmp_path):
    nlp = load_spacy.__wrapped__("en_core_web_sm")
    nlp.add_pipe("verbs_become_nouns", before="lemmatizer")
    nlp.to_disk(tmp_path)
    extractor = lingprof.Extractor("lftk", model=tmp_path)
    backend = extractor.signature["backend"]
    assert backend["route"] == "mixed"
    assert backend["run_by_spacy"] == ["verbs_become_nouns", "lemmatizer", "ner"]
    table = extractor.extract(TEXTS)
    assert table["n_verb"].sum() == 0 and table.equals(lingprof.extract(nlp.pipe(TEXTS), "lftk"))


def trained(teacher, encode):
    """A small pipeline with other sizes than the published ones."""
    embed = {"@architectures": "spacy.MultiHashEmbed.v2", "width": 20, "attrs": ["LOWER", "SHAPE"]}
    embed |= {"rows": [300, 50], "include_static_vectors": False}
    own = {"@architectures": "spacy.Tok2Vec.v2", "embed": embed, "encode": {"width": 20, **encode}}
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe(
        "morphologizer", config={"model": {"@architectures": "spacy.Tagger.v2", "tok2vec": own}}
    )
    for name in ("parser", "ner"):
        sizes = {"hidden_width": 10, "maxout_pieces": 3, "tok2vec": own}
        settings = {"min_action_freq": 1} if name == "parser" else {}
        nlp.add_pipe(name, config={"model": sizes, **settings})
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in teacher.pipe(TEXTS)]
    optimizer = nlp.initialize(lambda: examples)
    for _ in range(8):
        nlp.update(examples, sgd=optimizer)
    return nlp


def test_other_sizes(nlp):
    encode = {"@architectures": "spacy.MaxoutWindowEncoder.v2", "depth": 2}
    pupil = trained(nlp, encode | {"window_size": 2, "maxout_pieces": 2})
    assert FastRoute(pupil, EVERYTHING).signature == {"route": "fast"}
    assert differing(pupil, TEXTS)[0] == 0


def test_an_unknown_architecture_runs_through_spacy(nlp, tmp_path):
    encode = {"@architectures": "spacy.MishWindowEncoder.v2", "depth": 1, "window_size": 1}
    trained(nlp, encode).to_disk(tmp_path)
    assert lingprof.Extractor("n_noun", model=tmp_path).signature["backend"]["route"] == "spacy"


def test_a_disagreement_at_load_time_gives_spacy_everything(nlp, tmp_path, monkeypatch, lftk):
    expected = lftk.extract(TEXTS)["n_noun"]
    nlp.to_disk(tmp_path)
    monkeypatch.setattr("lingprof_spacy.fast.tagger.Tagger.__call__", lambda self, work: None)
    with pytest.warns(LingprofWarning, match="disagrees with spaCy"):
        extractor = lingprof.Extractor("n_noun", model=tmp_path)
    assert extractor.signature["backend"]["route"] == "spacy"
    assert extractor.extract(TEXTS)["n_noun"].equals(expected)


@pytest.mark.parametrize("processor", [{}, {"NUMBA_CPU_NAME": "generic"}])
def test_compiled_once_and_outside_the_install(tmp_path, processor):
    arguments = ("extract", EXAMPLES / "texts", "-f", "n_noun,t_n_ent")
    first, second = (
        run(*arguments, NUMBA_CACHE_DIR=os.fspath(tmp_path), **processor) for _ in "12"
    )
    assert "Compiling" in first.stderr and "Compiling" not in second.stderr
    assert first.stdout == second.stdout == run(*arguments, "--set", "spacy_route=spacy").stdout
    assert list(tmp_path.rglob("*.nbc"))
