"""A corpus: documents with their ids and other columns, in blocks sized by characters."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from pathlib import Path
from typing import Any, TypeVar

import attrs
import polars as pl

from lingprof._errors import LingprofError, listed, unknown

_T = TypeVar("_T")

BLOCK_CHARACTERS = 200_000
_ROW_CHARACTERS = 50
_TOKEN_CHARACTERS = 5


@attrs.frozen(eq=False)
class Block:
    documents: list[Any]
    #: The id and the carried columns, one row for each document.
    rows: pl.DataFrame


@attrs.frozen(eq=False)
class Corpus:
    """Texts to extract from, as `lingprof.read` gives them. Nothing is read until it is used."""

    blocks: Callable[[], Iterator[Block]]
    #: The types of `id` and the carried columns.
    schema: Mapping[str, Any]
    #: The number of documents, if it is known beforehand.
    total: int | None = None
    #: The size of its files in bytes.
    size: int | None = None
    paths: Sequence[Path] = ()
    #: The documents' ids, if they are known without reading.
    ids: Sequence[Any] = ()
    #: Columns read as text that hold only numbers. Formats with types get them as numbers.
    numbers: Mapping[str, Any] = attrs.field(factory=dict)
    #: Columns that hold nested or mixed JSON values, as JSON text.
    nested: Sequence[str] = ()
    #: The user's own ids, where `id` holds positions in their place.
    names: Sequence[Any] = ()

    @staticmethod
    def numbered(documents: Iterable[Any], names: Sequence[Any] = ()) -> Corpus:
        """Documents whose ids are their positions, and which messages call by these `names`."""
        return from_records(
            lambda: ((document, (i,)) for i, document in enumerate(documents)),
            {"id": pl.Int64},
            total=len(documents) if isinstance(documents, Sized) else None,
            names=names,
        )

    def typed(self, table: pl.DataFrame, json: bool = False) -> pl.DataFrame:
        """The table with its numbers as numbers and, unless it is to become JSON, `unquoted`."""
        table = table if json else self.unquoted(table)
        return table.cast(dict(self.numbers), strict=False) if self.numbers else table  # type: ignore[arg-type]

    def unquoted(self, table: pl.DataFrame) -> pl.DataFrame:
        """The table with the strings among mixed JSON values as they were, not as JSON text."""
        for column in map(pl.col, self.nested):
            bare = column.str.json_path_match("$").fill_null(column)
            table = table.with_columns(
                pl.when(column.str.starts_with('"')).then(bare).otherwise(column)
            )
        return table


def in_blocks(items: Iterable[_T], document: Callable[[_T], Any]) -> Iterator[list[_T]]:
    """Group items lazily, so that each group holds about the same amount of text."""
    group: list[_T] = []
    size = 0
    for item in items:
        group.append(item)
        size += _ROW_CHARACTERS + size_of(document(item))
        if size >= BLOCK_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group


def size_of(document: Any) -> int:
    if isinstance(document, str):
        return len(document)
    if isinstance(document, Sized):
        return len(document) * _TOKEN_CHARACTERS
    return len(getattr(document, "text", None) or "")


def from_records(
    records: Callable[[], Iterable[tuple[Any, Sequence[Any]]]],
    schema: Mapping[str, Any],
    **known: Any,
) -> Corpus:
    """The corpus of (document, row) pairs, where a row has a value for each column."""

    def blocks() -> Iterator[Block]:
        for group in in_blocks(records(), lambda record: record[0]):
            documents, rows = zip(*group, strict=True)
            columns = dict(zip(schema, map(list, zip(*rows, strict=True)), strict=True))
            yield Block(list(documents), pl.DataFrame(columns, dict(schema), strict=False))

    return Corpus(blocks, schema, **known)


@attrs.frozen
class Columns:
    """The part that each column of an input table plays."""

    text: str
    id: str | None
    carried: list[str]

    @classmethod
    def choose(
        cls, names: Sequence[str], textual: Sequence[str], text: str | None, id: str | None
    ) -> Columns:
        """`textual` are the columns that could hold the texts; `text` and `id` are the user's."""
        id = column_named(id, names) if id is not None else _named("id", names)
        if text is not None:
            text = column_named(text, names)
        elif (text := _named("text", names)) is None:
            candidates = [name for name in textual if name != id]
            # A first row that reads like a sentence is a text, not a header.
            if (
                len(candidates) != 1
                or len(candidates[0].split()) > 2
                or candidates[0][-1:] in ".?!"
            ):
                shown = listed(repr(name[:40]) for name in candidates or names)
                raise LingprofError(
                    f"No column is named text. Name the one that holds the texts with "
                    f"--text-column (text_column= in Python). The header offers {shown}."
                )
            text = candidates[0]
        carried = [name for name in names if name not in (text, id)]
        if "id" in carried:
            raise taken_column("id")
        return cls(text, id, carried)


def taken_column(name: str) -> LingprofError:
    return LingprofError(f"The input's column {name!r} is named like an output column. Rename it.")


def _named(name: str, names: Sequence[str]) -> str | None:
    if name in names:
        return name
    alike = [other for other in names if other.strip().casefold() == name.strip().casefold()]
    return alike[0] if len(alike) == 1 else None


def column_named(name: str, names: Sequence[str]) -> str:
    """The one of these names that a user means, in whatever letter case."""
    if (found := _named(name, names)) is None:
        raise unknown("column", name, names)
    return found
