"""Reads spaCy Docs as whole columns."""

from __future__ import annotations

from collections.abc import Sequence, Set
from itertools import groupby
from typing import Any

import numpy as np
from spacy.strings import StringStore
from spacy.tokens import Doc
from spacy.vocab import Vocab

from lingprof import Annotations, Array, Ints, Strings, changes, entity_type

#: The spaCy attributes that hold each annotation. The first is set wherever the annotation is.
ATTRIBUTES = {
    "sentences": ["SENT_START"],
    "lemma": ["LEMMA"],
    "pos": ["POS"],
    "tag": ["TAG"],
    "morphology": ["MORPH"],
    "dependencies": ["DEP", "HEAD"],
    "entities": ["ENT_IOB", "ENT_TYPE"],
}
#: Values of ENT_IOB.
INSIDE, OUTSIDE, BEGINS = 1, 2, 3


class Columns:
    """Token attributes as spaCy numbers them, for several texts end to end."""

    def __init__(self, table: dict[str, Array], sizes: Ints, stores: Sequence[StringStore]) -> None:
        self.table = table
        self.sizes = sizes
        self._stores = stores

    @classmethod
    def of_docs(cls, docs: Sequence[Doc], needs: Set[str]) -> Columns:
        names: list[Any] = ["ORTH", "SPACY"]
        names += [name for need in ATTRIBUTES if need in needs for name in ATTRIBUTES[need]]
        arrays = [np.zeros((0, len(names)), np.uint64), *(doc.to_array(names) for doc in docs)]
        table = dict(zip(names, np.concatenate(arrays).T, strict=True))
        stores = [vocab.strings for vocab, _ in groupby(doc.vocab for doc in docs)]
        return cls(table, np.array([len(doc) for doc in docs], np.intp), stores)

    def numbers(self, name: str) -> Array:
        return self.table[name].astype(np.int64)

    def strings(self, name: str) -> Strings:
        keys, ids = distinct(self.table[name])
        if len(self._stores) == 1:
            return Strings(ids, list(map(self._stores[0].__getitem__, keys.tolist())))
        return Strings(ids, [next(s[k] for s in self._stores if k in s) for k in keys.tolist()])

    def annotations(self, needs: Set[str]) -> Annotations:
        found: dict[str, Any] = {
            name: self.strings(name.upper()) for name in ("lemma", "pos", "tag") if name in needs
        }
        if "sentences" in needs:
            found["sentence_start"] = self.numbers("SENT_START") == 1
        if "morphology" in needs:
            found["morph"] = self.strings("MORPH").convert(lambda value: value.strip("_"))
        if "dependencies" in needs:
            found["head"] = self.numbers("HEAD") + np.arange(self.sizes.sum())
            found["relation"] = self.strings("DEP").convert(str.lower)
        if "entities" in needs:
            found["entity"] = self.strings("ENT_TYPE").convert(entity_type)
            found["entity_start"] = self.numbers("ENT_IOB") == BEGINS
        space_after = self.numbers("SPACY") > 0
        return Annotations(
            sizes=self.sizes, form=self.strings("ORTH"), space_after=space_after, **found
        )


def distinct(keys: Array) -> tuple[Array, Ints]:
    """As `np.unique` with the inverse, whose own checks cost more than a tweet's work."""
    order = keys.argsort()
    ordered = keys[order]
    first = changes(ordered)
    ids = np.empty(len(keys), np.intp)
    ids[order] = first.cumsum() - 1
    return ordered[first], ids


def combinations(*columns: Array) -> tuple[Array, Ints, Ints]:
    """A hash of each distinct combination of values, one row that has it, and each row's number."""
    hashes = columns[0]
    for column in columns[1:]:
        # A plain sum would collide: spaCy numbers tags, and words such as "agent", from 1 up.
        hashes = hashes * np.uint64(0x9E3779B97F4A7C15) + column
    keys, ids = distinct(hashes)
    rows = np.empty(len(keys), np.intp)
    rows[ids] = np.arange(len(ids))
    return keys, rows, ids


def word_vectors(vocab: Vocab, forms: Sequence[str]) -> Array:
    vectors: Any = vocab.vectors
    if vectors.mode != "default":
        return np.asarray(vectors.get_batch(list(forms)))
    rows = vectors.find(keys=list(forms)).astype(np.intp)
    return np.where((rows >= 0)[:, None], vectors.data[rows], 0)
