"""What the fast route's components hand to each other."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from spacy.vocab import Vocab

from lingprof import Array, Ints, offsets


class Unknown(Exception):
    """A component, architecture or setting that only spaCy itself can run."""


class Work(dict[str, Array]):
    """Columns over the tokens of several texts, named and numbered as `Doc.to_array` has them.

    As in a Doc, an attribute that nothing has set is 0.
    """

    def __init__(self, columns: dict[str, Array], sizes: Ints, vocab: Vocab) -> None:
        super().__init__(columns)
        self.sizes = sizes
        self.edges = offsets(sizes)
        #: Holds the strings behind the columns.
        self.vocab = vocab
        #: The latest shared encoder's vector for each token.
        self.tensor: Array | None = None

    def __missing__(self, name: str) -> Array:
        self[name] = np.zeros(self.edges[-1], np.uint64)
        return self[name]

    def fill(self, name: str, values: Array, overwrite: bool) -> None:
        """Set a column, keeping what is set already unless told to overwrite."""
        keep = name in self and not overwrite
        self[name] = np.where(self[name] == 0, values, self[name]) if keep else values

    def keys_of(self, labels: list[str]) -> Array:
        """The numbers of these strings."""
        return np.fromiter(map(self.vocab.strings.add, labels), np.uint64, len(labels))


Component: TypeAlias = Callable[[Work], None]
