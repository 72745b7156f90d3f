"""A result as one HTML page, with its figures inside it and no script."""

from __future__ import annotations

import base64
from importlib import resources
from typing import TYPE_CHECKING

import jinja2

import lingprof
from lingprof_study import plots

if TYPE_CHECKING:
    from lingprof_study.result import Result

_MOST_ROWS = 30
_MOST_COLUMNS = 16
_MOST_CHARACTERS = 300


def _cell(value: object) -> str:
    text = lingprof.format_cell(value)
    return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + "…"


def page(result: Result) -> str:
    tables, named = [], set()
    for name, table in sorted(result.tables.items(), key=lambda item: len(item[1]) > _MOST_ROWS):
        # Features that were carried along would bury what the analysis added.
        end = (
            table.columns.index("problem") + 1 if table.width > 50 and "problem" in table else None
        )
        filled = [column.name for column in table.get_columns()[:end] if column.count()]
        if len(filled) > _MOST_COLUMNS:
            filled = filled[:2] + filled[2 - _MOST_COLUMNS :]
        top = table.select(filled).head(_MOST_ROWS)
        named |= set(top["feature"]) if "feature" in filled else set()
        cut = f"{len(top):,} of {len(table):,} rows and {top.width} of {table.width} columns"
        numeric = [dtype.is_numeric() for dtype in top.dtypes]
        rows = [list(zip(map(_cell, row), numeric, strict=True)) for row in top.rows()]
        header = list(zip(map(_cell, filled), numeric, strict=True))
        whole = len(top) == len(table) and len(filled) < _MOST_COLUMNS
        tables.append((name.replace("_", " ").capitalize(), header, rows, "" if whole else cut))
    if result.brief is not None and "feature" in result.brief.columns:
        named |= set(result.brief["feature"].head(_MOST_ROWS))
    # As an image, an SVG can neither run anything nor clash with another's ids.
    figures = [
        (caption, base64.b64encode(plots.svg(draw).encode()).decode())
        for caption, draw in result.figures.values()
    ]
    features = sorted((name, f) for name, f in result.features.items() if name in named)
    template = (resources.files("lingprof_study") / "report.html").read_text("utf-8")
    layout = jinja2.Environment(autoescape=True, trim_blocks=True).from_string(template)
    return layout.render(result=result, tables=tables, figures=figures, features=features)
