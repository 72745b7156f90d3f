"""JSON Lines, and JSON in the shapes that programs save tables in."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

import polars as pl

from lingprof._clean import MAX_CHARACTERS
from lingprof._corpus import Columns, Corpus, from_records
from lingprof._errors import LingprofError
from lingprof._io.source import Source

# Room for the longest text with every character escaped, and for a large file read whole.
_LONGEST_LINE = 6 * MAX_CHARACTERS
_LONGEST_FILE = 20 * MAX_CHARACTERS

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


def _open(source: Source) -> tuple[Callable[[], Iterable[dict[str, Any]]], _Types]:
    whole = _whole(source)
    objects = (lambda: _lines(source)) if whole is None else (lambda: whole)
    types = _Types(objects())
    if not types.total:
        raise LingprofError(f"{source.name} is empty.")
    return objects, types


def json_table(source: Source) -> pl.DataFrame:
    objects, types = _open(source)
    fields = {name: name for name in sorted(types.seen, key=lambda name: name != "id")}
    corpus = types.corpus(lambda: ((r, "") for r in objects()), fields)
    return pl.concat(block.rows for block in corpus.blocks()).select(list(types.seen))


def json_corpus(source: Source, text: str | None, id: str | None) -> Corpus:
    objects, types = _open(source)
    textual = [name for name, kinds in types.seen.items() if str in kinds]
    columns = Columns.choose(list(types.seen), textual, text, id)
    fields = ({} if columns.id is None else {"id": columns.id}) | {c: c for c in columns.carried}
    return types.corpus(lambda: ((r, r.get(columns.text)) for r in objects()), fields)


def from_objects(pairs: _Pairs) -> Corpus:
    """The corpus of documents that each come with an object of columns, `id` among them."""
    types = _Types(record for record, _ in pairs())
    return types.corpus(pairs, {name: name for name in ["id", *types.seen]})


def _cell(value: Any, dtype: Any) -> Any:
    if dtype is None and value is not None:
        value = json.dumps(value, ensure_ascii=False)
    # JSON can spell half of a surrogate pair, which no table can hold.
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value


def _parsed(text: str, source: Source, line: int) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "it is too large or too deeply nested")
        line += getattr(error, "lineno", 1) - 1
        raise LingprofError(f"{source.name}, line {line}: bad JSON: {reason}.") from None


def _record(item: Any, where: str) -> dict[str, Any]:
    if not isinstance(item, dict | str):
        raise LingprofError(f'{where}: expected an object such as {{"text": "..."}}.')
    if isinstance(item, str):
        return {"text": item}
    return item if "".join(item).isascii() else {_cell(k, pl.String): v for k, v in item.items()}


def _filled_lines(source: Source) -> Iterator[tuple[int, str]]:
    with source.open() as file:
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
            if len(line) == _LONGEST_LINE:
                raise LingprofError(
                    f"{source.name}, line {number}: longer than the limit of {_LONGEST_LINE:,}."
                )
            if line := line.strip().strip("\x1a"):
                yield number, line


def _lines(source: Source) -> Iterator[dict[str, Any]]:
    for number, line in _filled_lines(source):
        yield _record(_parsed(line, source, number), f"{source.name}, line {number}")


def _whole(source: Source) -> list[dict[str, Any]] | None:
    """The records of a file that is one JSON value, whatever its suffix. None for JSON Lines."""
    first = [line for _, line in islice(_filled_lines(source), 2)]
    if not first or (len(first) > 1 and first[0][0] in '{"' and first[0][-1] in '}"'):
        return None
    data = _parsed(source.read(_LONGEST_FILE), source, 1)
    if isinstance(data, dict):
        data = _rows_of(data, source.suffix == ".json")
    items = enumerate(data if isinstance(data, list) else [data], 1)
    return [_record(item, f"{source.name}, item {number}") for number, item in items]


def _rows_of(data: dict[str, Any], may_be_table: bool) -> list[Any]:
    values = list(data.values())
    if not may_be_table or any(k.lower() == "text" and isinstance(v, str) for k, v in data.items()):
        return [data]
    lists = [v for v in values if isinstance(v, list) and v and isinstance(v[0], dict)]
    if len(lists) == 1:
        return lists[0]
    if values and all(isinstance(v, list) and len(v) == len(values[0]) for v in values):
        return [dict(zip(data, row, strict=True)) for row in zip(*values, strict=True)]
    if values and all(isinstance(v, dict) and v.keys() == values[0].keys() for v in values):
        # pandas saves each column under its name, with its cells under their row numbers.
        if all(key.isdigit() for key in values[0]):
            return [{name: column[key] for name, column in data.items()} for key in values[0]]
        return [{"id": key, **row} for key, row in data.items()]
    return [data]
