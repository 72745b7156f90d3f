"""Docs that the user has parsed. What they can give is read from the first of them."""

from collections.abc import Mapping, Sequence, Set
from typing import Any

import spacy
from spacy.tokens import Doc, Span

from lingprof import ENTITY_TYPES, Annotations, LingprofError, Setup, TextError, entity_type
from lingprof_spacy.columns import ATTRIBUTES, Columns
from lingprof_spacy.model import Model

_COMMON_TYPES = {"PERSON", "ORG", "LOC"}


class ParsedDocs:
    def __init__(self, setup: Setup) -> None:
        docs = [doc for doc in map(_as_doc, setup.sample) if len(doc)]
        self._language = setup.language
        if docs and (foreign := self._foreign(docs[0])):
            raise LingprofError(foreign)
        self._model = Model(setup.model, setup.language) if setup.model else None
        self.gives = {"layout"} | {
            need
            for need in ATTRIBUTES
            if need != "dependencies" and (not docs or any(_has(doc, need) for doc in docs))
        }
        if "entities" in self.gives:
            self._types = self._entity_types(docs)
            self.gives |= {f"entities:{kind}" for kind in self._types}

    def _entity_types(self, docs: Sequence[Doc]) -> Set[str]:
        """A Doc does not know its model, so the labels in use must show the scheme."""
        if self._model is not None:
            return self._model.entity_types
        labels = set(Columns.of_docs(docs, {"entities"}).strings("ENT_TYPE").values) - {""}
        if labels <= ENTITY_TYPES.keys() and (
            self._language.code == "en" or labels - {"ORG", "LOC"}
        ):
            return ENTITY_TYPES.keys()
        kinds = set(map(entity_type, labels))
        return kinds | _COMMON_TYPES if kinds <= {*_COMMON_TYPES, "MISC"} else kinds

    def _foreign(self, doc: Doc) -> str | None:
        if doc.lang_ in ("", "xx", self._language.code) or self._language.code == "xx":
            return None
        return (
            f"The Docs are in language {doc.lang_!r}, not {self._language.code!r}. Set language=."
        )

    def remedy(self, annotation: str) -> str:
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
        return Columns.of_docs(docs, needs).annotations(needs)


def _as_doc(document: Doc | Span) -> Doc:
    return document.as_doc() if isinstance(document, Span) else document


def _has(doc: Doc, need: str) -> bool:
    return doc.has_annotation(ATTRIBUTES[need][0])
