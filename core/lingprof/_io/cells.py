"""Keeps text from becoming a formula when a spreadsheet opens our CSV, and undoes that."""

import re
from pathlib import Path

import polars as pl

_FORMULA = r"'*[=+\-@\t\r]"
_NUMBER = r"^[+-]?(\d+[.,]?\d*|\.\d+)([eE][+-]?\d+)?$"
_GUARDED = re.compile(f"'{_FORMULA}")


def signature_path(path: Path) -> Path:
    """Where the signature of a CSV, TSV or JSON Lines table lies."""
    return path.with_name(f"{path.name}.signature.json")


def guard(column: pl.Series) -> pl.Series:
    risky = column.str.contains(f"^{_FORMULA}") & ~column.str.contains(_NUMBER)
    return ("'" + column).zip_with(risky.fill_null(False), column).alias(column.name)


def unguard(cell: str) -> str:
    return cell[1:] if _GUARDED.match(cell) else cell
