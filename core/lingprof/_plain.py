"""One unit as ordinary Python objects, for authors who do not think in arrays."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from lingprof._batch import Batch
from lingprof._rows import Rows, Words
from lingprof._strings import Strings
from lingprof._units import Units


class Item(str):
    """A token or word: a string that also has its row's columns, such as `lemma` and `pos`."""

    _rows: Rows
    _row: int

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        column = getattr(self._rows, name)
        if isinstance(column, Strings):
            return column.values[column.ids[self._row]]
        return column[self._row].item()


class Unit:
    """One document, paragraph or sentence."""

    def __init__(self, batch: Batch, words: Words, units: Units, row: int) -> None:
        self._batch = batch
        self._words = words
        self._first = int(units.token[row])
        self._stop = self._first + int(units.size[row])
        self.text = batch.text[units.start[row] : units.end[row]]

    @cached_property
    def tokens(self) -> list[Item]:
        return self._items(self._batch.tokens, self._batch.tokens.form)

    @cached_property
    def words(self) -> list[Item]:
        return self._items(self._words, self._words.form)

    @cached_property
    def sentences(self) -> list[Unit]:
        units = self._batch.sentences
        return [Unit(self._batch, self._words, units, row) for row in self._inside(units)]

    def _inside(self, rows: Rows) -> range:
        return range(*rows.token.searchsorted([self._first, self._stop]).tolist())

    def _items(self, rows: Rows, form: Strings) -> list[Item]:
        inside = self._inside(rows)
        items = list(map(Item, form[inside.start : inside.stop]))
        for row, item in zip(inside, items, strict=True):
            item._rows, item._row = rows, row
        return items


def each_unit(batch: Batch, words: Words, units: Units) -> Iterator[Unit]:
    return (Unit(batch, words, units, row) for row in range(len(units)))
