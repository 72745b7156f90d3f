from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lingprof
from lingprof import LingprofError
from support import conllu, load_spacy, values

tokens = st.tuples(
    st.sampled_from("abcd"), st.sampled_from(["NOUN", "NOUN", "VERB"]), st.sampled_from("sox")
)
documents = st.lists(st.lists(tokens, max_size=4), min_size=1, max_size=5)
RELATIONS = {"s": "nsubj", "o": "obj", "x": "obl"}


def as_conllu(document):
    return "".join(
        conllu(
            "1 oh oh INTJ _ _ 0 root",
            *(
                f"{i} {w} {w} {pos} _ _ 1 {RELATIONS[r]}"
                for i, (w, pos, r) in enumerate(sentence, 2)
            ),
        )
        for sentence in document
    )


def by_brute_force(document):
    nouns = [{w for w, pos, _ in sentence if pos == "NOUN"} for sentence in document]
    roles = [
        {
            w: min((r for v, pos, r in sentence if (v, pos) == (w, "NOUN")), key="sox".index)
            for w in own
        }
        for sentence, own in zip(document, nouns, strict=True)
    ]
    moves = Counter(
        a.get(w, "n") + b.get(w, "n") for w in set().union(*nouns) for a, b in pairwise(roles)
    )
    given = [
        any(w == v for earlier in document[:i] for v, _, _ in earlier)
        for i, sentence in enumerate(document)
        for w, _, _ in sentence
        if i
    ]
    lists = {
        "noun_overlap": [100 * bool(a & b) for a, b in pairwise(nouns)],
        "noun_overlap_all": [len(a & b) for a, b in combinations(nouns, 2)],
        "givenness": [100 * x for x in given],
    }
    lists |= {
        f"grid_{a}{b}": [100 * (m == a + b) for m in moves.elements()]
        for a in "soxn"
        for b in "soxn"
    }
    return {key: np.mean(items) if items else None for key, items in lists.items()}


@given(st.lists(documents, min_size=1, max_size=3))
def test_cohesion_equals_brute_force(batch):
    expected = list(map(by_brute_force, batch))
    table = lingprof.extract(list(map(as_conllu, batch)), expected[0], backend="treebank")
    for row, wanted in zip(table.drop("id", "problem").rows(named=True), expected, strict=True):
        assert row == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("language", "text", "found"),
    [
        ("en", "Even if it rains, we go; as a, result. As a result we sing", "contrastive causal"),
        (
            "fr",
            "D'abord il dort, parce qu'il pleut et s'il veut",
            "temporal causal additive conditional",
        ),
        ("it", "Dorme anche se piove, quindi resta", "contrastive causal"),
        ("de", "Zum Beispiel schläft er, weil es regnet", "additive causal"),
        ("es", "Sin embargo duerme, porque llueve", "contrastive causal"),
    ],
)
def test_connectives(language, text, found):
    extractor = lingprof.Extractor("connectives", language=language, model="blank")
    kinds = extractor.explain(text).filter(pl.col("feature") != "conn_all").sort("start")["feature"]
    assert kinds.to_list() == [f"conn_{kind}" for kind in found.split()]


@pytest.mark.parametrize(
    ("text", "share"),
    [
        ('He said, "Go home." Fine.', 40),
        ('"It never ends\n\nHe said so', 50),
        ("She said 'don't go' to the dogs' owner", 25),
        ("— Viens ici\n\nIl dit « oui » alors, oui vite", 37.5),
    ],
)
def test_dialogue(text, share):
    assert values(text, "dialogue", model="blank") == {"dialogue": share}


def test_person_and_density():
    wanted = {
        "first_person": 100 / 7,
        "second_person": 100 / 7,
        "idea_density": 0.5,
        "pron_per_adp": 2,
    }
    assert values("I quickly gave you to Anna.", wanted) == pytest.approx(wanted)


def test_vector_coherence():
    vocab = load_spacy("en_core_web_md").vocab
    a, b, c = (
        sum(vocab[w].vector for w in words.split())
        for words in ("Dogs bark", "cat purrs", "Prices fell")
    )

    def cosine(x, y):
        return x @ y / np.linalg.norm(x) / np.linalg.norm(y)

    row = values("Dogs bark. The cat purrs. Prices fell.", "coherence", model="en_core_web_md")
    overall = np.mean([cosine(a, b + c), cosine(b, a + c), cosine(c, a + b)])
    assert list(row.values()) == pytest.approx(
        [(cosine(a, b) + cosine(b, c)) / 2, overall], abs=1e-5
    )
    lingprof.testing.check_family("coherence", model="en_core_web_md")
    assert "vector_coherence" not in lingprof.Extractor(model="en_core_web_md").features


def test_the_small_model_has_no_vectors():
    with pytest.raises(LingprofError, match=r"word vectors.*en_core_web_md"):
        values("Hi", "vector_coherence")
