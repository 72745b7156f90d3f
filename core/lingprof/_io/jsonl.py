"""JSON Lines: one object on each line."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import polars as pl

from lingprof._corpus import Columns, Corpus, from_records
from lingprof._errors import LingprofError
from lingprof._io.source import Source

_Pairs = Callable[[], Iterable[tuple[Mapping[str, Any], Any]]]

_TYPES: dict[frozenset[type], Any] = {
    frozenset(): pl.String,
    frozenset({str}): pl.String,
    frozenset({bool}): pl.Boolean,
    frozenset({int}): pl.Int64,
    frozenset({float}): pl.Float64,
    frozenset({int, float}): pl.Float64,
}


class _Types:
    """The column types that fit all the JSON values seen."""

    def __init__(self, objects: Iterable[Mapping[str, Any]]) -> None:
        self.seen: defaultdict[str, set[type]] = defaultdict(set)
        self.total = 0
        for record in objects:
            self.total += 1
            for name, value in record.items():
                huge = type(value) is int and abs(value) >= 2**63
                self.seen[name].add(object if huge else type(value))

    def corpus(self, pairs: _Pairs, fields: Mapping[str, str]) -> Corpus:
        """The corpus whose columns hold these fields. Without one for `id`, it is the position."""
        types = {f: _TYPES.get(frozenset(self.seen[f] - {type(None)})) for f in fields.values()}

        def records() -> Iterator[tuple[Any, list[Any]]]:
            for position, (record, document) in enumerate(pairs()):
                cells = [_cell(record.get(field), types[field]) for field in fields.values()]
                yield document, cells if "id" in fields else [position, *cells]

        schema = {"id": pl.Int64} | {name: types[f] or pl.String for name, f in fields.items()}
        nested = [name for name, field in fields.items() if types[field] is None]
        return from_records(records, schema, total=self.total, nested=nested)


def _types(source: Source) -> _Types:
    types = _Types(_objects(source))
    if not types.total:
        raise LingprofError(f"{source.name} is empty.")
    return types


def json_table(source: Source) -> pl.DataFrame:
    types = _types(source)
    fields = {name: name for name in sorted(types.seen, key=lambda name: name != "id")}
    corpus = types.corpus(lambda: ((r, "") for r in _objects(source)), fields)
    return pl.concat(block.rows for block in corpus.blocks()).select(list(types.seen))


def json_corpus(source: Source, text: str | None, id: str | None) -> Corpus:
    types = _types(source)
    textual = [name for name, kinds in types.seen.items() if str in kinds]
    columns = Columns.choose(list(types.seen), textual, text, id)
    fields = ({} if columns.id is None else {"id": columns.id}) | {c: c for c in columns.carried}
    return types.corpus(lambda: ((r, r.get(columns.text)) for r in _objects(source)), fields)


def from_objects(pairs: _Pairs) -> Corpus:
    """The corpus of documents that each come with an object of columns, `id` among them."""
    types = _Types(record for record, _ in pairs())
    return types.corpus(pairs, {name: name for name in ["id", *types.seen]})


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
