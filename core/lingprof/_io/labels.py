"""Joins a table of labels, such as grades, onto documents by their ids or file names."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

import attrs
import polars as pl

from lingprof._console import say
from lingprof._corpus import Block, Corpus, taken_column
from lingprof._errors import LingprofError, listed, warn

_SUFFIX = re.compile(r"(\.[a-z][a-z0-9]{0,5})?(\.gz)?$")


def _spellings(name: object) -> list[str]:
    """How a table may name a file, the most exact first: with or without folder and suffix."""
    path = unicodedata.normalize("NFC", str(name)).strip().replace("\\", "/").casefold()
    file = path.removeprefix("./").rpartition("/")[2]
    forms = [
        path.removeprefix("./"),
        _SUFFIX.sub("", path.removeprefix("./"), 1),
        file,
        _SUFFIX.sub("", file, 1),
    ]
    # A spreadsheet turns 007 into 7.
    return list(
        dict.fromkeys([*forms, forms[-1].lstrip("0") or "0"] if forms[-1].isdigit() else forms)
    )


def _matches(ids: Sequence[object], column: pl.Series) -> dict[object, list[int]]:
    """The rows that name each id. A spelling that several ids share names none."""
    own = {id: _spellings(id) for id in ids}
    shared = Counter(spelling for spellings in own.values() for spelling in spellings)
    exact = {spellings[0] for spellings in own.values()}
    rows: dict[str, list[int]] = {}
    for row, cell in enumerate(column):
        if cell is not None:
            first = _spellings(cell)[0]
            # A longer path than the id, as from another folder, counts by its end.
            ends = [first.split("/", n)[-1] for n in range(first.count("/") + 1)]
            rows.setdefault(next((end for end in ends if end in shared), first), []).append(row)
    found = {}
    for id, spellings in own.items():
        usable = [s for s in spellings if s == spellings[0] or (shared[s] == 1 and s not in exact)]
        if named := [row for spelling in usable for row in rows.get(spelling, ())]:
            found[id] = named
    return found


def _labels_for(
    ids: Sequence[object], labels: pl.DataFrame
) -> tuple[pl.DataFrame, dict[object, int]]:
    """The labels without the column that names the documents, and each id's row."""
    ids = list(dict.fromkeys(ids))
    usable = [c for c in labels if not c.dtype.is_nested()]
    named = [
        c for c in usable if c.name.strip().casefold() in ("id", "file", "filename", "file name")
    ]
    options = [(c.name, _matches(ids, c)) for c in usable]
    options = [o for o in options if o[1] and o[0] in [c.name for c in named]] or options
    key, found = max(options, key=lambda option: len(option[1]), default=("", {}))
    if not found:
        raise LingprofError(
            f"No column of the labels names a document. The documents are {listed(ids, 3)}."
        )
    if rivals := [name for name, other in options if len(other) == len(found) and other != found]:
        raise LingprofError(
            f"The labels' columns {key!r} and {rivals[0]!r} could both name the documents. "
            f"Call the right one id."
        )
    rest = labels.drop(key)
    for id, rows in found.items():
        if len(rows) > 1 and rest.width and rest[rows].n_unique() > 1:
            raise LingprofError(f"The labels have {len(rows)} different rows for {id}.")
    if lacking := [id for id in ids if id not in found]:
        warn(f"The labels have no row for {len(lacking):,} documents: {listed(lacking)}.")
    used = {row for rows in found.values() for row in rows}
    if spare := [cell for row, cell in enumerate(labels[key]) if row not in used]:
        say(f"{len(spare):,} rows of the labels name no single document: {listed(spare)}.")
    rest = rest.rename({"id": "label_id"}, strict=False)
    return rest, {id: rows[0] for id, rows in found.items()}


def _beside(table: pl.DataFrame, labels: pl.DataFrame, rows: dict[object, int]) -> pl.DataFrame:
    for name in labels.columns:
        if name in table.columns:
            raise taken_column(name)
    places = pl.Series([rows.get(id) for id in table["id"]], dtype=pl.Int64)
    return pl.DataFrame([*table, *(column.gather(places) for column in labels)])


def label_table(table: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    return _beside(table, *_labels_for(table["id"].to_list(), labels))


def label_corpus(corpus: Corpus, ids: Sequence[object], labels: pl.DataFrame) -> Corpus:
    found = _labels_for(ids, labels)

    def blocks() -> Iterator[Block]:
        return (Block(block.documents, _beside(block.rows, *found)) for block in corpus.blocks())

    schema = _beside(pl.DataFrame(schema=dict(corpus.schema)), *found).schema
    return attrs.evolve(corpus, blocks=blocks, schema=schema)
