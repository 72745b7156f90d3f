"""Families with an open vocabulary, and the task that counts their patterns."""

from __future__ import annotations

import copy
import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import attrs
import numpy as np

from lingprof._arrays import Array, Ints, changes
from lingprof._batch import Batch, from_batch
from lingprof._errors import LingprofError, TextError, describe, unknown
from lingprof._feature import CONTEXT, needs_of
from lingprof._options import Option
from lingprof._plain import each_unit
from lingprof._strings import Strings
from lingprof._task import Task
from lingprof._units import Units

#: Occurrences of patterns: the row of a token in each, and each one's name.
Found: TypeAlias = Iterator[tuple[Ints, Iterable[str]]]


@attrs.frozen(eq=False)
class Learner:
    """What a pattern family learns from the training texts, such as a grammar."""

    #: Takes what it needs from one batch. Its parameters are like those of the family's function.
    gather: Callable[..., Any]
    #: Turns the list of all that was gathered, and any options that it names, into JSON data.
    learn: Callable[..., Any]
    #: Turns that data into what the family's function receives as `learned`.
    load: Callable[[Any], Any] = copy.deepcopy


@attrs.frozen(eq=False, repr=False)
class PatternFamily:
    """Named counts from an open vocabulary. Give all but the first two fields by keyword.

    The function's parameters are those of a foundation, `using` or `learned`. It yields pairs of
    token rows and names. If it takes a `unit`, it returns the names in that one unit instead.
    """

    name: str
    function: Callable[..., Any]
    #: By default, the function's docstring.
    definition: str = attrs.Factory(
        lambda self: " ".join((inspect.getdoc(self.function) or "").split()), takes_self=True
    )
    source: str = ""
    version: int = 1
    options: Sequence[Option] = ()
    #: From the options' values to the sets of annotations that would do, the best first. The
    #: function's parameter `using` receives the one chosen. By default its code tells the needs.
    reads: Callable[[Mapping[str, Any]], Sequence[Set[str]]] | None = None
    learner: Learner | None = None

    def __repr__(self) -> str:
        return f"PatternFamily({self.name!r})"

    def __deepcopy__(self, _: object) -> PatternFamily:
        return self

    def options_among(self, known: Iterable[str]) -> set[str]:
        """The options that it declares, and those of other families that its function takes."""
        taken = set(_parameters(self.function)).intersection(known)
        return taken | {option.name for option in self.options}

    def alternatives(self, options: Mapping[str, Any]) -> Sequence[Set[str]]:
        if self.reads:
            return self.reads(options)
        return [needs_of(self.function, {name: name for name in _parameters(self.function)})]


def choose_patterns(selection: Any, known: Mapping[str, PatternFamily]) -> list[PatternFamily]:
    """The families that names, with commas or in a list, and PatternFamily objects stand for."""
    families = []
    for item in [selection] if isinstance(selection, str | PatternFamily) else selection:
        if isinstance(item, PatternFamily):
            families.append(item)
            continue
        for name in filter(None, map(str.strip, str(item).split(","))):
            if name not in known:
                raise unknown("pattern family", name, known)
            families.append(known[name])
    if not families:
        raise LingprofError(f"Name a pattern family: {', '.join(known)}.")
    return list(dict.fromkeys(families))


class Counts(NamedTuple):
    """One unit's patterns. The units of a batch share its list of (family, name) pairs."""

    names: Sequence[tuple[str, Sequence[str]]]
    ids: Array
    counts: Array


