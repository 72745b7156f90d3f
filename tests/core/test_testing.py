"""Every built-in passes the public checks, and the checks catch what they are for."""

import attrs
import numpy as np
import pytest

import lingprof
from lingprof import Annotations, Backend, Family, Strings, offsets, testing
from support import EXAMPLES

# Phrase trees and vectors are checked beside the models that give them.
FAMILIES = sorted(
    {
        f.family
        for f in lingprof.search_features(language="en")
        if f.needs.isdisjoint({"phrases", "vectors"})
    }
)


@pytest.mark.parametrize("family", FAMILIES)
def test_built_in_families(family):
    testing.check_family(family)


def test_built_in_backends(nlp):
    testing.check_backend("spacy")
    testing.check_backend("spacy", model="blank")
    testing.check_backend("spacy", options={"spacy_route": "spacy"})
    testing.check_backend("spacy", list(nlp.pipe(testing.TEXTS)))
    testing.check_backend(
        "treebank", next(lingprof.read(EXAMPLES / "birds.conllu").blocks()).documents
    )


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda f: f.derive(lambda t_word: t_word - t_word.sum(), key="k"), "other texts"),
        (lambda f: f.each(lambda unit: len(unit.words[0]), key="k"), "IndexError"),
        (lambda f: f.count(lambda words: words.every, key="k"), "no definition"),
    ],
)
def test_faulty_families(declare, message):
    family = Family("faulty")
    declare(family)
    with pytest.raises(AssertionError, match=message):
        testing.check_family(family, model="blank")


@attrs.frozen
class Splitter:
    change: dict
    gives = frozenset({"pos", "dependencies"})

    def prepare(self, needs):
        return {}

    def annotate(self, documents, needs):
        form = Strings.of(word for text in documents for word in text.split())
        sizes = np.array([len(text.split()) for text in documents], np.intp)
        columns = {"pos": form.convert(lambda _: "X"), "relation": form.convert(lambda _: "dep")}
        columns |= {"head": offsets(sizes)[:-1].repeat(sizes), "form": form}
        columns |= {name: change(columns[name]) for name, change in self.change.items()}
        return Annotations(sizes=sizes, space_after=np.ones(len(form), bool), **columns)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"form": lambda form: form.lower}, "the tokens spell"),
        ({"pos": lambda pos: pos.convert(lambda _: "NN")}, "universal tags"),
        ({"pos": lambda pos: None}, "one entry for each token"),
        ({"head": lambda head: head * 0}, "same document"),
    ],
)
def test_faulty_backends(change, message):
    testing.check_backend(Backend("sound", "", lambda setup: Splitter({})))
    with pytest.raises(AssertionError, match=message):
        testing.check_backend(Backend("faulty", "", lambda setup: Splitter(change)))


@pytest.mark.parametrize(
    ("family", "language"),
    [
        *(("readfrench", "fr"), ("lexique", "fr"), ("readitalian", "it")),
        *(("readgerman", "de"), ("readspanish", "es")),
    ],
)
def test_families_of_other_languages(family, language):
    testing.check_family(family, language=language, model="blank")
