"""A user's word table or word list, read as people save it."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

import attrs

from lingprof._clean import normalize
from lingprof._errors import LingprofError
from lingprof._io.delimited import open_delimited
from lingprof._io.source import Source

_WORD_COLUMNS = ("word", "words", "headword", "lemma", "form", "term", "mot", "parola", "wort")
_MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "-", "?")
_NUMBER = re.compile(r"[+\-−]?(\d[\d.,\s]*|[.,]\d+)([eE][+-]?\d+)?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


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
    source = Source(path, path.name, path.suffix.lower(), "cp1252")
    table = open_delimited(source, "word")
    header, rows = [name.strip() for name in table.names], list(table.rows())
    named = [i for i, name in enumerate(header) if name.lower() in _WORD_COLUMNS]
    headless = len(header) == 1 or all(map(_NUMBER.fullmatch, header[1:]))
    if headless and not (named and (len(header) > 1 or source.suffix != ".txt")):
        rows.insert(0, header)
        header, named = ["word", *(f"column_{i + 2}" for i in range(len(header) - 1))], [0]
    if len(set(filter(None, header))) < len(list(filter(None, header))):
        raise LingprofError(f"{path.name} has several columns of one name.")
    columns = [[normalize(row[i]).strip() for row in rows] for i in range(len(header))]
    textual = [i for i, cells in enumerate(columns) if any(cells) and not _is_numeric(cells)]
    if not (named or textual) or not rows:
        raise LingprofError(f"{path.name} has no column of words.")
    at = (named or textual)[0]
    columns = [list(compress(cells, columns[at])) for cells in columns]
    result = WordTable(columns[at], {}, {})
    for i, (name, cells) in enumerate(zip(header, columns, strict=True)):
        if i != at and name and i in textual:
            result.labels[name] = ["" if cell.lower() in _MISSING else cell for cell in cells]
        elif i != at and name and any(cells):
            result.numbers[name] = _numbers(cells, f"{path.name}, column {name}")
    return result


def _is_numeric(cells: Sequence[str]) -> bool:
    present = [cell for cell in cells if cell.lower() not in _MISSING]
    return sum(_NUMBER.fullmatch(cell) is not None for cell in present) > len(present) / 2


def _numbers(cells: Sequence[str], where: str) -> list[float]:
    with_comma = [cell for cell in cells if "," in cell]
    grouped = all(map(_GROUPED.fullmatch, with_comma))
    if with_comma and grouped and not any("." in cell or cell.count(",") > 1 for cell in cells):
        raise LingprofError(
            f"{where}: the comma in {with_comma[0]} could mark thousands or decimals. "
            f"Save the numbers with a decimal point and without grouping."
        )
    values = []
    for cell in cells:
        spelt = "".join(cell.split()).replace("−", "-")
        # Points before a decimal comma group the thousands.
        spelt = spelt.replace(".", "") if "," in spelt.rpartition(".")[2] and not grouped else spelt
        spelt = spelt.replace(",", "" if grouped else ".")
        try:
            values.append(math.nan if cell.lower() in _MISSING else float(spelt))
        except ValueError:
            raise LingprofError(f"{where}: {cell!r} is not a number, unlike the others.") from None
    return values
