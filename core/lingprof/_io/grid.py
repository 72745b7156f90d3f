"""Rows of text cells under a header, from CSV or a spreadsheet, as a corpus or a typed table."""

from __future__ import annotations

import contextlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Protocol

import numpy as np
import polars as pl

from lingprof._corpus import Columns, Corpus, from_records, in_blocks
from lingprof._errors import LingprofError, listed
from lingprof._io.source import Source
from lingprof._numbers import read_numbers

#: How many rows with content are looked at to find the header.
HEAD_ROWS = 30

_WHOLE = r"^(0|-?[1-9][0-9]{0,14})$"
# A number that would not read back, as 007 or 1.50, is text.
_DECIMAL = r"^-?((0|[1-9][0-9]*)\.([0-9]*[1-9]|0|[0-9]+[eE][+-]?[0-9]+)|[1-9][eE][+-][0-9]+)$"
_TOTAL = re.compile(r"(grand )?(total[es]?|sum(me|a)?|somm[ae]|gesamt):?", re.IGNORECASE)
_KINDS = (None, pl.Int64, pl.Float64, pl.String)


class Grid(Protocol):
    @property
    def source(self) -> Source: ...
    @property
    def names(self) -> tuple[str, ...]: ...
    def rows(self) -> Iterator[list[str]]:
        """The rows below the header, without the empty ones, each as wide as the header."""


def find_header(head: Sequence[tuple[int, list[str]]], column: str) -> tuple[int, bool]:
    """Which of some (line, row) pairs is the header, and whether it names this column."""
    filled = [sum(bool(cell.strip()) for cell in row) for _, row in head]
    usual = Counter(filled).most_common(1)[0][0]
    # A title fills fewer cells than the rows do. A header may leave the index's cell empty.
    index = next(
        i
        for i, (_, row) in enumerate(head)
        if filled[i] + (not row[0].strip()) >= min(max(filled), max(usual, 2))
    )
    for i, (line, row) in enumerate(head):
        named = column.casefold() in (cell.strip().casefold() for cell in row)
        set_apart = i > 0 and line > head[i - 1][0] + 1 and not any("\n" in cell for cell in row)
        if named and (i <= index or set_apart or max(filled[:i]) < max(filled[i], 2)):
            return i, True
    return index, False


def data_rows(grid: Grid) -> Iterator[list[str]]:
    """The grid's rows, without a last one that only adds up the others."""
    last: list[str] = []
    count = 0
    for count, row in enumerate(grid.rows()):
        if count:
            yield last
        last = row
    filled = [i for i, cell in enumerate(last) if cell.strip()]
    sums = [i for i in filled if not _TOTAL.fullmatch(last[i].strip())]
    if count > 1 and 0 < len(sums) == len(filled) - 1:
        with contextlib.suppress(LingprofError):
            columns = zip(*([row[i].strip() for i in sums] for row in grid.rows()), strict=True)
            values = np.array([read_numbers(column, "") for column in columns])
            if np.allclose(np.nansum(values[:, :-1], axis=1), values[:, -1], rtol=1e-3):
                return
    if last:
        yield last


def _survey(grid: Grid, rows: Iterable[list[str]]) -> tuple[dict[str, tuple[int, Any]], int]:
    """The place and type of each column that has a name or content, and the number of rows."""
    kinds, total = np.zeros(len(grid.names), int), 0
    for block in in_blocks(rows, "".join):
        total += len(block)
        if undecided := np.flatnonzero(kinds < 3).tolist():
            cells = pl.Series([row[i] for row in block for i in undecided], dtype=pl.String)
            tests = cells == "", cells.str.contains(_WHOLE), cells.str.contains(_DECIMAL)
            found = np.select([test.to_numpy() for test in tests], [0, 1, 2], 3)
            kinds[undecided] = np.maximum(kinds[undecided], found.reshape(len(block), -1).max(0))
    names = [name.strip() or f"column_{i + 1}" for i, name in enumerate(grid.names)]
    if repeated := [name for name, n in Counter(names).items() if n > 1]:
        raise LingprofError(f"{grid.source.name} has several columns named {listed(repeated)}.")
    kept = [i for i, name in enumerate(grid.names) if name.strip() or kinds[i]]
    return {names[i]: (i, _KINDS[kinds[i]]) for i in kept}, total


def grid_table(grid: Grid) -> pl.DataFrame:
    rows = list(data_rows(grid))
    found, _ = _survey(grid, rows)
    cells = list(zip(*rows, strict=True)) or [()] * len(grid.names)
    return pl.DataFrame(
        pl.Series(name, cells[i], pl.String).replace("", None).cast(kind or pl.String)
        for name, (i, kind) in found.items()
    )


def grid_corpus(grid: Grid, text: str | None, id: str | None) -> Corpus:
    # This first pass finds any fault before the long work starts.
    found, total = _survey(grid, data_rows(grid))
    textual = [name for name, (_, kind) in found.items() if kind is pl.String]
    columns = Columns.choose(list(found), textual, text, id)
    kept = {name: found[name] for name in columns.carried}
    if columns.id is not None:
        kept = {"id": found[columns.id]} | kept

    def records() -> Iterator[tuple[str, list[Any]]]:
        text_at, places = found[columns.text][0], [i for i, _ in kept.values()]
        for position, row in enumerate(islice(grid.rows(), total)):
            cells = [row[i] or None for i in places]
            yield row[text_at], cells if columns.id is not None else [position, *cells]

    numbers = {name: kind for name, (_, kind) in kept.items() if kind in (pl.Int64, pl.Float64)}
    schema = {"id": pl.Int64} | dict.fromkeys(kept, pl.String)
    return from_records(records, schema, total=total, numbers=numbers)
