"""Whatever a user passes as `texts`, as a corpus."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath
from typing import Any

import polars as pl

from lingprof._backend import Reader
from lingprof._corpus import Corpus, from_records
from lingprof._errors import LingprofError
from lingprof._frames import is_frame
from lingprof._io.read import read
from lingprof._request import Request


def as_corpus(texts: Any, text: str | None, id: str | None, request: Request) -> Corpus:
    if isinstance(texts, PurePath):
        texts = [texts]
    if isinstance(texts, list | tuple) and texts and all(isinstance(t, PurePath) for t in texts):
        backend = request.settings.backend
        return read(
            *texts, text_column=text, id_column=id, language=request.language.code, backend=backend
        )
    if is_frame(texts):
        return read(texts, text_column=text, id_column=id)
    if text is not None or id is not None:
        raise LingprofError("text_column and id_column apply to frames and to table files.")
    if isinstance(texts, Corpus):
        return texts
    if isinstance(texts, str) or any(b.accepts(texts) for b in request.registry.backends.values()):
        texts = [texts]
    if isinstance(texts, bytes | Mapping) or not isinstance(texts, Iterable):
        raise LingprofError(
            f"texts must be a string, a Path, an iterable of strings or parsed documents, or a "
            f"frame or series; got {type(texts).__name__}."
        )
    if request.backend is not None and not request.backend.raw:
        reader = next(iter(request.backend.readers.values()))
        return from_records(lambda: _annotated(texts, reader), {"id": pl.String})
    return Corpus.numbered(texts)


def _annotated(texts: Iterable[Any], reader: Reader) -> Iterator[tuple[Any, tuple[str]]]:
    """For a backend that takes no raw text, a string is the content of one of its files."""
    for position, text in enumerate(texts):
        lines = io.StringIO(text.removeprefix("\ufeff"), None) if isinstance(text, str) else None
        for columns, document in reader(lines, f"text {position}") if lines else [({}, text)]:
            yield document, (str(columns.get("id", position)),)
