"""Excel workbooks: reading a sheet as text cells, and writing a table in which text stays text."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import attrs
import polars as pl

from lingprof._console import say
from lingprof._errors import LingprofError, describe, listed
from lingprof._io.grid import HEAD_ROWS, find_header
from lingprof._io.source import Source

MOST_ROWS = 1_048_575
_MOST_COLUMNS = 16_384
_MOST_CHARACTERS = 32_767
_MOST_CELLS = 100_000_000
_SIGNATURE = "lingprof signature"
_FILLED = re.compile(rb' r="([A-Z]{1,3})(\d{1,7})"[^<>/]*>')


@attrs.frozen(eq=False)
class Sheet:
    source: Source
    names: tuple[str, ...]
    body: pl.DataFrame

    def rows(self) -> Iterator[list[str]]:
        return (list(row) for row in self.body.iter_rows() if any(map(str.strip, row)))


def _workbook(source: Source) -> Any:
    import fastexcel

    with source.archive() as archive:
        for name in archive.namelist():
            # The reader makes room for the whole rectangle up to a sheet's last filled cell.
            if "worksheets/" in name and _area(archive.read(name)) > _MOST_CELLS:
                raise LingprofError(
                    f"{source.name} spans more than the limit of {_MOST_CELLS:,} cells. "
                    f"Delete any stray cell far from the table, or save it as CSV."
                )
    return fastexcel.read_excel(source.path.read_bytes())


def _area(sheet: bytes) -> int:
    letters, last = set(), b"0"
    for match in _FILLED.finditer(sheet):
        letters.add(match[1])
        last = match[2]
    widths = (sum((c - 64) * 26**i for i, c in enumerate(own[::-1])) for own in letters)
    return max(widths, default=0) * int(last)


def _cells(book: Any, name: str) -> pl.DataFrame:
    """The sheet as text. The reader would round numbers as it spells them, so we spell those."""
    text, numbers = (
        pl.DataFrame(book.load_sheet(name, header_row=None, dtypes=kind))
        for kind in ("string", "float")
    )
    columns = []
    for spelt, exact in zip(text, numbers, strict=True):
        rounded = (spelt.cast(pl.Float64, strict=False) != exact).fill_null(False)
        cells = exact.cast(pl.String).zip_with(rounded, spelt).fill_null("")
        columns.append(cells.str.replace(r"^(\d{4}-\d\d-\d\d) 00:00:00$", "$1"))
    return pl.DataFrame(columns)


def open_sheet(source: Source, column: str) -> Sheet:
    """The first visible sheet that has this column or, failing that, the first with content."""
    import fastexcel

    found = {}
    try:
        book = _workbook(source)
        for name in book.sheet_names:
            if name != _SIGNATURE and book.load_sheet(name, n_rows=0).visible == "visible":
                cells = _cells(book, name)
                filled = (
                    (i, list(r)) for i, r in enumerate(cells.iter_rows()) if "".join(r).strip()
                )
                if head := list(islice(filled, HEAD_ROWS)):
                    index, named = find_header(head, column)
                    line, names = head[index]
                    found[name] = named, Sheet(source, tuple(names), cells[line + 1 :])
    except (fastexcel.FastExcelError, pl.exceptions.PanicException) as error:
        raise LingprofError(f"{source.name} cannot be read: {describe(error)}") from None
    if not found:
        raise LingprofError(f"{source.name} is empty.")
    chosen = max(found, key=lambda name: found[name][0])
    if others := [name for name in found if name != chosen]:
        say(f"Read the sheet {chosen} of {source.name}, and not {listed(others)}.")
    return found[chosen][1]


def excel_signature(source: Source) -> str:
    book = _workbook(source)
    if _SIGNATURE not in book.sheet_names:
        raise KeyError(_SIGNATURE)
    return "".join(_cells(book, _SIGNATURE).to_series())


def write_excel(tables: Iterable[pl.DataFrame], draft: Path, signature: str | None) -> None:
    import xlsxwriter

    book = xlsxwriter.Workbook(
        draft, {"constant_memory": True, "tmpdir": draft.parent, "use_zip64": True}
    )
    sheet, row = book.add_worksheet("table"), 0
    sheet.freeze_panes(1, 1)
    try:
        for table in tables:
            if row + len(table) > MOST_ROWS + 1 or table.width > _MOST_COLUMNS:
                raise too_large()
            for values in [table.columns] * (not row) + table.rows():
                for column, value in enumerate(values):
                    _put(sheet, row, column, value)
                row += 1
        if signature:
            own, text = book.add_worksheet(_SIGNATURE), json.dumps(json.loads(signature))
            for number, start in enumerate(range(0, len(text), 30_000)):
                own.write_string(number, 0, text[start : start + 30_000])
    finally:
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None


def too_large() -> LingprofError:
    return LingprofError(
        f"Excel holds at most {MOST_ROWS:,} rows, {_MOST_COLUMNS:,} columns and "
        f"{_MOST_CHARACTERS:,} characters in a cell. Write .csv or .parquet instead."
    )


def _put(sheet: Any, row: int, column: int, value: Any) -> None:
    if value is None or value != value:
        return
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    # Excel keeps 15 digits, so a longer id must be text.
    elif isinstance(value, int | float) and abs(value) < (
        1e15 if isinstance(value, int) else 1e308
    ):
        sheet.write_number(row, column, value)
    else:
        text = json.dumps(value, default=str) if isinstance(value, list | dict) else str(value)
        if len(text) > _MOST_CHARACTERS:
            raise too_large()
        if text.startswith("<r>") and text.endswith("</r>"):
            # The writer would take this for its own markup, and not escape it.
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, column, text)
