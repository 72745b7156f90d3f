"""Computes a selection of features on a batch, each once for the options that matter to it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import attrs
import numpy as np

from lingprof._arrays import Array, Floats, Mask, frozen
from lingprof._batch import Batch, from_batch
from lingprof._catalogue import Catalogue
from lingprof._errors import LingprofError, TextError, describe
from lingprof._feature import ROWS, Feature
from lingprof._plain import each_unit
from lingprof._rows import Rows
from lingprof._strings import Strings
from lingprof._units import Units


@attrs.frozen(eq=False)
class Step:
    """One feature under one set of option values."""

    feature: Feature
    options: Mapping[str, Any]
    #: The step that gives each of a derivation's parameters its column.
    inputs: Mapping[str, int]
    #: The parameters that receive options.
    constants: Mapping[str, Any]

    def arguments(self, batch: Batch, units: Units) -> dict[str, Any]:
        """What a foundation's parameters receive."""
        return {
            parameter: self.constants[parameter]
            if parameter in self.constants
            else from_batch(name, batch, units, self.options)
            for parameter, name in self.feature.parameters.items()
        }

    def selection(self, batch: Batch, units: Units) -> tuple[Rows, Any, Mask | None]:
        """A row-wise feature's rows, its function's value for each, and which rows it is among."""
        feature, arguments = self.feature, self.arguments(batch, units)
        rows = next(arguments[p] for p, name in feature.parameters.items() if name in ROWS)
        result = feature.function(**arguments)
        paired = isinstance(result, tuple) and feature.method in ("share", "distinct")
        result, among = (result[0], self._mask(result[1], rows)) if paired else (result, None)
        if feature.method == "distinct":
            if not isinstance(result, Strings) or len(result) != len(rows):
                raise _misdeclared(feature, "a column of strings, or such a column and a mask")
        elif feature.method in ("total", "summary"):
            if (result := np.asarray(result)).shape != rows.token.shape:
                raise _misdeclared(feature, "one number for each row")
        else:
            result = self._mask(result, rows)
            result = result if among is None else result & among
        return rows, result, among

    def _mask(self, result: Any, rows: Rows) -> Mask:
        mask = np.asarray(result)
        if mask.shape != rows.token.shape or (mask.dtype != bool and len(mask)):
            raise _misdeclared(self.feature, "true or false for each row")
        return mask.astype(bool, copy=False)


class Plan:
    """The steps that give these features, with inputs before the derivations that use them."""

    def __init__(self, catalogue: Catalogue, features: Iterable[Feature]) -> None:
        self._catalogue = catalogue
        self._numbers: dict[tuple[Any, ...], int] = {}
        self.steps: list[Step] = []
        self._outputs = [self._add(feature, catalogue.options) for feature in features]
        self._consumed = {number for step in self.steps for number in step.inputs.values()}

    def _add(self, feature: Feature, options: Mapping[str, Any]) -> int:
        identity = (feature.key, *(options[name] for name in sorted(feature.options)))
        if identity not in self._numbers:
            options = {**options, **feature.pin}
            names = feature.parameters.items()
            inputs = {
                parameter: self._add(self._catalogue[name], options)
                for parameter, name in names
                if name in feature.inputs
            }
            constants = {parameter: options[name] for parameter, name in names if name in options}
            self._numbers[identity] = len(self.steps)
            self.steps.append(Step(feature, options, inputs, constants))
        return self._numbers[identity]

    def run(self, batch: Batch, units: Units) -> Floats:
        """One row for each feature and one column for each unit, with NaN for undefined."""
        columns = self.columns(batch, units)
        values = np.array([columns[number] for number in self._outputs])
        return defined(values.reshape(len(self._outputs), len(units)))

    def columns(self, batch: Batch, units: Units) -> list[Floats]:
        """Every step's values."""
        columns: list[Floats] = []
        shape = (len(units),)
        with np.errstate(all="ignore"):
            for number, step in enumerate(self.steps):
                feature = step.feature
                try:
                    if feature.method == "derive":
                        inputs = {name: columns[i] for name, i in step.inputs.items()}
                        column = feature.function(**inputs, **step.constants)
                    else:
                        column = _foundation(step, batch, units)
                    column = np.asarray(column, float)
                except LingprofError:
                    raise
                except Exception as error:
                    raise TextError(f"{feature.key} failed: {describe(error)}") from error
                if column.shape != shape:
                    raise _misdeclared(feature, "an array with one number for each unit")
                if number in self._consumed:
                    # Infinity must not become a plausible zero in a later division.
                    column = frozen(column if feature.integer else defined(column))
                columns.append(column)
        return columns


def defined(values: Floats) -> Floats:
    return np.where(np.isinf(values), np.nan, values)


def _foundation(step: Step, batch: Batch, units: Units) -> Array | list[float]:
    feature = step.feature
    if feature.method == "measure":
        return np.asarray(feature.function(**step.arguments(batch, units)))
    if feature.method == "each":
        rest = step.arguments(batch, units)
        words = rest.pop(next(iter(feature.parameters)))
        return [_call(feature, unit, rest) for unit in each_unit(batch, words, units)]
    rows, result, among = step.selection(batch, units)
    if feature.method == "distinct":
        return units.distinct(rows, result, among)
    if feature.method == "total":
        return units.sum(rows, result)
    if feature.method == "summary":
        if feature.statistic.startswith("p"):
            return units.percentile(rows, result, int(feature.statistic[1:]))
        return np.asarray(getattr(units, feature.statistic)(rows, result))
    if feature.method == "count":
        return units.count(rows, result)
    return np.divide(100 * units.count(rows, result), units.count(rows, among))


def _call(feature: Feature, unit: object, arguments: Mapping[str, Any]) -> float:
    try:
        value = feature.function(unit, **arguments)
    except ZeroDivisionError:
        return np.nan
    return np.nan if value is None else float(value)


def _misdeclared(feature: Feature, wanted: str) -> LingprofError:
    return LingprofError(
        f"{feature.key} is declared with {feature.method}, so it must return {wanted}."
    )
