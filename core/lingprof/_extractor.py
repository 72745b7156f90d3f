"""The Extractor: one lazy, ordered stream of batches, and the calls that are built on it."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, TypedDict, Unpack

import polars as pl

from lingprof._clean import Lines
from lingprof._console import progress as progress_bar
from lingprof._console import say
from lingprof._corpus import Block, Corpus
from lingprof._errors import LingprofError, warn
from lingprof._explain import evidence
from lingprof._feature import Feature
from lingprof._frames import PandasSource, is_pandas, to_polars
from lingprof._highlight import Highlight
from lingprof._io.write import Output
from lingprof._job import Job
from lingprof._memory import keep
from lingprof._patterns import Counting
from lingprof._request import Request
from lingprof._runners import Runner, runner_for
from lingprof._selection import OPEN_GROUPS, columns_of, summarize
from lingprof._settings import Selectable, Settings
from lingprof._signature import Signature
from lingprof._sources import as_corpus
from lingprof._stream import tables
from lingprof._table import check_carried, warn_foreign
from lingprof._task import Task
from lingprof._units import Level


class Extractor:
    """Turns texts into a table of features. Make one and use it many times.

    `features` mixes keys, families, branches, globs, presets and Family objects. Without a
    `backend`, raw text goes to spaCy and parsed documents to the backend that reads them.
    `workers` is a number of local processes, and `scheduler` a Dask client or its address.
    With `remember`, this process keeps the latest parses, and does not repeat them.
    """

    def __init__(
        self,
        features: Selectable | Iterable[Selectable] | Task | Counting = "standard",
        *,
        language: str = "en",
        backend: str | None = None,
        model: str | os.PathLike[str] | None = None,
        level: Level = "document",
        lines: Lines = "wrap",
        ignore: str | re.Pattern[str] | None = None,
        options: Mapping[str, Any] | None = None,
        workers: int = 1,
        scheduler: Any = None,
        remember: bool = False,
    ) -> None:
        self._open(
            Settings(
                features=() if isinstance(features, Task | Counting) else features,
                task=features if isinstance(features, Task | Counting) else None,
                language=language,
                backend=backend,
                model=model,
                level=level,
                lines=lines,
                ignore=ignore,
                options=dict(options or {}),
                remember=remember,
            )
        )
        self._runner = runner_for(workers, scheduler)
        # Without a model, what can be computed depends on whether the input comes parsed.
        if model is not None:
            self._job([])

    def _open(self, settings: Settings) -> None:
        self._request = Request(settings)
        self._runner = Runner()
        self._lock = threading.Lock()
        self._jobs: dict[object, Job] = {}
        self._latest: Job | None = None

    def __getstate__(self) -> Settings:
        return self._request.settings

    def __setstate__(self, settings: Settings) -> None:
        self._open(settings)

    def __enter__(self) -> Extractor:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the workers, which otherwise wait for the next call while the extractor lives."""
        self._runner.close()

    @property
    def signature(self) -> Signature:
        """Versions, model, options, file hashes and columns, for the latest kind of input."""
        return self._current().signature

    @property
    def features(self) -> dict[str, Feature]:
        """The feature columns, in order, with their records."""
        return dict(self._current().columns)

    @property
    def left_out(self) -> dict[str, str]:
        """The features of the selected groups that cannot be computed, with the reasons."""
        return {choice.column: reason for choice, reason in self._current().left_out.items()}

    def extract(
        self, texts: Any, *, text_column: str | None = None, id_column: str | None = None
    ) -> Any:
        """One table: pandas for pandas input, and Polars for anything else."""
        corpus, source = self._corpus(texts, text_column, id_column)
        table = pl.concat(self._tables(corpus, source.carried if source else ()), rechunk=True)
        return self._deliver(corpus.typed(table), source)

    def stream(
        self,
        texts: Any,
        *,
        text_column: str | None = None,
        id_column: str | None = None,
        progress: bool = False,
    ) -> Iterator[Any]:
        """The same table, batch by batch, reading no further ahead than it must."""
        corpus, source = self._corpus(texts, text_column, id_column)
        for table in self._tables(corpus, source.carried if source else (), progress):
            yield self._deliver(corpus.typed(table), source)

    def extract_one(self, text: Any) -> dict[str, Any]:
        """One document's `problem` and features as a dict. Threads may share the extractor."""
        return self.extract_many([text])[0]

    def extract_many(self, texts: Sequence[Any]) -> list[dict[str, Any]]:
        """The same for one batch of documents. Unlike the tables, it is safe after a fork."""
        if self._request.settings.level != "document":
            raise LingprofError("A dict holds a single row, so it needs level='document'.")
        if isinstance(texts, str):
            raise LingprofError("extract_many takes a list of texts. For one, use extract_one.")
        job = self._job(documents := list(texts))
        result = job.run(job.screen(documents))
        keep(result.parses)
        warn_foreign(
            "A text" if len(documents) > 1 else "The text", result, self._request.language.name
        )
        whole = [feature.integer for feature in job.columns.values()]
        return [
            {"problem": problem}
            | {
                name: None if x != x else int(x) if integer else x
                for name, integer, x in zip(job.columns, whole, row, strict=True)
            }
            for problem, row in zip(result.problem, result.values.T.tolist(), strict=True)
        ]

    def explain(
        self, texts: Any, *, text_column: str | None = None, id_column: str | None = None
    ) -> pl.DataFrame:
        """The words and tokens behind the selected counts and totals, and those of their inputs.

        The offsets are those of the cleaned text, in which all white space is one space.
        """
        corpus, _ = self._corpus(texts, text_column, id_column)
        job, blocks = self._start(corpus)
        parts = []
        for block in blocks:
            found = evidence(job, job.batch(block.documents))
            parts.append(found.with_columns(document=block.rows["id"].gather(found["document"])))
        return pl.concat(parts).rename({"document": "id"})

    def highlight(self, text: Any) -> Highlight:
        """One document with the words behind the selected features marked, to show or print."""
        job = self._job([text])
        batch = job.batch([text])
        return Highlight(batch.text.rstrip(), evidence(job, batch).drop("document"))

    def write(
        self,
        texts: Any,
        path: str | os.PathLike[str],
        *,
        text_column: str | None = None,
        id_column: str | None = None,
    ) -> int:
        """Stream the table, with its signature, to a file. Returns how many texts failed.

        After a crash, the same call carries on from the batches that were finished.
        """
        frame = to_polars(texts) if is_pandas(texts) else texts
        corpus, _ = self._corpus(frame, text_column, id_column)
        with Output(Path(path), corpus) as output:
            written = self._tables(corpus, shown=True, output=output)
            failed = sum(table["problem"].count() for table in written)
            output.finish(self.signature)
        return failed

    def _corpus(
        self, texts: Any, text: str | None, id: str | None
    ) -> tuple[Corpus, PandasSource | None]:
        if is_pandas(texts):
            source = PandasSource(texts, text, id)
            return source.corpus(), source
        return as_corpus(texts, text, id, self._request), None

    def _deliver(self, table: pl.DataFrame, source: PandasSource | None) -> Any:
        if source is None:
            return table
        frame = source.restore(table)
        frame.attrs["lingprof"] = self.signature
        return frame

    def _tables(
        self,
        corpus: Corpus,
        carried: Sequence[str] = (),
        shown: bool = False,
        output: Output | None = None,
    ) -> Iterator[pl.DataFrame]:
        job, blocks = self._start(corpus)
        check_carried([*corpus.schema, *carried], job)
        with progress_bar("Extracting", corpus.total, shown) as advance:
            yield from tables(job, blocks, self._runner.for_job(job), output, advance, corpus.names)

    def _start(self, corpus: Corpus) -> tuple[Job, Iterator[Block]]:
        blocks = corpus.blocks()
        first = next(blocks, None)
        if first is None:
            return self._current(), iter([Block([], pl.DataFrame(schema=dict(corpus.schema)))])
        return self._job(first.documents), chain([first], blocks)

    def _current(self) -> Job:
        return self._latest or self._job([])

    def _job(self, documents: Sequence[Any]) -> Job:
        """The job for a run that begins with these documents."""
        backend, sample = self._request.backend_for(documents)
        kind: object = None
        if sample:
            kind = (backend.name, frozenset(backend.open(self._request.setup(sample)).gives))
        with self._lock:
            if kind not in self._jobs:
                self._jobs[kind] = Job(self._request, backend, sample)
                _report_left_out(self._jobs[kind])
            job = self._latest = self._jobs[kind]
        return job


