"""Writes a table to a file that appears whole or not at all, with its signature."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import IO

import polars as pl

from lingprof._corpus import Corpus
from lingprof._errors import LingprofError, describe, unknown
from lingprof._files import replacing
from lingprof._io.cells import guard, signature_path
from lingprof._signature import Signature

_FORMATS = (".csv", ".tsv", ".jsonl", ".ndjson", ".parquet")
_METADATA_KEY = "lingprof"
_ROW_GROUP = 4096


def check_output(path: Path, corpus: Corpus, formats: Sequence[str] = _FORMATS) -> None:
    """Refuse, before any work is done, a path that could not or must not be written."""
    if path.suffix.lower() not in formats:
        raise unknown("output format", path.suffix, formats)
    if not path.parent.is_dir():
        raise LingprofError(f"The folder {path.parent} does not exist.")
    if path.is_dir():
        raise LingprofError(f"{path} is a folder. Name a file to write.")
    if path.exists() and any(path.samefile(source) for source in corpus.paths):
        raise LingprofError(f"{path} is an input. Write the output to another file.")


class Output:
    """Collects a run's tables on disk beside the output, and joins them at the end."""

    def __init__(self, path: Path, corpus: Corpus) -> None:
        check_output(path, corpus)
        self._path = path
        self._corpus = corpus
        self._folder = path.with_name(f".{path.name}.{os.getpid()}.parts")
        self._parts: list[Path] = []

    def __enter__(self) -> None:
        self._folder.mkdir()

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self._folder)

    def add(self, table: pl.DataFrame) -> None:
        self._parts.append(self._folder / f"{len(self._parts)}.arrow")
        table.write_ipc(self._parts[-1], compression="lz4")

    def finish(self, signature: Signature) -> None:
        tables = (pl.read_ipc(part.read_bytes()) for part in self._parts)
        suffix = self._path.suffix.lower()
        with replacing(self._path) as draft:
            if suffix == ".parquet":
                frame = pl.scan_ipc(self._parts, glob=False)
                frame.cast(dict(self._corpus.numbers), strict=False).sink_parquet(  # type: ignore[arg-type]
                    draft,
                    metadata={_METADATA_KEY: json.dumps(signature)},
                    row_group_size=_ROW_GROUP,
                )
                return
            with draft.open("wb") as file:
                for number, table in enumerate(tables):
                    if suffix in (".csv", ".tsv"):
                        write_csv(table, file, number == 0, "\t" if suffix == ".tsv" else ",")
                    else:
                        _write_jsonl(self._corpus.typed(table), file, self._corpus.nested)
            with replacing(signature_path(self._path)) as beside:
                beside.write_text(json.dumps(signature, indent=2) + "\n", "utf-8")


def write_csv(table: pl.DataFrame, file: IO[bytes], header: bool, separator: str = ",") -> None:
    columns = []
    for column in table:
        if column.dtype.is_nested() or column.dtype in (pl.Binary, pl.Duration):
            cells = [x if x is None else json.dumps(x, default=str) for x in column.to_list()]
            column = pl.Series(column.name, cells, pl.String)
        textual = column.dtype in (pl.String, pl.Categorical, pl.Enum)
        columns.append(guard(column.cast(pl.String)) if textual else column)
    flat = pl.DataFrame(columns)
    if header:
        flat.columns = guard(pl.Series(flat.columns)).to_list()
    file.write(flat.write_csv(include_header=header, separator=separator).encode())


def _write_jsonl(table: pl.DataFrame, file: IO[bytes], nested: Sequence[str]) -> None:
    if not nested and pl.Binary not in table.dtypes:
        file.write(table.write_ndjson().encode())
        return
    for row in table.iter_rows(named=True):
        row |= {name: json.loads(row[name]) for name in nested if row[name] is not None}
        line = json.dumps(row, ensure_ascii=False, default=str)
        file.write(line.encode(errors="backslashreplace") + b"\n")


def read_signature(path: str | os.PathLike[str]) -> Signature:
    """The signature that lingprof wrote with a table."""
    path = Path(path)
    try:
        if path.suffix.lower() == ".parquet":
            text = pl.read_parquet_metadata(path)[_METADATA_KEY]
        else:
            text = signature_path(path).read_text("utf-8")
        signature: Signature = json.loads(text)
    except (OSError, KeyError, ValueError, pl.exceptions.PolarsError) as error:
        raise LingprofError(f"{path} has no lingprof signature ({describe(error)}).") from None
    return signature
