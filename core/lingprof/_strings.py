"""A column of strings that works once per distinct string."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress, count, repeat
from typing import Any

import numpy as np
import regex
from numpy.typing import DTypeLike

from lingprof._arrays import Array, Floats, Ints, Mask, frozen, offsets


class Strings:
    """Row `i` is `values[ids[i]]`. The values are distinct, so equal ids mean equal strings."""

    __slots__ = ("_lower", "ids", "values")

    def __init__(self, ids: Ints, values: Sequence[str]) -> None:
        self.ids = frozen(ids)
        self.values = values
        self._lower: Strings | None = None

    @classmethod
    def of(cls, strings: Iterable[str]) -> Strings:
        """The column that holds these strings."""
        index: defaultdict[str, int] = defaultdict(count().__next__)
        return cls(np.fromiter(map(index.__getitem__, strings), np.intp), list(index))

    @classmethod
    def concatenate(cls, columns: Sequence[Strings]) -> Strings:
        merged = cls.of(value for column in columns for value in column.values)
        shifts = offsets(np.array([len(column.values) for column in columns], np.intp))
        return merged[np.concatenate([c.ids + n for c, n in zip(columns, shifts, strict=False)])]

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[str]:
        return map(self.values.__getitem__, self.ids.tolist())

    def __getitem__(self, rows: Array | slice) -> Strings:
        return Strings(self.ids[rows], self.values)

    def __repr__(self) -> str:
        return f"Strings({list(self[:8])}{'...' * (len(self) > 8)})"

    def __eq__(self, other: str | Strings) -> Mask:  # type: ignore[override]
        """Which rows equal a string, or the same row of another column."""
        if isinstance(other, Strings):
            index = {value: i for i, value in enumerate(self.values)}
            wanted = other.map(lambda value: index.get(value, -1), np.intp)
            return np.equal(self.ids, wanted)
        if not isinstance(other, str):
            raise TypeError(f"Strings compare with a string, not {other!r}; for several use isin()")
        if other not in self.values:
            return np.zeros(len(self.ids), bool)
        return np.equal(self.ids, self.values.index(other))

    def __ne__(self, other: str | Strings) -> Mask:  # type: ignore[override]
        return ~self.__eq__(other)

    def map(self, function: Callable[[str], Any], dtype: DTypeLike = float) -> Array:
        """`function(string)` for each row, as an array."""
        return self._each(partial(map, function), dtype)

    def _each(self, results: Callable[[Iterable[str]], Iterable[Any]], dtype: DTypeLike) -> Array:
        if len(self.ids) >= len(self.values):
            return np.fromiter(results(self.values), dtype, len(self.values))[self.ids]
        return np.fromiter(results(self), dtype, len(self.ids))

    def convert(self, function: Callable[[str], str]) -> Strings:
        """`function(string)` for each row, as a new column."""
        return Strings.of(map(function, self.values))[self.ids]

    def isin(self, strings: Iterable[str]) -> Mask:
        """Which rows are one of these strings."""
        if isinstance(strings, str):
            raise TypeError(f"isin() takes several strings; for one, use == {strings!r}")
        return self.map(frozenset(strings).__contains__, bool)

    def matches(self, pattern: str | re.Pattern[str] | regex.Pattern[str]) -> Mask:
        """Which rows a regular expression matches from start to end."""
        match = (re.compile(pattern) if isinstance(pattern, str) else pattern).fullmatch
        return self.map(lambda value: match(value) is not None, bool)

    def lookup(self, table: Mapping[str, float]) -> Floats:
        """Each row's value in a word table, or NaN where the table lacks it."""
        return self._each(lambda strings: map(table.get, strings, repeat(np.nan)), float)

    def compact(self) -> Strings:
        """The same column, without the values that no row has."""
        used = np.bincount(self.ids, minlength=len(self.values)) > 0
        return Strings(offsets(used)[self.ids], list(compress(self.values, used.tolist())))

    def put(self, rows: Array, strings: Iterable[str]) -> Strings:
        """A copy with these strings in these rows."""
        merged = Strings.of([*self.values, *strings])
        ids = self.ids.copy()
        ids[rows] = merged.ids[len(self.values) :]
        return Strings(ids, merged.values)

    @property
    def lower(self) -> Strings:
        """The column in lower case."""
        if self._lower is None:
            self._lower = self.convert(str.lower)
        return self._lower
