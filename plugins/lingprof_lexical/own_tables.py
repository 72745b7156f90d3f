"""Features from a user's word list, or table of ratings, levels or categories."""

from __future__ import annotations

import functools
import math
import re
import statistics
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

import lingprof
from lingprof import Family, Floats, LingprofError, Mask, Option, Words
from lingprof_lexical.matching import TAG_COLUMNS, Matcher
from lingprof_lexical.tables import FULL, GRID, USUAL, Scale, declare

wordtable = Family(
    "wordtable",
    "Features from your own word tables, given with `--words NAME=FILE`. "
    "See [Vocabulary](vocabulary.md#your-own-tables).",
    options=[
        Option(
            "word_tables", None, "Your word tables by name, as --words NAME=FILE gives them.", dict
        ),
        Option(
            "words_match",
            "either",
            "Match by form, lemma or either.",
            choices=("either", "form", "lemma"),
        ),
        Option("words_above", None, "A threshold for your ratings.", float),
        GRID,
    ],
    branch="lexico-semantics",
    source="Your table",
)

LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
MOST_CATEGORIES = 100


@wordtable.generate
def _(
    family: Family,
    word_tables: Mapping[str, Path] | None,
    words_match: str,
    words_above: float | None,
    word_grid: bool,
) -> None:
    for name, path in (word_tables or {}).items():
        if not re.fullmatch(r"\w+", name):
            raise LingprofError(f"Name a word table with letters, digits and _, not {name!r}.")
        _Table(family, name, lingprof.read_word_table(path), words_match).declare(
            words_above, word_grid
        )


@functools.lru_cache(maxsize=16)
def _matcher(table: lingprof.WordTable, by: str) -> Matcher:
    tags = next(
        (cells for name, cells in table.labels.items() if name.lower() in TAG_COLUMNS), None
    )
    return Matcher(table.words, tags, by)


def _slug(text: str) -> str:
    return re.sub(r"\W+", "_", text.replace("+", "plus").lower()).strip("_") or "other"


class _Table:
    def __init__(self, family: Family, name: str, table: lingprof.WordTable, by: str) -> None:
        self._family, self._name, self._table = family, name, table
        self._matcher = _matcher(table, by)
        self._stems: set[str] = set()

    def declare(self, above: float | None, grid: bool) -> None:
        name, table, matcher = self._name, self._table, self._matcher
        self._family.share(
            lambda words: (matcher.groups_of(words) >= 0, ~words.is_punct),
            key=f"{name}_coverage",
            definition=f"Percentage of words that are in {name}.",
            needs=matcher.needs,
        )
        self._family.share(
            lambda words: (matcher.groups_of(words) < 0, ~words.is_punct),
            key=f"{name}_outside",
            definition=f"Percentage of words that are not in {name}.",
            report=f"Not in {name}",
            needs=matcher.needs,
        )
        labels = {c: cells for c, cells in table.labels.items() if c.lower() not in TAG_COLUMNS}
        for column, cells in list(labels.items()):
            if len({cell.lower() for cell in cells} - {""}) > MOST_CATEGORIES:
                lingprof.warn(
                    f"{name} has too many categories in {column}, so that column is skipped."
                )
                del labels[column]
        several = len(table.numbers) + len(labels) > 1
        columns = [c for c in (FULL if grid else USUAL) if c.strip() != "coverage"]
        for column, numbers in table.numbers.items():
            scale = self._scale(self._stem(column * several), column, self._means(numbers), above)
            declare(self._family, scale, columns)
        for column, cells in labels.items():
            self._labels(self._stem(column * several), column, cells)

    def _stem(self, column: str, prefix: str = "") -> str:
        stem = "_".join([prefix or self._name, *([_slug(column)] if column else [])])
        if stem in self._stems or stem in (f"{self._name}_coverage", f"{self._name}_outside"):
            raise LingprofError(f"Two things in {self._name} would both give {stem}. Rename one.")
        self._stems.add(stem)
        return stem

    def _means(self, numbers: Sequence[float]) -> list[float]:
        rated = (
            [numbers[r] for r in rows if not math.isnan(numbers[r])]
            for rows in self._matcher.groups
        )
        return [statistics.fmean(values) if values else math.nan for values in rated]

    def _scale(
        self, stem: str, column: str, by_group: Sequence[float], above: float | None
    ) -> Scale:
        matcher, values = self._matcher, np.array([*by_group, math.nan])

        def look_up(words: Words) -> Floats:
            return values[matcher.groups_of(words)]

        beyond = None if above is None else ("above", above)
        return Scale(stem, f"{column} in {self._name}", look_up, matcher.needs, beyond)

    def _labels(self, stem: str, column: str, cells: Sequence[str]) -> None:
        matcher = self._matcher
        groups = [{cells[row].upper() for row in rows} - {""} for rows in matcher.groups]
        labels = sorted(set().union(*groups))
        if set(labels) <= set(LEVELS):
            groups = [set(sorted(group)[:1]) for group in groups]
            ranks = [LEVELS.index(min(group)) + 1 if group else math.nan for group in groups]
            scale = self._scale(stem, f"{column} (A1 is 1)", ranks, None)
            declare(self._family, scale, ["mean", "content mean", "p90"])
        for label in labels:
            member = np.array([*(label in group for group in groups), False])

            def share(words: Words, member: Mask = member) -> tuple[Mask, Mask]:
                return member[matcher.groups_of(words)], ~words.is_punct

            self._family.share(
                share,
                key=self._stem(label, stem),
                definition=f"Percentage of all words whose {column} in {self._name} is {label}.",
                needs=matcher.needs,
            )
