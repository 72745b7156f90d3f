"""Writes a table to a file that appears whole or not at all, with its signature."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

import filelock
import polars as pl
from polars.io.plugins import register_io_source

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
    """Keeps each finished block's table beside the output, and joins them at the end.

    A part is named by a hash of all that went into it. After a crash, the same run therefore finds
    its parts again, and any other run finds none.
    """

    def __init__(self, path: Path, corpus: Corpus) -> None:
        check_output(path, corpus)
        self._path = path
        self._corpus = corpus
        self._folder = path.with_name(f".{path.name}.parts")
        self._lock = filelock.FileLock(self._folder / "lock", blocking=False)
        self._parts: list[Path] = []

    def __enter__(self) -> Output:
        self._folder.mkdir(exist_ok=True)
        try:
            self._lock.acquire()
        except filelock.Timeout:
            raise LingprofError(f"Another run is writing {self._path}.") from None
        return self

    def __exit__(self, error: object, *_: object) -> None:
        self._lock.release()
        if error is None or not any(self._folder.glob("*.arrow")):
            shutil.rmtree(self._folder, ignore_errors=True)

    def recall(self, key: str) -> pl.DataFrame | None:
        try:
            return pl.read_ipc((self._folder / f"{key}.arrow").read_bytes())
        except (OSError, pl.exceptions.PolarsError):
            return None

    def add(self, key: str, table: pl.DataFrame, recalled: bool) -> None:
        self._parts.append(self._folder / f"{key}.arrow")
        if not recalled:
            draft = self._folder / "part"
            draft.write_bytes(table.write_ipc(None, compression="lz4").getvalue())
            draft.replace(self._parts[-1])

    def finish(self, signature: Signature) -> None:
        suffix = self._path.suffix.lower()
        draft, text = self._folder / "table", json.dumps(signature, indent=2)
        if suffix == ".parquet":
            self._write_parquet(draft, text)
        else:
            with draft.open("wb") as file:
                for number, table in enumerate(self._tables()):
                    if suffix in (".csv", ".tsv"):
                        write_csv(table, file, number == 0, "\t" if suffix == ".tsv" else ",")
                    else:
                        _write_jsonl(self._corpus.typed(table), file, self._corpus.nested)
            with replacing(signature_path(self._path)) as beside:
                beside.write_text(text + "\n", "utf-8")
        draft.replace(self._path)

    def _tables(self) -> Iterator[pl.DataFrame]:
        return (pl.read_ipc(part.read_bytes()) for part in self._parts)

    def _write_parquet(self, draft: Path, signature: str) -> None:
        # Polars would read many parts ahead if it scanned them itself.
        def tables(*_: object) -> Iterator[pl.DataFrame]:
            return map(self._corpus.typed, self._tables())

        frame = register_io_source(tables, schema=next(tables()).schema)
        try:
            frame.sink_parquet(
                draft, metadata={_METADATA_KEY: signature}, row_group_size=_ROW_GROUP
            )
        except pl.exceptions.PolarsError as error:
            raise LingprofError(f"Could not write {self._path}: {describe(error)}") from error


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
