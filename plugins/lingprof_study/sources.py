"""What an analysis is given: texts, or a table of features; and the settings for either."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

import lingprof
from lingprof import Feature, Ints, LingprofError, Signature

_READING = ("text_column", "id_column", "labels", "format", "encoding")


def names_in(given: str | Iterable[str] | None) -> list[str]:
    """Names that come in a list, with commas, or both."""
    items = [given] if isinstance(given, str) else given or ()
    return [name for item in items for name in map(str.strip, str(item).split(",")) if name]


def paths_in(source: Any) -> list[Path]:
    items = source if isinstance(source, list | tuple) else [source]
    return list(map(Path, items)) if all(isinstance(i, str | os.PathLike) for i in items) else []


def split_settings(settings: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those for `lingprof.read`, and the others."""
    reading = {name: value for name, value in settings.items() if name in _READING}
    reading |= {name: settings[name] for name in ("language", "backend") if name in settings}
    return reading, {name: value for name, value in settings.items() if name not in _READING}


def read_table(source: Any, column: str, reading: Mapping[str, Any]) -> pl.DataFrame:
    paths = paths_in(source)
    if len(paths) > 1:
        raise LingprofError(f"Give one table, not {len(paths)}.")
    how = {name: reading[name] for name in ("format", "encoding", "language") if name in reading}
    return lingprof.read_table(paths[0] if paths else source, column, **how)


def signature_of(source: Any) -> Signature | None:
    if paths := paths_in(source):
        with contextlib.suppress(LingprofError):
            return lingprof.read_signature(paths[0])
    signature: Signature | None = getattr(source, "attrs", {}).get("lingprof")
    return signature


class Texts(NamedTuple):
    """A corpus in memory, since an analysis goes over it more than once."""

    documents: list[Any]
    #: The id and other columns of each.
    rows: pl.DataFrame

    @classmethod
    def read(cls, source: Any, reading: Mapping[str, Any]) -> Texts:
        corpus = source
        if not isinstance(source, lingprof.Corpus):
            if not (paths_in(source) or hasattr(source, "shape") or hasattr(source, "collect")):
                raise LingprofError("Give a frame, a corpus from lingprof.read, or files' paths.")
            corpus = lingprof.read(*paths_in(source) or [source], **reading)
        blocks = list(corpus.blocks())
        if not blocks:
            raise LingprofError("The input holds no texts.")
        documents = [document for block in blocks for document in block.documents]
        return cls(documents, corpus.typed(pl.concat(block.rows for block in blocks)))

    def take(self, rows: Ints) -> Texts:
        return Texts([self.documents[row] for row in rows], self.rows[rows])

    def numbered(self) -> lingprof.Corpus:
        """To extract from, so that a row's id leads back to its document."""
        return lingprof.Corpus.numbered(self.documents, self.rows["id"].to_list())

    def workers(self) -> int:
        size = sum(len(document) for document in self.documents if isinstance(document, str))
        return lingprof.worker_count(size, len(self.documents))


def _holds_texts(column: pl.Series) -> bool:
    several = (
        column.dtype == pl.String and column.str.contains(r"\S \S+ \S").sum() > len(column) / 2
    )
    return several or column.name.casefold() == "text"


class FeatureTable(NamedTuple):
    table: pl.DataFrame
    features: dict[str, Feature]
    signature: Signature | None

    @classmethod
    def find(
        cls, source: Any, signature: Signature | None, settings: Mapping[str, Any]
    ) -> FeatureTable | None:
        """The source as a table from `extract`, if it is one."""
        if isinstance(source, lingprof.Corpus) or settings.get("text_column"):
            return None
        if any(not path.is_file() for path in paths_in(source)):
            return None
        try:
            table = read_table(source, "id", settings)
        except (LingprofError, TypeError):
            return None
        signature, names = signature or signature_of(source), table.columns
        if "problem" in names:
            names = names[names.index("problem") + 1 :]
        elif not signature and any(map(_holds_texts, table)):
            # A column of another tool's scores may well be named like a feature.
            return None
        if signature:
            known = lingprof.features_of(signature, settings.get("options"))
        else:
            known = {feature.key: feature for feature in lingprof.search_features()}
            selection = settings.get("features") or "all"
            if selection != "none":
                language = settings.get("language", "en")
                known |= lingprof.select_features(selection, language, settings.get("options"))
        features = {name: known[name] for name in names if name in known}
        return cls(table, features, signature) if features else None