@attrs.frozen(eq=False)
class Counting:
    """A run that counts patterns or, with `learned` None, gathers what they are learned from."""

    families: Sequence[str | PatternFamily]
    learned: Mapping[str, Any] | None

    def task(
        self,
        families: Sequence[PatternFamily],
        options: Mapping[str, Any],
        lack: Callable[[Set[str]], str | None],
    ) -> tuple[Task, dict[str, Any]]:
        """The task for a backend, and its part of the signature.

        `lack` says why the backend cannot give a set of annotations.
        """
        extra: dict[str, dict[str, Any]] = {}
        for family in families:
            choices = family.alternatives(options)
            using = next((frozenset(needs) for needs in choices if not lack(needs)), None)
            if using is None:
                raise LingprofError(f"{family.name} cannot be computed: {lack(choices[-1])}")
            extra[family.name] = {**options, "using": using}
            if family.learner and self.learned is not None:
                extra[family.name]["learned"] = family.learner.load(self.learned[family.name])

        def gather(batch: Batch, units: Units) -> list[Any]:
            gathered = {
                f.name: f.learner.gather(
                    **_arguments(f.learner.gather, batch, units, extra[f.name])
                )
                for f in families
                if f.learner
            }
            return [gathered, *[None] * len(units)][: len(units)]

        def count(batch: Batch, units: Units) -> list[Counts]:
            return _tally([(f, *_find(f, batch, units, extra[f.name])) for f in families], units)

        needs = {need for values in extra.values() for need in values["using"]}
        about = {
            f.name: {"version": f.version, "from": sorted(extra[f.name]["using"])} for f in families
        }
        return Task("Patterns", gather if self.learned is None else count, needs), about


def _parameters(function: Callable[..., Any]) -> list[str]:
    found = inspect.signature(function).parameters.values()
    return [parameter.name for parameter in found if parameter.default is parameter.empty]


def _arguments(
    function: Callable[..., Any], batch: Batch, units: Units, values: Mapping[str, Any]
) -> dict[str, Any]:
    names = _parameters(function)
    for name in set(names) - {*values, *CONTEXT}:
        raise unknown("parameter", name, [*CONTEXT, *values], f"{function.__name__} asks for it.")
    return {n: values[n] if n in values else from_batch(n, batch, units, values) for n in names}


def learn(family: PatternFamily, gathered: Sequence[Any], options: Mapping[str, Any]) -> Any:
    assert family.learner is not None
    names = _parameters(family.learner.learn)[1:]
    return family.learner.learn(gathered, **{name: options[name] for name in names})


def _find(
    family: PatternFamily, batch: Batch, units: Units, values: Mapping[str, Any]
) -> tuple[Ints, Strings]:
    """The unit and the name of every occurrence."""
    arguments = _arguments(family.function, batch, units, values)
    places: list[Ints] = [np.zeros(0, np.intp)]
    names: list[str] = []
    try:
        if "unit" in arguments:
            for row, unit in enumerate(each_unit(batch, arguments.pop("unit"), units)):
                own = list(Counter(family.function(unit=unit, **arguments)).elements())
                places.append(np.full(len(own), row))
                names += map(str, own)
        else:
            unit_of = units.of(batch.tokens)
            for token, found in family.function(**arguments):
                places.append(unit_of[token])
                names += found
    except LingprofError:
        raise
    except Exception as error:
        raise TextError(f"{family.name} failed: {describe(error)}") from error
    if sum(map(len, places)) != len(names):
        raise LingprofError(f"{family.name} must yield one name for each token row.")
    return np.concatenate(places), Strings.of(names)


def _tally(found: Sequence[tuple[PatternFamily, Ints, Strings]], units: Units) -> list[Counts]:
    names = [(family.name, strings.values) for family, _, strings in found]
    shifts = np.cumsum([0, *(len(values) for _, values in names)])
    width = max(int(shifts[-1]), 1)
    parts = zip(found, shifts, strict=False)
    pairs = np.concatenate([unit * width + s.ids + shift for (_, unit, s), shift in parts])
    pairs.sort()
    first = np.flatnonzero(changes(pairs))
    counts = np.diff(first, append=len(pairs)).astype(np.int32)
    unit, ids = np.divmod(pairs[first], width)
    edges = unit.searchsorted(np.arange(len(units) + 1)).tolist()
    return [Counts(names, ids[a:b], counts[a:b]) for a, b in pairwise(edges)]
