"""A family: the features that belong together, and the decorators that declare them."""

from __future__ import annotations

import copy
import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypedDict, TypeVar, Unpack, overload

from lingprof._arrays import Floats
from lingprof._errors import LingprofError
from lingprof._feature import ROW_WISE, ROWS, Feature, Method, needs_of
from lingprof._options import Option
from lingprof._resource import Resource

_F = TypeVar("_F", bound=Callable[..., Any])
_KEY = re.compile(r"\w[\w:.+-]*")


class Shared(TypedDict, total=False):
    """What a family may state for all its features, and each of them for itself."""

    source: str
    branch: str
    version: int
    languages: Iterable[str]
    needs: Iterable[str]
    resources: Iterable[Resource]
    pin: Mapping[str, Any]
    libraries: Iterable[str]
    standard: bool


class Details(Shared, total=False):
    """What a declaration may state. The key and definition default to the function's own."""

    key: str
    name: str
    definition: str
    #: The keys that the first parameters receive, where they are not named after them.
    inputs: Sequence[str]
    #: Whether a total, or a number given for each unit, is whole.
    integer: bool
    statistic: str
    report: str


class _Declare:
    """A decorator that works bare, `@family.count`, or with details, `@family.count(key=...)`."""

    def __init__(self, family: Family, method: Method) -> None:
        self._family = family
        self._method = method

    @overload
    def __call__(self, function: _F, /, **details: Unpack[Details]) -> _F: ...
    @overload
    def __call__(self, /, **details: Unpack[Details]) -> Callable[[_F], _F]: ...
    def __call__(self, function: Any = None, /, **details: Unpack[Details]) -> Any:
        def declare(function: _F) -> _F:
            self._family._add(self._method, function, details)
            return function

        return declare if function is None else declare(function)


class Family:
    """A named group of features. `shared` gives the details that all of them have.

    A function's parameters say what it receives: `tokens`, `words`, `sentences`, `paragraphs`,
    `spaces`, `nodes`, `units`, `language`, `batch` or an option. Those of a derivation name
    other features.
    """

    def __init__(
        self,
        name: str,
        description: str = "",
        *,
        options: Iterable[Option] = (),
        **shared: Unpack[Shared],
    ) -> None:
        self.name = name
        self.description = description
        self.branch = shared.get("branch", "surface")
        self.options = tuple(options)
        self._shared = shared
        self._features: dict[str, Feature] = {}
        self._generators: list[Callable[..., None]] = []

    def __repr__(self) -> str:
        return f"Family({self.name!r})"

    def __deepcopy__(self, _: object) -> Family:
        # scikit-learn copies settings, and a copy of an installed family would clash with it.
        return self

    @property
    def count(self) -> _Declare:
        """Declare the number of rows that the function's mask selects."""
        return _Declare(self, "count")

    @property
    def share(self) -> _Declare:
        """Declare the percentage of rows that a mask selects: of all, or given (mask, among)."""
        return _Declare(self, "share")

    @property
    def total(self) -> _Declare:
        """Declare the sum of the function's values, one per row. NaN adds nothing."""
        return _Declare(self, "total")

    @property
    def summary(self) -> _Declare:
        """Declare a `statistic` of the function's values, one per row. NaN is left out."""
        return _Declare(self, "summary")

    @property
    def distinct(self) -> _Declare:
        """Declare the number of different strings in the function's column, or (column, mask)."""
        return _Declare(self, "distinct")

    @property
    def measure(self) -> _Declare:
        """Declare a function that gives each of the `units` its number itself."""
        return _Declare(self, "measure")

    @property
    def each(self) -> _Declare:
        """Declare a plain Python function of one `Unit`. None, or dividing by zero, is null."""
        return _Declare(self, "each")

    @property
    def derive(self) -> _Declare:
        """Declare arithmetic on other features' columns."""
        return _Declare(self, "derive")

    def ratio(self, key: str, numerator: str, denominator: str, **details: Any) -> None:
        """Declare one feature divided by another."""
        self.derive(_ratio, key=key, inputs=(numerator, denominator), **details)

    def generate(self, function: _F) -> _F:
        """Declare features whose keys depend on options: `function(family, some_option, ...)`."""
        self._generators.append(function)
        return function

    def features(self, options: Mapping[str, Any]) -> list[Feature]:
        """The family's features under these option values."""
        family = copy.copy(self)
        family._features = dict(self._features)
        for function in self._generators:
            names = list(inspect.signature(function).parameters)[1:]
            function(family, *(options[name] for name in names))
        return list(family._features.values())

    def _add(self, method: Method, function: Callable[..., Any], own: Details) -> None:
        details: dict[str, Any] = {**self._shared, **own}
        key = details.get("key") or function.__name__
        text = details.get("definition") or (inspect.getdoc(function) or "").split("\n\n")[0]
        if not _KEY.fullmatch(key):
            raise LingprofError(f"{key!r} cannot be a feature's key. Give one with key=.")
        if stray := set(details) - set(Details.__annotations__):
            raise LingprofError(f"Feature {key} has an unknown detail, {min(stray)}.")
        if not re.fullmatch(r"mean|sd|max|p\d\d?", details.get("statistic", "mean")):
            raise LingprofError(f"The statistic of {key} must be mean, sd, max or one like p90.")
        parameters = _parameters(method, function, details.get("inputs", ()))
        if method in ROW_WISE and set(ROWS).isdisjoint(parameters.values()):
            raise LingprofError(f"Feature {key} needs a parameter named one of {', '.join(ROWS)}.")
        needs = _names(details.get("needs", ()))
        definition = " ".join(text.split())
        whole = method in ("total", "measure", "each") and details.get("integer", False)
        # Declaring a key again replaces it, as running a notebook cell again must.
        self._features[key] = Feature(
            key=key,
            name=details.get("name") or re.split(r"[,:;]|\.$| \(", definition)[0] or key,
            definition=definition,
            source=details.get("source", ""),
            branch=details.get("branch", self.branch),
            family=self.name,
            version=details.get("version", 1),
            languages=_names(details["languages"]) if "languages" in details else None,
            needs=needs if method == "derive" else needs | needs_of(function, parameters),
            resources=tuple(details.get("resources", ())),
            statistic=details.get("statistic", "mean"),
            libraries=tuple(details.get("libraries", ())),
            standard=details.get("standard", True),
            report=details.get("report", ""),
            method=method,
            function=function,
            parameters=parameters,
            pin=dict(details.get("pin", {})),
            integer=method in ("count", "distinct") or whole,
        )


def _ratio(numerator: Floats, denominator: Floats) -> Floats:
    return numerator / denominator


def _names(names: Iterable[str]) -> frozenset[str]:
    return frozenset([names] if isinstance(names, str) else names)


def _parameters(
    method: Method, function: Callable[..., Any], inputs: Sequence[str]
) -> dict[str, str]:
    """What each parameter receives. One with a default keeps it, which lets a loop bind values."""
    found = inspect.signature(function).parameters.values()
    names = [parameter.name for parameter in found if parameter.default is parameter.empty]
    given = ["unit"] if method == "each" else inputs
    return dict(zip(names, [*given, *names[len(given) :]], strict=True))
