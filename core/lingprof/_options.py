"""Typed options, and the ones that the core itself has."""

import math
import numbers
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from lingprof._errors import LingprofError, listed, unknown

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


class Files(dict[str, Path]):
    """The value of an option that names several files."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))


@attrs.frozen
class Option:
    """A setting that users give as `options={name: value}` or `--set name=value`."""

    name: str
    default: Any
    description: str
    #: bool, int, float, str, Path for a file, or dict for named files. Else that of the default.
    type: Any = attrs.field(default=attrs.Factory(lambda self: type(self.default), takes_self=True))
    choices: Sequence[Any] = ()
    minimum: float = -math.inf
    maximum: float = math.inf

    def check(self, value: Any) -> Any:
        """The value as this option's type. Text is parsed, as the command line gives it."""
        if value is None and self.default is None:
            return None
        if self.type is Path:
            return self._file(value)
        if self.type is dict:
            if not isinstance(value, Mapping):
                raise LingprofError(f"Option {self.name} maps names to files; got {value!r}.")
            return Files({str(name): self._file(file) for name, file in value.items()})
        try:
            return self._convert(value)
        except (KeyError, ValueError):
            allowed = f"one of {listed(self.choices)}" if self.choices else _KINDS[self.type]
            allowed += f", at least {self.minimum}" * (self.minimum > -math.inf)
            allowed += f", at most {self.maximum}" * (self.maximum < math.inf)
            raise LingprofError(f"Option {self.name} must be {allowed}; got {value!r}.") from None

    def _file(self, value: Any) -> Path:
        if not isinstance(value, str | os.PathLike) or not Path(value).expanduser().is_file():
            raise LingprofError(f"Option {self.name} takes a file, and there is none at {value}.")
        return Path(value).expanduser().resolve()

    def _convert(self, value: Any) -> Any:
        if self.type is bool:
            return _TRUTH[str(value).lower()]
        kind = {int: numbers.Integral, float: numbers.Real}.get(self.type, self.type)
        if isinstance(value, bool) or not isinstance(value, str | kind):
            raise ValueError(value)
        value = self.type(value)
        if self.type in (int, float) and not (
            math.isfinite(value) and self.minimum <= value <= self.maximum
        ):
            raise ValueError(value)
        if self.choices and value not in self.choices:
            raise ValueError(value)
        return value


#: The two options that decide what `words` holds, at the values that give the written words.
WRITTEN_WORDS: Mapping[str, Any] = {"stop_words": True, "punctuations": False}

CORE_OPTIONS = (
    Option("stop_words", True, "Count stop words as words."),
    Option("punctuations", False, "Count punctuation tokens as words."),
    Option("round_decimal", None, "Round to this many decimals.", int, minimum=0, maximum=15),
    Option("fill_null", None, "Put this number where a value is undefined.", float),
)


def settle_options(declared: Mapping[str, Option], given: Mapping[str, Any]) -> dict[str, Any]:
    """Every declared option's value: the one given, checked, or else its default."""
    for name in given:
        if name not in declared:
            raise unknown("option", name, declared)
    return {
        name: option.check(given[name]) if name in given else option.default
        for name, option in declared.items()
    }
