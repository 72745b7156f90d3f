"""Reads spaCy Docs as whole columns."""

from collections.abc import Sequence, Set
from itertools import groupby
from typing import Any

import numpy as np
from spacy.tokens import Doc

from lingprof import Annotations, Array, Strings, entity_type, offsets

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
_BEGINS = 3


class Columns:
    """The attributes of all the tokens of some Docs."""

    def __init__(self, docs: Sequence[Doc], needs: Set[str]) -> None:
        wanted = [name for need, names in ATTRIBUTES.items() if need in needs for name in names]
        self._names: list[Any] = ["ORTH", "SPACY", *wanted]
        arrays = [np.zeros((0, len(self._names)), np.uint64)]
        self._table = np.concatenate(arrays + [doc.to_array(self._names) for doc in docs]).T
        self._stores = [vocab.strings for vocab, _ in groupby(doc.vocab for doc in docs)]
        self.sizes = np.array([len(doc) for doc in docs], np.intp)

    def numbers(self, name: str) -> Array:
        column: Array = self._table[self._names.index(name)].astype(np.int64)
        return column

    def strings(self, name: str) -> Strings:
        keys, ids = np.unique(self._table[self._names.index(name)], return_inverse=True)
        if len(self._stores) == 1:
            return Strings(ids, list(map(self._stores[0].__getitem__, keys.tolist())))
        return Strings(ids, [next(s[k] for s in self._stores if k in s) for k in keys.tolist()])

    def annotations(self) -> Annotations:
        found: dict[str, Any] = {}
        for name in ("LEMMA", "POS", "TAG"):
            if name in self._names:
                found[name.lower()] = self.strings(name)
        if "SENT_START" in self._names:
            found["sentence_start"] = self.numbers("SENT_START") == 1
        if "MORPH" in self._names:
            found["morph"] = self.strings("MORPH").convert(lambda value: value.strip("_"))
        if "DEP" in self._names:
            found["head"] = self.numbers("HEAD") + np.arange(offsets(self.sizes)[-1])
            found["relation"] = self.strings("DEP").convert(str.lower)
        if "ENT_IOB" in self._names:
            found["entity"] = self.strings("ENT_TYPE").convert(entity_type)
            found["entity_start"] = self.numbers("ENT_IOB") == _BEGINS
        space_after = self.numbers("SPACY") > 0
        return Annotations(
            sizes=self.sizes, form=self.strings("ORTH"), space_after=space_after, **found
        )
