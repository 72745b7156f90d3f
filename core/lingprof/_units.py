"""Documents, paragraphs and sentences, and the reductions that give each a number."""

from __future__ import annotations

from functools import cached_property
from typing import Literal, TypeAlias
from weakref import WeakKeyDictionary

import numpy as np

from lingprof._arrays import Array, Floats, Ints, Mask, changes, frozen, offsets, owners, ranges
from lingprof._rows import Rows, Tokens
from lingprof._strings import Strings

Level: TypeAlias = Literal["document", "paragraph", "sentence"]


class Units(Rows):
    """Spans of tokens. A paragraph or sentence holds at least one word; a document may be empty.

    A reduction takes rows (tokens, words or smaller units), one value for each and optionally a
    mask, and returns one number for each unit. NaN among the values counts as absent.
    """

    def __init__(
        self, level: Level, first: Ints, stop: Ints, document: Ints, tokens: Tokens, text: str
    ) -> None:
        start = np.append(tokens.start, len(text))[first]
        end = np.where(stop > first, np.append(tokens.end, 0)[stop - 1], start)
        super().__init__(first, document, start, end)
        self.level = level
        #: The number of tokens in each unit.
        self.size = frozen(stop - first)
        self._token_count = len(tokens)
        self._text = text
        self._totals: WeakKeyDictionary[Rows, Ints] = WeakKeyDictionary()

    @cached_property
    def text(self) -> Strings:
        """Each unit's cleaned text."""
        spans = zip(self.start.tolist(), self.end.tolist(), strict=True)
        return Strings.of(self._text[start:end] for start, end in spans)

    @cached_property
    def _of_token(self) -> Ints:
        # One extra entry, for the rows whose token is -1.
        result = np.full(self._token_count + 1, len(self))
        result[ranges(self.token, self.size)] = owners(self.size)
        return result

    def of(self, rows: Rows) -> Ints:
        """The unit in which each row starts, or `len(self)` for a row outside them all."""
        return rows.document if self.level == "document" else self._of_token[rows.token]

    def bounds(self, rows: Rows) -> tuple[Ints, Ints]:
        """Where each unit's rows start and stop, for slicing and for compiled loops."""
        if self.level == "document":
            edges = rows.document.searchsorted(np.arange(len(self) + 1))
            return edges[:-1], edges[1:]
        token = np.maximum.accumulate(rows.token)
        return token.searchsorted(self.token), token.searchsorted(self.token + self.size)

    def count(self, rows: Rows, mask: Mask | None = None) -> Ints:
        if mask is not None:
            return self._add(self.of(rows)[mask])
        if rows not in self._totals:
            self._totals[rows] = frozen(self._add(self.of(rows)))
        return self._totals[rows]

    def sum(self, rows: Rows, values: Array, mask: Mask | None = None) -> Floats:
        return self._add(*self._present(rows, values, mask)).astype(float, copy=False)

    def mean(self, rows: Rows, values: Array, mask: Mask | None = None) -> Floats:
        unit, values = self._present(rows, values, mask)
        return np.divide(self._add(unit, values), self._add(unit))

    def max(self, rows: Rows, values: Array, mask: Mask | None = None) -> Floats:
        unit, values = self._present(rows, values, mask)
        result = np.full(len(self) + 1, -np.inf)
        np.maximum.at(result, unit, values.astype(float, copy=False))
        return np.where(np.isinf(result), np.nan, result)[:-1]

    def sd(self, rows: Rows, values: Array, mask: Mask | None = None) -> Floats:
        """The standard deviation, with n - 1 below the line."""
        unit, values = self._present(rows, values, mask)
        count = self._add(unit)
        mean = np.append(self._add(unit, values) / count, 0)
        result: Floats = np.sqrt(
            self._add(unit, (values - mean[unit]) ** 2) / (count - 1).clip(min=0)
        )
        return result

    def percentile(self, rows: Rows, values: Array, percent: float) -> Floats:
        """Interpolated linearly, as `numpy.percentile` does by default."""
        unit, values = self._present(rows, values, None)
        order = values.argsort()
        # NumPy sorts small integers by radix, which is several times faster.
        order = order[unit[order].astype(np.min_scalar_type(len(self))).argsort(kind="stable")]
        ordered = np.append(values[order], np.nan)
        count = self._add(unit)
        place = (count - 1).clip(min=0) * percent / 100
        start = np.where(count > 0, offsets(count)[:-1], len(order))
        low, high = (ordered[start + edge(place).astype(np.intp)] for edge in (np.floor, np.ceil))
        result: Floats = low + (high - low) * (place % 1)
        return result

    def distinct(self, rows: Rows, strings: Strings, mask: Mask | None = None) -> Ints:
        """The number of different strings."""
        unit, ids = self._present(rows, strings.ids, mask)
        pairs = unit * len(strings.values) + ids
        pairs.sort()
        return self._add(pairs[changes(pairs)] // len(strings.values))

    def _present(self, rows: Rows, values: Array, mask: Mask | None) -> tuple[Ints, Array]:
        if values.dtype.kind == "f":
            mask = ~np.isnan(values) if mask is None else mask & ~np.isnan(values)
        unit = self.of(rows)
        return (unit, values) if mask is None else (unit[mask], values[mask])

    def _add(self, unit: Ints, weights: Array | None = None) -> Array:
        count = len(self.token)
        return np.bincount(unit, weights, count)[:count]
