"""Tables for LaTeX with the package booktabs, in which users' text stays text."""

import polars as pl

from lingprof import format_cell

_ESCAPES = {c: f"\\{c}" for c in "&%$#_{}"} | {"[": "{[}", "]": "{]}", "*": "{*}"}
_ESCAPES |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_ESCAPES |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}


def tabular(table: pl.DataFrame) -> str:
    escapes = str.maketrans(_ESCAPES)
    header, *rows = (
        " & ".join(format_cell(value).translate(escapes) for value in row) + r" \\"
        for row in [table.columns, *table.rows()]
    )
    columns = "".join("r" if dtype.is_numeric() else "l" for dtype in table.dtypes)
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule", *rows]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])
