"""The table formats, each of which gives a corpus of texts or the whole table."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import polars as pl

from lingprof._corpus import Corpus
from lingprof._errors import LingprofError, describe
from lingprof._frames import from_polars
from lingprof._io.delimited import open_delimited
from lingprof._io.excel import open_sheet
from lingprof._io.grid import Grid, grid_corpus, grid_table
from lingprof._io.records import json_corpus, json_table
from lingprof._io.source import Source

_PARQUET_ROWS = 4096

GRIDS: Mapping[str, Callable[[Source, str], Grid]] = {
    ".csv": open_delimited,
    ".tsv": open_delimited,
    ".xlsx": open_sheet,
}
TABLES = (*GRIDS, ".json", ".jsonl", ".ndjson", ".parquet")


def table_corpus(source: Source, text: str | None, id: str | None) -> Corpus:
    if source.suffix in GRIDS:
        return grid_corpus(GRIDS[source.suffix](source, text or "text"), text, id)
    if source.suffix != ".parquet":
        return json_corpus(source, text, id)
    frame, total = _parquet(source)
    schema = frame.collect_schema()
    return from_polars(
        lambda: frame.collect_batches(chunk_size=_PARQUET_ROWS), schema, total, text, id
    )


def whole_table(source: Source, column: str) -> pl.DataFrame:
    if source.suffix in GRIDS:
        return grid_table(GRIDS[source.suffix](source, column))
    return _parquet(source)[0].collect() if source.suffix == ".parquet" else json_table(source)


def _parquet(source: Source) -> tuple[pl.LazyFrame, int]:
    try:
        frame = pl.scan_parquet(source.path, glob=False, hive_partitioning=False)
        return frame, frame.select(pl.len()).collect().item()
    except (pl.exceptions.PolarsError, OSError) as error:
        raise LingprofError(f"{source.name} is not a Parquet file: {describe(error)}") from None
