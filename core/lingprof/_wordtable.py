"""A user's word table or word list, read as people save it."""

from __future__ import annotations

import functools
from itertools import compress
from pathlib import Path

import attrs

from lingprof._clean import normalize
from lingprof._errors import LingprofError
from lingprof._io.delimited import open_delimited
from lingprof._io.grid import data_rows
from lingprof._io.source import Source, format_of
from lingprof._io.tables import GRIDS
from lingprof._numbers import MISSING, NUMBER, is_numeric, read_numbers

_WORD_COLUMNS = ("word", "words", "headword", "lemma", "form", "term", "mot", "parola", "wort")


@attrs.frozen(eq=False)
class WordTable:
    """Its entries in order, and its other columns: numbers with NaN, or labels with ""."""

    words: list[str]
    numbers: dict[str, list[float]]
    labels: dict[str, list[str]]


def read_word_table(path: Path) -> WordTable:
    """The words are in the column with a name such as `word`, or else the first textual one."""
    status = path.stat()
    return _read(path, status.st_mtime_ns, status.st_size)


@functools.lru_cache(maxsize=16)
def _read(path: Path, *_: int) -> WordTable:
    source = Source(path, path.name, format_of(path), "cp1252")
    table = GRIDS.get(source.suffix, open_delimited)(source, "word")
    header, rows = [name.strip() for name in table.names], list(data_rows(table))
    named = [i for i, name in enumerate(header) if name.lower() in _WORD_COLUMNS]
    headless = len(header) == 1 or all(map(NUMBER.fullmatch, header[1:]))
    if headless and not (named and (len(header) > 1 or source.suffix != ".txt")):
        rows.insert(0, header)
        header, named = ["word", *(f"column_{i + 2}" for i in range(len(header) - 1))], [0]
    if len(set(filter(None, header))) < len(list(filter(None, header))):
        raise LingprofError(f"{path.name} has several columns of one name.")
    columns = [[normalize(row[i]).strip() for row in rows] for i in range(len(header))]
    textual = [i for i, cells in enumerate(columns) if any(cells) and not is_numeric(cells)]
    if not (named or textual) or not any(columns[(named or textual)[0]]):
        raise LingprofError(f"{path.name} has no column of words.")
    at = (named or textual)[0]
    columns = [list(compress(cells, columns[at])) for cells in columns]
    result = WordTable(columns[at], {}, {})
    for i, (name, cells) in enumerate(zip(header, columns, strict=True)):
        if i != at and name and i in textual:
            result.labels[name] = ["" if cell.lower() in MISSING else cell for cell in cells]
        elif i != at and name and any(cells):
            result.numbers[name] = read_numbers(cells, f"{path.name}, column {name}")
    return result
