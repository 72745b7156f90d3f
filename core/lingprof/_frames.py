"""Pandas and Polars frames as corpora, and the way back to pandas."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import polars as pl

from lingprof._corpus import Block, Columns, Corpus, in_blocks
from lingprof._errors import LingprofError

_TEXTUAL = (pl.String, pl.Categorical, pl.Enum)


def from_polars(
    parts: Callable[[], Iterable[pl.DataFrame]],
    schema: pl.Schema,
    total: int,
    text: str | None,
    id: str | None,
) -> Corpus:
    """The corpus of one table, which `parts` gives piece by piece."""
    textual = [name for name, dtype in schema.items() if dtype in _TEXTUAL]
    columns = Columns.choose(schema.names(), textual, text, id)

    def blocks() -> Iterator[Block]:
        position = 0
        for part in parts():
            start = 0
            ids = pl.int_range(position, position + len(part), eager=True)
            ids = ids if columns.id is None else part[columns.id]
            rows = pl.DataFrame([ids.alias("id"), *(part[name] for name in columns.carried)])
            for documents in in_blocks(part[columns.text], lambda document: document):
                yield Block(documents, rows.slice(start, len(documents)))
                start += len(documents)
            position += len(part)

    kept = {"id": pl.Int64 if columns.id is None else schema[columns.id]}
    return Corpus(blocks, kept | {name: schema[name] for name in columns.carried}, total)


def is_pandas(texts: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(texts, pandas.DataFrame | pandas.Series)


def is_frame(texts: object) -> bool:
    return is_pandas(texts) or isinstance(texts, pl.DataFrame | pl.LazyFrame | pl.Series)


def _labels(frame: Any) -> dict[str, Any]:
    """A pandas frame's column labels by their names, which must differ."""
    labels = {str(label): label for label in frame.columns}
    if len(labels) < frame.shape[1]:
        raise LingprofError("The frame has several columns of one name. Rename them.")
    return labels


def to_polars(frame: Any) -> pl.DataFrame:
    """Any frame or series, without a pandas index. `pl.from_pandas` would need PyArrow."""
    if isinstance(frame, pl.LazyFrame):
        return frame.collect()
    frame = frame.to_frame("text") if len(frame.shape) == 1 else frame
    if isinstance(frame, pl.DataFrame):
        return frame
    _labels(frame)
    return pl.DataFrame(
        pl.Series(
            str(name), column.astype(object).where(column.notna(), None).tolist(), strict=False
        )
        for name, column in frame.items()
    )


class PandasSource:
    """Keeps a pandas frame's index and columns on its own side, with their types untouched."""

    def __init__(self, frame: Any, text: str | None, id: str | None) -> None:
        self._frame = frame = frame.to_frame("text") if frame.ndim == 1 else frame
        self._labels = _labels(frame)
        textual = [name for name, label in self._labels.items() if frame[label].dtype.kind in "OUT"]
        self._columns = Columns.choose(list(self._labels), textual, text, id)
        self.carried = self._columns.carried

    def corpus(self) -> Corpus:
        texts = self._frame[self._labels[self._columns.text]]
        ids = [] if self._columns.id is None else self._frame[self._labels[self._columns.id]]
        return Corpus.numbered(texts, list(ids))

    def restore(self, table: pl.DataFrame) -> Any:
        """A table whose ids are positions, as a pandas frame with the input's index."""
        import pandas

        rows = self._frame.iloc[table["id"].to_numpy()]
        own = pandas.DataFrame({column.name: column.to_numpy() for column in table})
        if self._columns.id is not None:
            own["id"] = rows[self._labels[self._columns.id]].array
        carried = rows[[self._labels[name] for name in self.carried]].reset_index(drop=True)
        split = table.columns.index("problem")
        parts = [own.iloc[:, :split], carried, own.iloc[:, split:]]
        return pandas.concat(parts, axis=1).set_axis(rows.index)
