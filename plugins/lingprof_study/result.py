"""What every analysis returns, and the files that it can become."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs
import polars as pl

import lingprof
from lingprof import Feature, Methods, Signature
from lingprof_study import plots
from lingprof_study.latex import escaped, tabular

if TYPE_CHECKING:
    from lingprof_study.data import Data
    from lingprof_study.model import Model

#: For each figure's name, its caption and the function that draws it on a Matplotlib figure.
Figures: TypeAlias = dict[str, tuple[str, Callable[[Any], None]]]


@attrs.frozen(eq=False, repr=False)
class Result:
    title: str
    #: The finding, in a sentence.
    summary: str
    #: The main one comes first.
    tables: Mapping[str, pl.DataFrame]
    figures: Figures
    methods: Methods
    #: What was left out or filled in.
    notes: Sequence[str]
    features: Mapping[str, Feature] = attrs.field(factory=dict)
    #: The part of the tables that a terminal shows, if not the main one.
    brief: pl.DataFrame | None = None
    model: Model | None = None
    #: That of the main table, if it is still a table of features.
    signature: Signature | None = None

    @classmethod
    def of(
        cls,
        title: str,
        summary: str,
        data: Data,
        tables: Mapping[str, pl.DataFrame],
        figures: Figures,
        method: Sequence[str],
        **other: Any,
    ) -> Result:
        """`method` is the analysis's part of the methods paragraph, and then its sources."""
        methods = lingprof.methods(data.signature, data.features.values(), *method)
        return cls(title, summary, tables, figures, methods, data.notes, data.features, **other)

    @property
    def table(self) -> pl.DataFrame:
        return next(iter(self.tables.values()))

    def __repr__(self) -> str:
        return "\n".join([self.summary, *self.notes])

    def write(self, path: str | os.PathLike[str], table: str | None = None) -> None:
        """Write the main table, or the one named, as LaTeX (.tex) or in a format of `extract`."""
        frame = self.table if table is None else self.tables[table]
        if Path(path).suffix.lower() == ".tex":
            _write(path, tabular(frame))
        else:
            lingprof.write_table(frame, path, self.signature if frame is self.table else None)

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write one HTML page that needs no other file."""
        from lingprof_study.report import page

        _write(path, page(self))

    def files(self, folder: str | os.PathLike[str]) -> list[Path]:
        """What `save` would write."""
        names = [f"{name}{suffix}" for name in self.tables for suffix in (".csv", ".tex")]
        names += [f"{name}.svg" for name in self.figures]
        return [Path(folder, name) for name in [*names, "methods.tex", "references.bib"]]

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write every table as CSV and LaTeX, every figure as SVG, the methods and the BibTeX."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        *others, paragraph, bibtex = self.files(folder)
        for path in others:
            if path.suffix == ".svg":
                _write(path, plots.svg(self.figures[path.stem][1]))
            else:
                self.write(path, path.stem)
        _write(paragraph, escaped(self.methods.paragraph) + "\n")
        _write(bibtex, self.methods.bibtex)


def _write(path: str | os.PathLike[str], text: str) -> None:
    with lingprof.replacing(Path(path)) as draft:
        draft.write_text(text, "utf-8")
