"""Docs that the user has parsed. What they can give is read from the first of them."""

from collections.abc import Mapping, Sequence, Set
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc, Span

from lingprof import Annotations, Array, LingprofError, Setup, TextError, likely_entity_types
from lingprof_spacy import english
from lingprof_spacy.columns import ATTRIBUTES, Columns, word_vectors
from lingprof_spacy.model import Model
from lingprof_spacy.schemes import NO_CONVERTER, Scheme, scheme_of


class ParsedDocs:
    def __init__(self, setup: Setup) -> None:
        docs = [doc for doc in map(_as_doc, setup.sample) if len(doc)]
        self._language = setup.language
        if docs and (foreign := self._foreign(docs[0])):
            raise LingprofError(foreign)
        self._model = Model(setup.model, setup.language) if setup.model else None
        self.gives = {"layout"}
        self.gives |= {n for n in ATTRIBUTES if not docs or any(_has(doc, n) for doc in docs)}
        self._vocab = self._model.load().nlp.vocab if self._model else None
        self.gives |= {"vectors"} if self._vocab is not None and self._vocab.vectors.size else set()
        trees = "dependencies" in self.gives & setup.wanted
        self._unconvertible = trees and not all(map(self._scheme, docs))
        self.gives -= {"dependencies"} if self._unconvertible else set()
        if "entities" in self.gives:
            # A Doc does not know its model, so the labels in use must show its entity types.
            labels = set(Columns.of_docs(docs, {"entities"}).strings("ENT_TYPE").values) - {""}
            likely = likely_entity_types(labels, setup.language.code)
            self.gives |= {
                f"entities:{t}" for t in (self._model.entity_types if self._model else likely)
            }

    def vectors(self, forms: Sequence[str]) -> Array:
        assert self._vocab is not None
        return word_vectors(self._vocab, forms)

    def _scheme(self, doc: Doc) -> Scheme:
        strings = doc.vocab.strings
        labels = {strings[key] for key in set(doc.to_array("DEP").tolist())}
        # Only the English models' own labels put this string in a vocabulary.
        by_english_model = "pobj||prep" in strings or (
            bool(doc.tensor.size) and "predet" in strings
        )
        scheme = scheme_of(labels, self._language.code, by_english_model)
        return scheme if scheme == "ud" or (_has(doc, "tag") and _has(doc, "pos")) else None

    def _foreign(self, doc: Doc) -> str | None:
        if doc.lang_ in ("", "xx", self._language.code) or self._language.code == "xx":
            return None
        return (
            f"The Docs are in language {doc.lang_!r}, not {self._language.code!r}. Set language=."
        )

    def remedy(self, annotation: str) -> str:
        if annotation == "dependencies" and self._unconvertible:
            return NO_CONVERTER
        if annotation == "vectors":
            return "Name the model that has them, with model=."
        if annotation.startswith("entities:"):
            return "If the model has that type, name it with model=."
        return "Parse the Docs with a pipeline that adds them, or pass the raw texts."

    def prepare(self, needs: Set[str]) -> Mapping[str, Any]:
        model = self._model.signature if self._model else {"model": None}
        return {"version": spacy.about.__version__, **model, "route": "parsed"}

    def annotate(self, documents: Sequence[Any], needs: Set[str]) -> Annotations:
        docs = list(map(_as_doc, documents))
        needed = [need for need in ATTRIBUTES if need in needs]
        for doc in docs:
            if foreign := self._foreign(doc):
                raise TextError(foreign)
            for need in needed:
                if not _has(doc, need):
                    raise TextError(f"This Doc lacks the annotation {need}, unlike the first.")
        schemes = list(map(self._scheme, docs)) if needs & english.CHANGES else []
        if "dependencies" in needs and not all(schemes):
            raise TextError(NO_CONVERTER)
        if "clearnlp" not in schemes:
            return Columns.of_docs(docs, needs).annotations(needs)
        needs = needs | english.READS
        found = Columns.of_docs(docs, needs).annotations(needs)
        rows = np.repeat([scheme == "clearnlp" for scheme in schemes], found.sizes)
        return english.to_universal(found, np.flatnonzero(rows), needs)


def _as_doc(document: Doc | Span) -> Doc:
    return document.as_doc() if isinstance(document, Span) else document


def _has(doc: Doc, need: str) -> bool:
    return doc.has_annotation(ATTRIBUTES[need][0])
