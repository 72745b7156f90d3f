"""Turns a treebank's documents into columns. What it can give is read from the first of them."""

from collections.abc import Mapping, Sequence, Set
from itertools import chain
from typing import Any

import numpy as np

from lingprof import (
    PARTS_OF_SPEECH,
    Annotations,
    LingprofError,
    Setup,
    Strings,
    TextError,
    entities_of,
    is_universal,
    likely_entity_types,
)
from lingprof_treebank.document import Document, Token

#: The cell that shows whether a document has each annotation.
_CELLS = {
    "lemma": "lemma",
    "pos": "pos",
    "tag": "tag",
    "morphology": "morph",
    "dependencies": "head",
    "entities": "entity",
    "phrases": "tree",
}
_COLUMN_NAMES = {"lemma": "LEMMA", "pos": "UPOS", "tag": "XPOS", "morphology": "FEATS"}


class Treebank:
    def __init__(self, setup: Setup) -> None:
        if setup.model is not None:
            raise LingprofError("A treebank is annotated already. Leave out the model.")
        tokens: list[Token] = []
        errors = []
        for document in setup.sample:
            try:
                tokens += document.parse(document)
            except TextError as error:
                errors.append(error)
        if errors and not tokens:
            raise LingprofError(*errors[0].args)
        self.gives = {"sentences"} | {need for need in _CELLS if _has(tokens, need)}
        if not tokens:
            self.gives |= {"lemma", "pos", "tag", "morphology", "dependencies"}
        if "entities" in self.gives:
            labels = {token.entity[2:] for token in tokens if token.entity} - {""}
            kinds = likely_entity_types(labels, setup.language.code)
            self.gives |= {f"entities:{kind}" for kind in kinds}
        if setup.sample and setup.sample[0].declared is not None:
            self.gives = set(setup.sample[0].declared)
        self._universal = is_universal({token.relation or "dep" for token in tokens})
        self.gives -= set() if self._universal else {"dependencies"}

    def remedy(self, annotation: str) -> str:
        if annotation == "dependencies" and not self._universal:
            return "Its relations are not those of Universal Dependencies 2; parse it with Stanza."
        if annotation in _COLUMN_NAMES:
            return f"Fill its column {_COLUMN_NAMES[annotation]}, or extract from the raw text."
        return "Extract from the raw text to get that."

    def prepare(self, needs: Set[str]) -> Mapping[str, Any]:
        return {}

    def annotate(self, documents: Sequence[Document], needs: Set[str]) -> Annotations:
        parsed = [document.parse(document) for document in documents]
        for document, tokens in zip(documents, parsed, strict=True):
            _check(document, tokens, needs)
        rows = list(chain.from_iterable(parsed))
        cells = {name: [row[i] for row in rows] for i, name in enumerate(Token._fields)}
        found: dict[str, Any] = {
            name: np.array(cells[name], bool)
            for name in ("space_after", "paragraph_start", "sentence_start")
        }
        found["lemma"] = Strings.of(row.lemma or row.form for row in rows)
        for name in ("form", "surface", "pos", "tag", "morph", "relation"):
            found[name] = Strings.of(cell or "" for cell in cells[name])  # type: ignore[misc]
        if "dependencies" in needs:
            found["head"] = np.array(cells["head"], np.intp) + np.arange(len(rows))
        if "entities" in needs:
            labels = Strings.of(row.entity or "O" for row in rows)
            found["entity"], found["entity_start"] = entities_of(labels)
        found["tree"] = np.fromiter(cells["tree"], object, len(rows))
        unasked = {cell for need, cell in _CELLS.items() if need not in needs}
        found = {name: column for name, column in found.items() if name not in unasked}
        return Annotations(sizes=np.array([len(tokens) for tokens in parsed], np.intp), **found)


def _has(tokens: Sequence[Token], need: str) -> bool:
    return any(getattr(token, _CELLS[need]) is not None for token in tokens)


def _check(document: Document, tokens: Sequence[Token], needs: Set[str]) -> None:
    """Refuse gaps that would be counted as zeros. Any token may lack a lemma or features."""
    lacking = {
        n for n in needs & {"lemma", "entities", "phrases"} if tokens and not _has(tokens, n)
    }
    if document.declared is not None:
        lacking = set(needs) - set(document.declared)
    if lacking:
        raise document.error(0, f"this document lacks {min(lacking)}, unlike the first.")
    if "pos" in needs and (stray := {token.pos for token in tokens} - PARTS_OF_SPEECH.keys()):
        shown = min(tag or "_" for tag in stray)
        raise document.error(0, f"this document has {shown!r}, which is no universal tag, in UPOS.")
    if "dependencies" in needs and any(t.head is None or t.relation is None for t in tokens):
        raise document.error(0, "a token of this document lacks its head or relation.")
    if "dependencies" in needs and not is_universal({token.relation or "" for token in tokens}):
        raise document.error(0, "this document has relations outside Universal Dependencies 2.")
