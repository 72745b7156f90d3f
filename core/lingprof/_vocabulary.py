"""The three ways from patterns' names to columns, and from counts to a sparse matrix."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count, groupby, repeat

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher

from lingprof._arrays import Ints, offsets
from lingprof._patterns import Counts

Part = tuple[pl.DataFrame, sparse.csr_matrix]


class Vocabulary:
    """A fixed list of names for each family. Other patterns are dropped."""

    def __init__(self, names: Mapping[str, Sequence[str]]) -> None:
        numbers = count()
        self.index = {
            family: dict(zip(own, numbers, strict=False)) for family, own in names.items()
        }

    def __len__(self) -> int:
        return sum(map(len, self.index.values()))

    def names(self) -> list[str]:
        prefix = {family: f"{family}: " * (len(self.index) > 1) for family in self.index}
        return [prefix[family] + name for family, own in self.index.items() for name in own]

    def columns(self, family: str, names: Sequence[str]) -> Ints:
        return np.fromiter(map(self.index[family].get, names, repeat(-1)), np.intp, len(names))

    def tabulate(self, table: pl.DataFrame) -> Part:
        """A table's rows without its counts, and those as a matrix."""
        units: list[Counts | None] = table["result"].to_list()
        indices, data = [np.zeros(0, np.intp)], [np.zeros(0)]
        for _, group in groupby(filter(None, units), lambda unit: id(unit.names)):
            batch = list(group)
            column = np.concatenate([self.columns(*pair) for pair in batch[0].names])
            indices.append(column[np.concatenate([unit.ids for unit in batch])])
            data.append(np.concatenate([unit.counts for unit in batch]))
        index = np.concatenate(indices)
        known = index >= 0
        edges = offsets(known)[offsets(np.array([len(u.ids) if u else 0 for u in units], int))]
        content = (np.concatenate(data)[known], index[known], edges)
        return table.drop("result"), sparse.csr_matrix(content, (len(units), len(self)))

    def stack(self, parts: Sequence[Part]) -> Part:
        for rows, matrix in parts:
            matrix.resize(len(rows), len(self))
        return pl.concat(rows for rows, _ in parts), sparse.vstack([m for _, m in parts], "csr")


class Growing(Vocabulary):
    """Gives each new pattern the next column."""

    def __init__(self, families: Sequence[str]) -> None:
        numbers = count()
        self.index = {family: defaultdict(numbers.__next__) for family in families}

    def columns(self, family: str, names: Sequence[str]) -> Ints:
        return np.fromiter(map(self.index[family].__getitem__, names), np.intp, len(names))

    def prune(self, matrix: sparse.csr_matrix, least: int) -> tuple[Vocabulary, sparse.csr_matrix]:
        """The patterns that occur this often, in alphabetical order, and their columns."""
        common = (np.bincount(matrix.indices, matrix.data, len(self)) >= least).tolist()
        kept = {f: sorted(n for n, i in own.items() if common[i]) for f, own in self.index.items()}
        columns = np.concatenate([self.columns(*pair) for pair in kept.items()])
        return Vocabulary(kept), matrix[:, columns]


class Hashed(Vocabulary):
    """Gives each pattern the column that its hash names, and keeps nothing."""

    def __init__(self, width: int) -> None:
        self.index = {}
        self._hasher = FeatureHasher(width, input_type="string", alternate_sign=False)

    def __len__(self) -> int:
        return int(self._hasher.n_features)

    def names(self) -> list[str]:
        return [f"hash {column}" for column in range(len(self))]

    def columns(self, family: str, names: Sequence[str]) -> Ints:
        # The hasher refuses empty input, hence one row without a name.
        rows = [[], *([f"{family}: {name}"] for name in names)]
        return np.asarray(self._hasher.transform(rows).indices, np.intp)
