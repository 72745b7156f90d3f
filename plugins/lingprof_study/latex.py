"""Tables for LaTeX with the package booktabs, in which users' text stays text."""

import polars as pl

from lingprof import format_cell, printable

_ESCAPES = {c: f"\\{c}" for c in "&%$#_{}"} | {"[": "{[}", "]": "{]}", "*": "{*}"}
_ESCAPES |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_ESCAPES |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
_TABLE = str.maketrans(_ESCAPES)


def escaped(text: str) -> str:
    return printable(text).translate(_TABLE)


def tabular(table: pl.DataFrame) -> str:
    header, *rows = (
        " & ".join(escaped(format_cell(value)) for value in row) + r" \\"
        for row in [table.columns, *table.rows()]
    )
    columns = "".join("r" if dtype.is_numeric() else "l" for dtype in table.dtypes)
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule", *rows]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])
