"""What a user decides about a run, checked."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, get_args

import attrs

from lingprof._clean import Lines
from lingprof._errors import LingprofError, unknown
from lingprof._family import Family
from lingprof._feature import Feature
from lingprof._patterns import Counting
from lingprof._task import Task
from lingprof._units import Level

Selectable: TypeAlias = str | Family | Feature


def selection(features: Selectable | Iterable[Selectable]) -> tuple[str | Family, ...]:
    items = [features] if isinstance(features, str | Family | Feature) else features
    names: list[str | Family] = []
    for item in items:
        if isinstance(item, str):
            names += filter(None, map(str.strip, item.split(",")))
        elif isinstance(item, Family | Feature):
            names.append(item if isinstance(item, Family) else item.key)
        else:
            raise LingprofError(f"Select features by name, Feature or Family, not by {item!r}.")
    return tuple(names)


def _model(model: str | os.PathLike[str] | None) -> str | None:
    if not isinstance(model, str | os.PathLike | None):
        raise LingprofError(
            "model takes a name or a path. To use a pipeline that you have loaded, "
            "pass the documents that it parsed in place of the texts."
        )
    return None if model is None else os.fspath(model)


def _spelt(pattern: re.Pattern[str]) -> str:
    """The pattern with its flags inside it, since a signature and a model keep only its text."""
    if pattern.flags == re.compile(pattern.pattern, re.MULTILINE).flags:
        return pattern.pattern
    flags = "".join(letter for letter in "aimsx" if pattern.flags & getattr(re, letter.upper()))
    bare = re.sub(r"\A(\(\?[a-z]+\))+", "", pattern.pattern) + "\n" * ("x" in flags)
    return f"(?{flags}{'-m' * ('m' not in flags)}:{bare})"


def _pattern(pattern: str | re.Pattern[str] | None) -> re.Pattern[str] | None:
    if isinstance(pattern, re.Pattern):
        pattern = _spelt(pattern)
    try:
        return None if pattern is None else re.compile(pattern, re.MULTILINE)
    except re.error as error:
        raise LingprofError(f"ignore={pattern!r} is not a regular expression: {error}.") from None


@attrs.frozen(kw_only=True, eq=False)
class Settings:
    """All that another process needs to do the same work."""

    features: tuple[str | Family, ...] = attrs.field(converter=selection)
    task: Task | Counting | None
    language: str
    backend: str | None
    model: str | None = attrs.field(converter=_model)
    level: Level
    lines: Lines
    ignore: re.Pattern[str] | None = attrs.field(converter=_pattern)
    options: Mapping[str, Any]
    remember: bool

    def __attrs_post_init__(self) -> None:
        for name, kind in (("level", Level), ("lines", Lines)):
            if getattr(self, name) not in get_args(kind):
                raise unknown(name, str(getattr(self, name)), get_args(kind))
