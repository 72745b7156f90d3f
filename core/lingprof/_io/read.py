"""Files and folders, as one corpus."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import attrs
import polars as pl

from lingprof._backend import Reader
from lingprof._corpus import Block, Corpus, from_records
from lingprof._errors import LingprofError, TextError, describe, listed
from lingprof._frames import from_polars, is_frame, to_polars
from lingprof._io.files import open_sources, treebank_readers
from lingprof._io.labels import label_corpus, label_table
from lingprof._io.prose import DOCUMENTS
from lingprof._io.records import from_objects
from lingprof._io.source import Source
from lingprof._io.tables import TABLES, table_corpus, whole_table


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
    if len(paths) == 1 and is_frame(paths[0]):
        frame = to_polars(paths[0])
        corpus = from_polars(lambda: [frame], frame.schema, len(frame), text_column, id_column)
    else:
        sources = open_sources(paths, format, encoding, language, backend)
        corpus = _from_sources(sources, text_column, id_column)
    if labels is None:
        return corpus
    ids = corpus.ids or [id for block in corpus.blocks() for id in block.rows["id"]]
    corpus = label_corpus(corpus, ids, read_table(labels, language=language))
    return corpus if is_frame(labels) else attrs.evolve(corpus, paths=[*corpus.paths, Path(labels)])


def _from_sources(
    sources: Sequence[Source], text_column: str | None, id_column: str | None
) -> Corpus:
    readers, files = treebank_readers(), [source.path for source in sources]
    if len({(s.suffix in TABLES, s.suffix in readers) for s in sources}) > 1:
        kinds = listed(sorted({source.suffix for source in sources}))
        raise LingprofError(
            f"Texts, tables and treebanks need a run each; the input mixes {kinds}. "
            f"A table of grades goes after --labels."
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
    sources = open_sources([table], format, encoding, language)
    if len(sources) > 1 or sources[0].suffix not in TABLES:
        raise LingprofError(f"{table} is not one table. Give a file in {listed(TABLES, 20)}.")
    return whole_table(sources[0], column)


def join_labels(table: pl.DataFrame, labels: Any) -> pl.DataFrame:
    """A table with the columns of a file or frame of labels, joined on as `read` does it."""
    return label_table(table, read_table(labels))


def _text(source: Source) -> str | TextError:
    try:
        return DOCUMENTS[source.suffix](source)
    except TextError as error:
        return error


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
