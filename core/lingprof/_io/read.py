"""Files and folders, as one corpus."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import attrs
import polars as pl

from lingprof._backend import Reader
from lingprof._console import say
from lingprof._corpus import Block, Corpus, from_records
from lingprof._errors import LingprofError, TextError, describe, listed, unknown
from lingprof._frames import from_polars, is_frame, to_polars
from lingprof._io.jsonl import from_objects
from lingprof._io.labels import label_corpus, label_table
from lingprof._io.source import Source
from lingprof._io.tables import TABLES, table_corpus, whole_table
from lingprof._registry import installed

_TEXTS = (".txt", ".text")


def read(
    *paths: Any,
    text_column: str | None = None,
    id_column: str | None = None,
    labels: Any = None,
    format: str | None = None,
    encoding: str | None = None,
    language: str = "en",
    backend: str | None = None,
) -> Corpus:
    """Files, folders and globs, or one frame, as a corpus to pass as `texts`.

    A text file is one document, named by its path; a table has one in each row. `format`
    overrides the suffixes. `language` says which encoding to expect of files that are not Unicode.
    `labels` is a table whose other columns are joined on, by the one that names the documents.
    """
    if labels is not None:
        corpus = read(
            *paths,
            text_column=text_column,
            id_column=id_column,
            format=format,
            encoding=encoding,
            language=language,
            backend=backend,
        )
        ids = corpus.ids or [id for block in corpus.blocks() for id in block.rows["id"]]
        own = [] if is_frame(labels) else [Path(labels)]
        corpus = label_corpus(corpus, ids, read_table(labels, language=language))
        return attrs.evolve(corpus, paths=[*corpus.paths, *own])
    if len(paths) == 1 and is_frame(paths[0]):
        frame = to_polars(paths[0])
        return from_polars(lambda: [frame], frame.schema, len(frame), text_column, id_column)
    readers = _readers()
    sources = _sources(paths, format, encoding, language, backend)
    files = [source.path for source in sources]
    if len({(s.suffix in TABLES, s.suffix in readers) for s in sources}) > 1:
        kinds = listed(sorted({source.suffix for source in sources}))
        raise LingprofError(
            f"Texts, tables and treebanks need a run each; the input mixes {kinds}."
        )
    if sources[0].suffix in TABLES:
        corpus = _stack([table_corpus(s, text_column, id_column) for s in sources])
    elif text_column is not None or id_column is not None:
        raise LingprofError(f"{sources[0].name} is not a table, so it has no columns to name.")
    elif sources[0].suffix in readers:
        corpus = from_objects(
            lambda: (p for s in sources for p in _annotated(s, readers[s.suffix]))
        )
    else:
        corpus = from_records(
            lambda: ((_text(s), [s.name]) for s in sources),
            {"id": pl.String},
            total=len(sources),
            ids=[s.name for s in sources],
        )
    return attrs.evolve(corpus, paths=files, size=sum(file.stat().st_size for file in files))


def read_table(
    table: Any,
    column: str = "id",
    *,
    format: str | None = None,
    encoding: str | None = None,
    language: str = "en",
) -> pl.DataFrame:
    """A file or frame of anything, such as labels or ratings, as a Polars frame.

    The name of a `column` that it may have helps to find a header that lies below a title.
    """
    if is_frame(table):
        return to_polars(table)
    sources = _sources([table], format, encoding, language, None)
    if len(sources) > 1 or sources[0].suffix not in TABLES:
        raise LingprofError(f"{table} is not one table. Give a file in {listed(TABLES, 20)}.")
    return whole_table(sources[0], column)


def join_labels(table: pl.DataFrame, labels: Any) -> pl.DataFrame:
    """A table with the columns of a file or frame of labels, joined on as `read` does it."""
    return label_table(table, read_table(labels))


def _readers() -> dict[str, Reader]:
    return {s: r for backend in installed().backends.values() for s, r in backend.readers.items()}


def _sources(
    paths: Sequence[Any],
    format: str | None,
    encoding: str | None,
    language: str,
    backend: str | None,
) -> list[Source]:
    registry, readers = installed(), _readers()
    suffixes = [*_TEXTS, *TABLES, *readers]
    forced = None if format is None else "." + format.lower().removeprefix(".")
    if forced is not None and forced not in suffixes:
        raise unknown("format", forced[1:], [suffix[1:] for suffix in suffixes])
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise LingprofError(f"Unknown encoding {encoding!r}. Try utf-8 or cp1252.") from None
    plain = _TEXTS[0]
    if backend is not None and not registry.backend(backend).raw:
        plain = next(iter(registry.backend(backend).readers))

    files = [file for path in paths for file in _files(Path(path), [*_TEXTS, *readers], forced)]
    if not files:
        raise LingprofError("No input was given.")
    root = os.path.commonpath([_root(Path(path)) for path in paths])
    code_page = registry.language(language).code_page
    sources = []
    for file in files:
        suffix = forced or file.suffix.lower()
        suffix = plain if suffix in ("", *_TEXTS) else suffix
        if suffix not in suffixes:
            raise LingprofError(
                f"{file} has an unknown suffix. Use one of {listed(suffixes, 20)}, "
                f"or name its format with --format."
            )
        name = Path(os.path.relpath(file, root)).as_posix()
        name = os.fsencode(name).decode(errors="backslashreplace")
        sources.append(Source(file, name, suffix, code_page, encoding))
    return sources


def _root(path: Path) -> str:
    while not path.is_dir() and path != path.parent:
        path = path.parent
    return os.path.abspath(path)  # noqa: PTH100 - resolving links would change the ids


def _files(path: Path, documents: Sequence[str], forced: str | None) -> list[Path]:
    if not path.exists():
        if matches := glob.glob(str(path), recursive=True):  # noqa: PTH207 - may be absolute
            return [p for p in sorted(map(Path, matches), key=_natural) if p.is_file()]
        beside = [p.name for p in path.parent.iterdir()] if path.parent.is_dir() else []
        raise unknown("file", str(path), [str(path.with_name(name)) for name in beside[:5000]])
    if not path.is_dir():
        return [path]
    visible = [
        file
        for file in sorted(path.rglob("*"), key=_natural)
        if file.is_file()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    ]
    # A table beside texts holds their grades or an earlier output, not more texts.
    files = visible if forced else [file for file in visible if file.suffix.lower() in documents]
    files = files or [file for file in visible if file.suffix.lower() in TABLES]
    if not files:
        raise LingprofError(f"{path} holds no file ending in {listed([*documents, *TABLES], 20)}.")
    if skipped := sorted(set(visible) - set(files)):
        say(f"Skipped in {path}: {listed((file.relative_to(path) for file in skipped), 20)}.")
    return files


def _natural(path: Path) -> list[Any]:
    """Sorts essay2 before essay10."""
    parts = re.split(r"([0-9]+)", path.as_posix())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)]


def _text(source: Source) -> str | TextError:
    try:
        with source.open() as file:
            # The line end that closes a file is no part of the text's layout.
            text = file.read().rstrip("\n\x1a")
    except TextError as error:
        return error
    if "\0" in text:
        return TextError(f"{source.name} holds zero bytes. If it is text, give --encoding.")
    return text


def _annotated(source: Source, reader: Reader) -> Iterator[tuple[Mapping[str, Any], Any]]:
    try:
        with source.open() as file:
            for columns, document in reader(file, source.name):
                yield {"id": source.name, **columns}, document
    except TextError as error:
        yield {"id": source.name}, error


def _stack(corpora: Sequence[Corpus]) -> Corpus:
    """Several tables as one, with every column that any of them has."""
    if len(corpora) == 1:
        return corpora[0]
    frames = [pl.DataFrame(schema=dict(corpus.schema)) for corpus in corpora]
    try:
        empty = pl.concat(frames, how="diagonal_relaxed")
        typed = [corpus.typed(frame) for corpus, frame in zip(corpora, frames, strict=True)]
        types = pl.concat(typed, how="diagonal_relaxed").schema
    except pl.exceptions.PolarsError as error:
        raise LingprofError(f"The tables' columns do not agree: {describe(error)}") from None

    def blocks() -> Iterator[Block]:
        for block in chain.from_iterable(corpus.blocks() for corpus in corpora):
            yield Block(block.documents, pl.concat([empty, block.rows], how="diagonal_relaxed"))

    numbers = {name: dtype for name, dtype in types.items() if dtype != empty.schema[name]}
    nested = [n for n in empty.columns if all(n in c.nested for c in corpora if n in c.schema)]
    total = sum(corpus.total or 0 for corpus in corpora)
    return Corpus(blocks, empty.schema, total, numbers=numbers, nested=nested)
