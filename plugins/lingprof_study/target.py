"""What is to be predicted: numbers, ordered levels or unordered classes; and its folds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, get_args

import attrs
import numpy as np
import polars as pl

import lingprof
from lingprof import Floats, Ints, LingprofError, listed
from lingprof_study.data import Data, cells, numbers
from lingprof_study.scales import known_order
from lingprof_study.sources import names_in

Kind = Literal["numeric", "ordered", "unordered"]

#: Whole numbers are taken for levels if their scale has no more steps than this.
_MOST_STEPS = 12
_MOST_CLASSES = 500


@attrs.frozen
class Target:
    """A row's value is its number, its level, or its class's position from 0."""

    name: str
    kind: Kind
    classes: Sequence[str] = ()
    levels: Sequence[float] = ()

    @classmethod
    def of(cls, column: pl.Series, kind: Kind | None, order: str | Iterable[str] | None) -> Target:
        if kind not in (None, *get_args(Kind)):
            raise lingprof.unknown("kind of target", str(kind), get_args(Kind))
        name, given = column.name, names_in(order)
        present = [cell for cell in cells(column) if cell.lower() not in lingprof.MISSING]
        if given := given or (known_order(present) if kind != "unordered" else []):
            return cls(name, "ordered", given, list(map(float, range(1, len(given) + 1))))
        if kind != "unordered" and lingprof.is_numeric(present):
            values = np.unique(numbers(column))
            values = values[~np.isnan(values)]
            whole = (values % 1 == 0).all() and np.ptp(values) <= _MOST_STEPS
            if kind == "numeric" or not (kind or whole or len(values) == 2):
                return cls(name, "numeric")
            if kind or len(values) > 2:
                levels = np.arange(values[0], values[-1] + 1) if whole else values
                return cls(name, "ordered", [f"{x:g}" for x in levels], levels.tolist())
            return cls(name, "unordered", [f"{x:.15g}" for x in values], [0.0, 1.0][: len(values)])
        if kind in ("numeric", "ordered"):
            raise LingprofError(f"{name} holds labels. Give their order, as in --order low,high.")
        # Of labels that differ only in letter case, the commonest spelling stands for all.
        spellings = {
            c.casefold(): c for c, _ in Counter(filter(None, cells(column))).most_common()[::-1]
        }
        classes = sorted(spellings.values(), key=str.casefold)
        return cls(name, "unordered", classes, list(map(float, range(len(classes)))))

    @property
    def graded(self) -> bool:
        return self.kind != "unordered"

    def read(self, column: pl.Series) -> Floats:
        """Each row's value, or NaN where it has none."""
        if self.kind == "numeric":
            return numbers(column)
        known = {
            label.casefold(): level for label, level in zip(self.classes, self.levels, strict=True)
        }
        own = cells(column)
        if lingprof.is_numeric(self.classes) and not known.keys() >= set(filter(None, own)):
            own = ["" if x != x else f"{x:.15g}" for x in numbers(column)]
        stray = [c for c in dict.fromkeys(own) if c.casefold() not in (*known, *lingprof.MISSING)]
        if stray:
            raise LingprofError(
                f"{self.name} has {listed(map(repr, stray))}, but the known labels are "
                f"{listed(self.classes, 12)}."
            )
        return np.array([known.get(cell.casefold(), np.nan) for cell in own])

    def codes(self, values: Floats) -> Ints:
        """The position of the class that is nearest to each value."""
        levels = np.array(self.levels)
        return np.asarray(np.searchsorted((levels[1:] + levels[:-1]) / 2, values))

    def labels(self, values: Floats) -> pl.Series:
        if self.kind == "numeric":
            return pl.Series(values, nan_to_null=True)
        names = pl.Series(self.classes)
        if set(self.classes) == {"False", "True"}:
            names = names == "True"
        elif all(re.fullmatch(r"0|-?[1-9][0-9]{0,14}", name) for name in self.classes):
            names = names.cast(pl.Int64)
        codes = pl.Series(self.codes(np.nan_to_num(values)))
        return names.gather(codes.scatter(np.flatnonzero(np.isnan(values)), None))

    def describe(self) -> str:
        sign = " < " if self.graded else ", "
        shown = (
            sign.join(self.classes) if len(self.classes) <= 15 else f"{len(self.classes)} classes"
        )
        return f"{self.name} ({self.kind}{f': {shown}' * bool(shown)})"


def labelled(
    data: Data, target: Target, column: pl.Series, group: str | None = None
) -> tuple[Data, Floats]:
    """The rows that have a value, and those values. A class needs two documents or groups."""
    y = target.read(column)
    if gaps := np.isnan(y).sum():
        data.notes.append(f"Left out {gaps:,} rows without a value of {target.name}.")
    if target.kind == "unordered":
        pairs = np.unique(np.c_[y, data.groups(group)][~np.isnan(y)], axis=0)
        sizes = np.bincount(pairs[:, 0].astype(int), minlength=len(target.classes))
        if rare := np.flatnonzero(sizes == 1).tolist():
            names = listed(repr(target.classes[code][:30]) for code in rare)
            data.notes.append(
                f"Left out {len(rare):,} classes with one document or group: {names}."
            )
            y[np.isin(y, rare)] = np.nan
    rows = np.flatnonzero(~np.isnan(y))
    if len(np.unique(y[rows])) < 2:
        raise LingprofError(
            f"{target.name} needs at least two values, and a class at least two documents."
        )
    if len(target.classes) > _MOST_CLASSES:
        raise LingprofError(f"{target.name} has more than the limit of {_MOST_CLASSES} classes.")
    return data.take(rows), y[rows]


def prepare(
    data: Data,
    name: str,
    kind: Kind | None,
    order: str | Iterable[str] | None,
    *others: str | None,
    group: str | None = None,
) -> tuple[Data, Target, Floats]:
    """The labelled rows with the features that vary, the target, and its values."""
    column = data.column(name)
    target = Target.of(column, kind, order)
    data, y = labelled(data, target, column, group)
    return data.informative(name, group, *others), target, y


def folds(y: Floats, groups: Ints, count: int, seed: int) -> Iterator[tuple[Ints, Ints]]:
    """Training and test rows. Groups are sorted by their mean value and dealt out in rounds."""
    groups = np.unique(groups, return_inverse=True)[1]
    sizes, random = np.bincount(groups), np.random.default_rng(seed)
    if count < 2 or len(sizes) < 2:
        raise LingprofError(
            "Cross-validation needs at least two folds, and two documents or groups."
        )
    count = min(count, len(sizes))
    order = np.lexsort((random.random(len(sizes)), np.bincount(groups, y) / sizes))
    rounds = random.permuted(np.tile(np.arange(count), (len(sizes) // count + 1, 1)), axis=1)
    fold = np.empty(len(sizes), int)
    fold[order] = rounds.ravel()[: len(sizes)]
    for number in range(count):
        yield np.flatnonzero(fold[groups] != number), np.flatnonzero(fold[groups] == number)


def subsets(data: Data, by: str | None) -> dict[str, Ints]:
    """The rows with each value of a column, in any letter case."""
    if by is None:
        return {"": np.arange(len(data))}
    classes = Target.of(data.column(by), "unordered", None)
    value = classes.read(data.column(by))
    if len(classes.classes) > _MOST_CLASSES:
        raise LingprofError(f"{by} has more than the limit of {_MOST_CLASSES} groups.")
    if gaps := np.isnan(value).sum():
        data.notes.append(f"{gaps:,} rows have no {by}, and belong to no group.")
    return {name: np.flatnonzero(value == code) for code, name in enumerate(classes.classes)}
