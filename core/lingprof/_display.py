"""Tables for a person to read."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from lingprof._console import printable, say

if TYPE_CHECKING:
    import polars as pl

_MOST_ROWS = 40
_CELL_WIDTH = 40


def show(
    header: Sequence[str], rows: Iterable[Sequence[object]], numeric: Sequence[bool] = ()
) -> None:
    """Print aligned columns, the `numeric` ones to the right. A pipe's are not wrapped."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for i, name in enumerate(header):
        justify = "right" if any(numeric[i : i + 1]) else "left"
        table.add_column(Text(format_cell(name)), justify=justify, no_wrap=i == 0, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        table.add_row(*(Text(format_cell(value)) for value in row))
    console = Console()
    if not console.is_terminal:
        console.width = 10_000
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def format_cell(value: object) -> str:
    """A value for a person to read. A tiny number, such as a p-value, keeps its size."""
    if isinstance(value, float):
        return f"{value:.1e}" if 0 < abs(value) < 0.001 else f"{value:.3f}"
    return "-" if value is None else printable(str(value))


def show_features(table: pl.DataFrame) -> None:
    """Print a feature table in the terminal, on its side if it is too wide."""
    features = table.width - table.columns.index("problem") - 1
    if table["problem"].count() == 0:
        table = table.drop("problem")
    grid = [table.columns, *table.head(_MOST_ROWS).rows()]
    cells = [[short(format_cell(value)) for value in row] for row in grid]
    room = shutil.get_terminal_size().columns
    if _width(cells) <= room:
        show(cells[0], cells[1:], [False] * (table.width - features) + [True] * features)
    else:
        while len(cells) > 2 and _width(list(zip(*cells, strict=True))) > room:
            cells.pop()
        header, *rows = zip(*cells, strict=True)
        show(header, rows, [False] + [True] * len(header))
    if len(cells) - 1 < len(table):
        say(f"Showing {len(cells) - 1} of {len(table):,} rows. Save them all with -o FILE.")


def show_table(table: pl.DataFrame, most: int = _MOST_ROWS) -> None:
    """Print the top of any table in a terminal, and all of it to a pipe as CSV."""
    if not sys.stdout.isatty():
        from lingprof._io.write import write_csv

        write_csv(table, sys.stdout.buffer, header=True)
        return
    show(table.columns, table.head(most).rows(), [dtype.is_numeric() for dtype in table.dtypes])
    if len(table) > most:
        say(f"Showing {most} of {len(table):,} rows.")


def short(text: str) -> str:
    return text if len(text) <= _CELL_WIDTH else text[: _CELL_WIDTH - 1] + "…"


def _width(cells: Sequence[Sequence[str]]) -> int:
    return sum(max(map(len, column)) + 3 for column in zip(*cells, strict=True))