def _report_left_out(job: Job) -> None:
    named = {c.column: why for c, why in job.left_out.items() if c.group not in OPEN_GROUPS}
    for line in summarize(named):
        warn(line)
    for line in summarize(
        {c.column: why for c, why in job.left_out.items() if c.column not in named}
    ):
        say(line)


def select_features(
    features: Selectable | Iterable[Selectable],
    language: str = "en",
    options: Mapping[str, Any] | None = None,
) -> dict[str, Feature]:
    """The columns that a selection stands for, before a backend has its say. No model is loaded."""
    return columns_of(Extractor(features, language=language, options=options)._request.choices)


class _Settings(TypedDict, total=False):
    language: str
    backend: str | None
    model: str | os.PathLike[str] | None
    level: Level
    lines: Lines
    ignore: str | re.Pattern[str] | None
    options: Mapping[str, Any] | None
    workers: int
    scheduler: Any
    remember: bool


def extract(
    texts: Any,
    features: Selectable | Iterable[Selectable] = "standard",
    *,
    text_column: str | None = None,
    id_column: str | None = None,
    **settings: Unpack[_Settings],
) -> Any:
    """The table of features for these texts. `settings` are those of `Extractor`.

    `texts` is a string, a Path, an iterable of strings or parsed documents, or a frame or series.
    """
    with Extractor(features, **settings) as extractor:
        return extractor.extract(texts, text_column=text_column, id_column=id_column)
