"""JSON Lines: one object on each line."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import polars as pl

from lingprof._corpus import Columns, Corpus, from_records
from lingprof._errors import LingprofError
from lingprof._io.source import Source

_TYPES: dict[frozenset[type], Any] = {
    frozenset(): pl.String,
    frozenset({str}): pl.String,
    frozenset({bool}): pl.Boolean,
    frozenset({int}): pl.Int64,
    frozenset({float}): pl.Float64,
    frozenset({int, float}): pl.Float64,
}


def read_jsonl(source: Source, text: str | None, id: str | None) -> Corpus:
    seen: defaultdict[str, set[type]] = defaultdict(set)
    total = 0
    for record in _objects(source):
        total += 1
        for name, value in record.items():
            seen[name].add(object if type(value) is int and abs(value) >= 2**63 else type(value))
    if not total:
        raise LingprofError(f"{source.name} is empty.")
    types = {name: _TYPES.get(frozenset(kinds - {type(None)})) for name, kinds in seen.items()}
    columns = Columns.choose(list(seen), [name for name in seen if str in seen[name]], text, id)
    fields = ({} if columns.id is None else {"id": columns.id}) | {c: c for c in columns.carried}

    def records() -> Iterator[tuple[Any, list[Any]]]:
        for position, record in enumerate(_objects(source)):
            cells = [_cell(record.get(name), types[name]) for name in fields.values()]
            yield record.get(columns.text), cells if columns.id is not None else [position, *cells]

    schema = {"id": pl.Int64} | {name: types[field] or pl.String for name, field in fields.items()}
    nested = [name for name, field in fields.items() if types[field] is None]
    return from_records(records, schema, total=total, nested=nested)


def _cell(value: Any, dtype: Any) -> Any:
    if dtype is None and value is not None:
        value = json.dumps(value, ensure_ascii=False)
    # JSON can spell half of a surrogate pair, which no table can hold.
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value


def _objects(source: Source) -> Iterator[dict[str, Any]]:
    with source.open() as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            try:
                record = json.loads(line, strict=False)
            except (ValueError, RecursionError) as error:
                reason = getattr(error, "msg", "it is too large or too deeply nested")
                raise LingprofError(f"{source.name}, line {number}: bad JSON: {reason}.") from None
            if not isinstance(record, dict):
                raise LingprofError(
                    f'{source.name}, line {number}: expected an object such as {{"text": "..."}}.'
                )
            yield record
