"""CSV and TSV as people save them: any usual separator, empty rows, a title above the header."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from itertools import islice
from typing import Any

import attrs

from lingprof._clean import MAX_CHARACTERS
from lingprof._errors import LingprofError, TextError
from lingprof._io.cells import signature_path, unguard
from lingprof._io.grid import HEAD_ROWS, find_header
from lingprof._io.source import Source


@attrs.frozen
class Delimited:
    """A table in a text file, with the way that it is written worked out."""

    source: Source
    separator: str
    quoted: bool = True
    #: The line on which the header ends.
    header_line: int = 0
    names: tuple[str, ...] = ()

    def lines(self) -> Iterator[tuple[int, list[str]]]:
        """Every row as it stands, with the line on which it ends."""
        csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_CHARACTERS))
        quoting: Any = csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE
        with self.source.open(newline="") as file:
            reader = csv.reader(
                file,
                delimiter=self.separator,
                quoting=quoting,
                strict=True,
                skipinitialspace=self._padded(),
            )
            line = 0
            try:
                for row in reader:
                    line = reader.line_num
                    yield line, row
            except csv.Error as error:
                raise self._error(line + 1, f"{error}. Is a quotation mark unpaired?") from None

    def rows(self) -> Iterator[list[str]]:
        """The rows below the header, without the empty ones, each as wide as the header."""
        width = len(self.names)
        ours = signature_path(self.source.path).exists()
        for line, row in self.lines():
            if line <= self.header_line or not (any(map(str.strip, row)) or len(row) == 1 == width):
                continue
            # Spreadsheets drop empty cells from the end of a row, and sometimes add them.
            if any(map(str.strip, row[width:])) or len(row) < min(width, 2):
                raise self._error(
                    line,
                    f"{len(row)} cells under a header of {width}. A cell that holds "
                    f"{self.separator!r} or a line break needs quotation marks around it.",
                )
            row = row[:width] + [""] * (width - len(row))
            yield list(map(unguard, row)) if ours else row

    def _padded(self) -> bool:
        return any(name.startswith(" ") for name in self.names)

    def _error(self, line: int, message: str) -> LingprofError:
        return LingprofError(f"{self.source.name}, line {line}: {message}")


def open_delimited(source: Source, column: str) -> Delimited:
    """Find the separator and the header, with the help of one column's likely name."""
    separators = "\t,;|" if source.suffix == ".tsv" else ",;\t|"
    readings = [Delimited(source, separator) for separator in separators]
    readings.append(Delimited(source, "\t", quoted=False))
    table = max((_with_header(reading, column) for reading in readings), key=lambda r: r[0])[1]
    if not table.names:
        list(islice(table.lines(), HEAD_ROWS))
        raise LingprofError(f"{source.name} is empty.")
    if table.separator != "\t" or len(table.names) == 1:
        return table
    # Tab-separated files are often written without quoting, so that " is an ordinary character.
    return max(table, attrs.evolve(table, quoted=False), key=_count_rows)


def _count_rows(table: Delimited) -> int:
    try:
        if not table.quoted and any(
            line > table.header_line and any(row) and len(row) != len(table.names)
            for line, row in table.lines()
        ):
            return -1
        return sum(1 for _ in table.rows())
    except LingprofError:
        return -1


def _with_header(table: Delimited, column: str) -> tuple[tuple[bool, bool, float], Delimited]:
    """The table under this reading, and how well the reading fits."""
    head: list[tuple[int, list[str]]] = []
    try:
        for line, row in table.lines():
            if any(map(str.strip, row)) and not row[0].startswith("sep="):
                head.append((line, row))
            if len(head) == HEAD_ROWS:
                break
    except TextError:
        raise
    except LingprofError:
        pass  # Another reading may fit; if none does, reading the rows reports the fault.
    if not head:
        return (False, False, 0), table
    index, named = find_header(head, column)
    line, names = head[index]
    alike = sum(len(row) == len(names) for _, row in head[index:]) / len(head)
    fit = (named, len(names) > 1 and alike > 0.5, alike)
    return fit, attrs.evolve(table, header_line=line, names=tuple(names))
