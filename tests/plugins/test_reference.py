from math import log10

import numpy as np
import pytest

import lingprof
from lingprof import LingprofError, testing
from support import ROOT, run, values

CORPUS = (
    "The cat sat. The cat ran.\n\nThe dog sat.\n\nPrices rose.\n\nPrices fell.\n\n"
    + "Ice cream. " * 3
)
CORPUS += "\n\n" + " ".join(f"w{i}" for i in range(11))
#: Made by `lingprof reference` from CORPUS, in each version of the format.
STORED = sorted((ROOT / "tests" / "stored").glob("reference-*.npz"))


def build(path):
    run("reference", "-", "-o", path, "--model", "blank", "--dimensions", "4", input=CORPUS)
    return path


@pytest.fixture(scope="module", params=[None, *STORED], ids=str)
def settings(request, tmp_path_factory):
    path = request.param or build(tmp_path_factory.mktemp("reference") / "r.npz")
    return {"model": "blank", "options": {"reference": path}}


def test_probabilities_by_hand(settings):
    # 30 words of 21 forms in 9 sentences, which start in 4 ways. "the" is followed in 2 ways.
    the, cat, unknown = 4 / 52, 3 / 52, 1 / 52
    first = (3 - 0.75 + 0.75 * 4 * the) / 9
    second = (2 - 0.75 + 0.75 * 2 * cat) / 3
    third = 0.75 * 2 * unknown / 2
    wanted = {
        "ref_logprob_1": log10(the * cat * unknown) / 3,
        "ref_logprob_2": log10(first * second * third) / 3,
        "ref_logprob_3": log10(first * (1.25 + 1.5 * second) / 3 * 0.75 * third) / 3,
        "ref_attested_2": 50,
        "ref_attested_3": 0,
        "ref_zipf_mean": (log10(3 / 30) + log10(2 / 30)) / 2 + 9,
        "ref_outside_top_1000": 100 / 3,
    }
    assert values("The cat purred.", wanted, **settings) == pytest.approx(wanted)
    assert values("Ice cream sat", "ref_collocations", **settings) == {"ref_collocations": 50}


def test_the_probabilities_of_all_next_words_add_up_to_one(settings):
    forms = {word.strip(".").lower() for word in CORPUS.split()} | {"unknown"}
    texts = ["The cat", *(f"The cat {form}" for form in forms)]
    start, *whole = lingprof.extract(texts, "ref_logprob_3", **settings)["ref_logprob_3"]
    assert sum(10 ** (3 * mean - 2 * start) for mean in whole) == pytest.approx(1)


def test_lsa_finds_related_sentences(settings):
    texts = ["The cat ran. The dog sat.", "The cat ran. Prices fell."]
    related, unrelated = lingprof.extract(texts, "lsa_coherence", **settings)["lsa_coherence"]
    assert related > 0.5 and unrelated == pytest.approx(0, abs=1e-4)


def test_texts_never_influence_each_other(settings):
    testing.check_family("reference", [*testing.TEXTS, CORPUS], **settings)


def test_refusals(settings, tmp_path):
    with pytest.raises(LingprofError, match="until you set reference"):
        lingprof.Extractor("reference")
    with pytest.raises(LingprofError, match="for en only"):
        lingprof.Extractor("ref_logprob_2", language="fr", **settings)
    np.savez(tmp_path / "pickled.npz", about=np.array([{"format": 1}], object))
    (tmp_path / "cut.npz").write_bytes(settings["options"]["reference"].read_bytes()[:300])
    for name in ("pickled.npz", "cut.npz"):
        with pytest.raises(LingprofError, match="not a reference corpus"):
            lingprof.Extractor("reference", options={"reference": tmp_path / name})
