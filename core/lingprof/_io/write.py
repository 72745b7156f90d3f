"""Writes a table to a file that appears whole or not at all, with its signature."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO

import filelock
import polars as pl
from polars.io.plugins import register_io_source

from lingprof._corpus import Corpus
from lingprof._errors import LingprofError, describe, unknown
from lingprof._files import replacing
from lingprof._io.cells import guard, signature_path
from lingprof._io.excel import MOST_ROWS, excel_signature, too_large, write_excel
from lingprof._io.source import Source
from lingprof._signature import Signature

OUTPUT_FORMATS = (".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".ndjson", ".parquet")
_METADATA_KEY = "lingprof"
_ROW_GROUP = 4096


def check_output(
    path: Path, inputs: Sequence[Path], formats: Sequence[str] = OUTPUT_FORMATS
) -> None:
    """Refuse, before any work is done, a path that could not or must not be written."""
    if path.suffix.lower() not in formats:
        raise unknown("output format", path.suffix, formats)
    if not path.parent.is_dir():
        raise LingprofError(f"The folder {path.parent} does not exist.")
    if path.is_dir():
        raise LingprofError(f"{path} is a folder. Name a file to write.")
    # The signature is written too, so it must be no input either.
    written = [own for own in (path, signature_path(path)) if own.exists()]
    if any(own.samefile(source) for own in written for source in inputs):
        raise LingprofError(f"{path} is an input. Write the output to another file.")


class Output:
    """Keeps each finished block's table beside the output, and joins them at the end.

    A part is named by a hash of all that went into it. After a crash, the same run therefore finds
    its parts again, and any other run finds none.
    """

    def __init__(self, path: Path, corpus: Corpus) -> None:
        check_output(path, corpus.paths)
        if path.suffix.lower() == ".xlsx" and (corpus.total or 0) > MOST_ROWS:
            raise too_large()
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
        draft = self._folder / "table"
        _write(self._tables, draft, self._path, json.dumps(signature, indent=2), self._corpus)
        draft.replace(self._path)

    def _tables(self) -> Iterator[pl.DataFrame]:
        return (pl.read_ipc(part.read_bytes()) for part in self._parts)


def _write(
    tables: Callable[[], Iterator[pl.DataFrame]],
    draft: Path,
    path: Path,
    signature: str | None,
    corpus: Corpus | None = None,
) -> None:
    """Fill the draft of a file, and put the signature inside it or beside the file."""
    suffix = path.suffix.lower()
    corpus = corpus or Corpus(lambda: iter(()), {})

    def typed(*_: object) -> Iterator[pl.DataFrame]:
        return map(corpus.typed, tables())

    if suffix == ".xlsx":
        write_excel(typed(), draft, signature)
        return
    if suffix == ".parquet":
        # Polars would read many parts ahead if it scanned them itself.
        frame = register_io_source(typed, schema=next(typed()).schema)
        metadata = {_METADATA_KEY: signature} if signature else None
        try:
            frame.sink_parquet(draft, metadata=metadata, row_group_size=_ROW_GROUP)
        except pl.exceptions.PolarsError as error:
            raise LingprofError(f"Could not write {path}: {describe(error)}") from error
        return
    guarded = False
    with draft.open("wb") as file:
        if suffix in (".csv", ".tsv"):
            for number, table in enumerate(map(corpus.unquoted, tables())):
                guarded |= write_csv(table, file, number == 0, "\t" if suffix == ".tsv" else ",")
        else:
            parts = (_json_lines(corpus.typed(t, json=True), corpus.nested) for t in tables())
            file.writelines(_as_list(parts) if suffix == ".json" else parts)
    # The file beside a table also tells our reader to take the guards off its cells.
    if signature is None and not guarded:
        signature_path(path).unlink(missing_ok=True)
    else:
        with replacing(signature_path(path)) as beside:
            beside.write_text((signature or "null") + "\n", "utf-8")


def write_table(
    table: pl.DataFrame, path: str | os.PathLike[str], signature: Signature | None = None
) -> None:
    """Write any table in the format that the suffix names, whole or not at all."""
    path = Path(path)
    check_output(path, ())
    with replacing(path) as draft:
        _write(
            lambda: iter([table]),
            draft,
            path,
            json.dumps(signature, indent=2) if signature else None,
        )


def write_csv(table: pl.DataFrame, file: IO[bytes], header: bool, separator: str = ",") -> bool:
    """Returns whether any cell had to be guarded."""
    columns = []
    for column in table:
        if column.dtype.is_nested() or column.dtype in (pl.Binary, pl.Duration):
            cells = [x if x is None else json.dumps(x, default=str) for x in column.to_list()]
            column = pl.Series(column.name, cells, pl.String)
        textual = column.dtype in (pl.String, pl.Categorical, pl.Enum)
        columns.append(column.cast(pl.String) if textual else column)
    plain = pl.DataFrame(columns)
    flat = pl.DataFrame([guard(c) if c.dtype == pl.String else c for c in columns])
    if header:
        flat.columns = guard(pl.Series(flat.columns)).to_list()
    file.write(flat.write_csv(include_header=header, separator=separator).encode())
    return not flat.equals(plain)


def _json_lines(table: pl.DataFrame, nested: Sequence[str]) -> bytes:
    if not nested and pl.Binary not in table.dtypes:
        return table.write_ndjson().encode()
    lines = []
    for row in table.iter_rows(named=True):
        row |= {name: json.loads(row[name]) for name in nested if row[name] is not None}
        lines.append(json.dumps(row, ensure_ascii=False, default=str) + "\n")
    return "".join(lines).encode(errors="backslashreplace")


def _as_list(parts: Iterator[bytes]) -> Iterator[bytes]:
    yield b"["
    for number, lines in enumerate(filter(None, parts)):
        yield (b",\n" if number else b"\n") + lines.rstrip().replace(b"\n", b",\n")
    yield b"\n]\n"


def read_signature(path: str | os.PathLike[str]) -> Signature:
    """The signature that lingprof wrote with a table."""
    path = Path(path)
    try:
        if path.suffix.lower() == ".parquet":
            text = pl.read_parquet_metadata(path)[_METADATA_KEY]
        elif path.suffix.lower() == ".xlsx":
            text = excel_signature(Source(path, path.name, ".xlsx", "utf-8"))
        else:
            text = signature_path(path).read_text("utf-8")
        signature: Signature = dict(json.loads(text))
    except (OSError, KeyError, TypeError, ValueError, pl.exceptions.PolarsError) as error:
        raise LingprofError(f"{path} has no lingprof signature ({describe(error)}).") from None
    return signature
