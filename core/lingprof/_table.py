"""Lays results out as the table that users get, and warns of what they should know about it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import polars as pl

from lingprof._console import say
from lingprof._corpus import Block, taken_column
from lingprof._errors import warn
from lingprof._job import Job, Result

_MOST_WORDS = 2000
_PLACES = {"paragraph": pl.Int64, "sentence": pl.Int64, "text": pl.String}


def check_carried(names: Iterable[str], job: Job) -> None:
    for name in names:
        if name == "problem" or name in job.others or name in job.columns:
            raise taken_column(name)


def tabulate(block: Block, result: Result, job: Job) -> pl.DataFrame:
    ids, *carried = (block.rows[result.document] if job.places else block.rows).get_columns()
    columns = [ids, *(pl.Series(name, result.place[name], _PLACES[name]) for name in job.places)]
    columns += [*carried, pl.Series("problem", result.problem, pl.String)]
    gaps = np.isnan(result.values).sum(axis=1).tolist()
    for (name, feature), values, gap in zip(job.columns.items(), result.values, gaps, strict=True):
        if gap:
            column = pl.Series(name, values, nan_to_null=True)
            columns.append(column.cast(pl.Int64) if feature.integer else column)
        else:
            columns.append(pl.Series(name, values.astype(np.int64) if feature.integer else values))
    if "result" in job.others:
        columns.append(pl.Series("result", result.place["result"], pl.Object))
    return pl.DataFrame(columns)


class Tally:
    """Watches a run for texts that fail, repeated ids and another language."""

    def __init__(self, job: Job, names: Sequence[Any]) -> None:
        self._name = names.__getitem__ if names else lambda id: id
        self._language = job.request.language.name
        self._ids: list[pl.Series] = []
        self._foreign = False
        self._first_failure = ""
        self._reports: dict[str, Counter[str | None]] = {}
        self.documents = 0
        self.failed = 0

    def add(self, block: Block, table: pl.DataFrame, result: Result | None) -> None:
        ids = block.rows["id"]
        self._ids.append(ids.hash())
        self.documents += len(ids)
        if result and result.foreign and not self._foreign:
            self._foreign = True
            name = self._name(ids[result.foreign[0]])
            warn_foreign(f"The text with id {name}", result, self._language)
        for name, counts in result.reports.items() if result else ():
            report = self._reports.setdefault(name, Counter())
            report.update(counts)
            # Rare words are pooled under "", so that memory stays bounded.
            rare = [word for word, _ in report.most_common()[_MOST_WORDS:] if word]
            report[""] += sum(map(report.pop, rare))
        if failed := table["problem"].count():
            id, problem = table["id", "problem"].drop_nulls("problem").row(0)
            self._first_failure = self._first_failure or f"id {self._name(id)}: {problem}"
            self.failed += failed

    def finish(self) -> None:
        for name, report in self._reports.items():
            share = 1 - report[None] / (report.total() or 1)
            commonest = [f"{word} ({n:,})" for word, n in report.most_common(12) if word][:10]
            say(f"{name}: {share:.1%} of words. Commonest: {', '.join(commonest) or 'none'}.")
        if self._ids and (repeats := self.documents - pl.concat(self._ids).n_unique()):
            warn(f"The ids are not unique: {repeats:,} repeat an earlier one. All rows are kept.")
        if self.failed:
            warn(
                f"{self.failed:,} of {self.documents:,} texts failed; the column `problem` says "
                f"why. The first has {self._first_failure}"
            )


def warn_foreign(subject: str, result: Result, language: str) -> None:
    if result.foreign:
        warn(f"{subject} reads like {result.foreign[1]}, but the language is set to {language}.")
