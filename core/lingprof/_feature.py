"""The record that defines a feature."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeAlias

import attrs

from lingprof._annotations import COLUMNS
from lingprof._language import Language
from lingprof._resource import Resource

#: How a feature's function is used: the name of the Family method that declared it.
Method: TypeAlias = Literal[
    "count", "share", "total", "summary", "distinct", "measure", "each", "derive"
]

#: What a foundation's parameters can ask for, besides options.
ROWS = ("tokens", "words", "sentences", "paragraphs", "spaces", "nodes")
#: The methods whose functions give a value for each row, which tells what was counted.
ROW_WISE = ("count", "share", "total", "summary", "distinct")
CONTEXT = (*ROWS, "units", "unit", "language", "batch")

_NEEDS = COLUMNS | {
    "sentences": "sentences",
    "spaces": "layout",
    "nodes": "phrases",
    "feature": "morphology",
    **dict.fromkeys(("base_relation", "is_root", "has_dependent", "dependents"), "dependencies"),
    "syllables": "syllables",
    "is_stop": "stop_words",
    "connectives": "connectives",
    "vectors": "vectors",
}


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Feature:
    """One column of the table. Search, the reference and the signature come from these records."""

    key: str
    name: str
    definition: str
    source: str
    branch: str
    family: str
    #: Rises when the definition changes.
    version: int
    #: The languages that it is defined for, or None for all.
    languages: frozenset[str] | None
    #: What it needs from the backend and the language. A derivation has those of its inputs.
    needs: frozenset[str]
    resources: tuple[Resource, ...]
    method: Method
    function: Callable[..., Any]
    #: What each parameter of the function receives: an input's key, an option or a batch's rows.
    parameters: Mapping[str, str]
    #: Option values that hold for this feature and its inputs, whatever the user sets.
    pin: Mapping[str, Any]
    integer: bool
    #: A summary's statistic: mean, sd, max, or a percentile such as p90.
    statistic: str = "mean"
    #: The installed libraries whose data it reads. Their versions go in the signature.
    libraries: tuple[str, ...] = ()
    #: False if `standard` leaves it out whatever its resources.
    standard: bool = True
    #: If set, a run ends by reporting this count under this heading, with its commonest words.
    report: str = ""
    #: The keys that a derivation is computed from.
    inputs: tuple[str, ...] = ()
    #: The options that change its value.
    options: frozenset[str] = frozenset()

    def __repr__(self) -> str:
        return f"Feature({self.key}: {self.definition})"

    @property
    def formulation(self) -> str:
        return "derivation" if self.method == "derive" else "foundation"

    @property
    def restricted(self) -> bool:
        """Whether it reads a table whose licence limits its use."""
        return any(resource.restricted for resource in self.resources)

    def applies_to(self, language: Language) -> bool:
        defined = self.languages is None or language.code in self.languages
        return defined and not language.lacks(self.needs)

    @property
    def formula(self) -> str | None:
        """A derivation's arithmetic, read from its code so that the two cannot differ."""
        if self.method != "derive":
            return None
        try:
            tree = ast.parse(textwrap.dedent(inspect.getsource(self.function))).body[0]
        except (OSError, TypeError, SyntaxError):
            return None
        if not isinstance(tree, ast.FunctionDef):
            return None
        body = tree.body[bool(ast.get_docstring(tree)) :]
        if len(body) != 1 or not isinstance(body[0], ast.Return) or body[0].value is None:
            return None
        parameters = inspect.signature(self.function).parameters.values()
        names = {p.name: repr(p.default) for p in parameters} | dict(self.parameters)
        for node in ast.walk(body[0]):
            if isinstance(node, ast.Name):
                node.id = names.get(node.id, node.id)
        return ast.unparse(body[0].value).replace("np.", "")

    def to_dict(self) -> dict[str, Any]:
        """The record as plain data, as `lingprof features --json` prints it."""
        plain = ("key", "name", "definition", "source", "branch", "family", "formulation")
        return {name: getattr(self, name) for name in (*plain, "formula", "version")} | {
            "inputs": list(self.inputs),
            "languages": None if self.languages is None else sorted(self.languages),
            "needs": sorted(self.needs),
            "resources": [resource.name for resource in self.resources],
            "restricted": self.restricted,
            "options": sorted(self.options),
        }


def needs_of(function: Callable[..., Any], parameters: Mapping[str, str]) -> set[str]:
    """The annotations that a foundation's code names, as in `tokens.lemma`, helpers included.

    A miss is harmless: reading a column that was not asked for raises an error.
    """
    names = set(parameters.values())
    scope = getattr(function, "__globals__", {})
    pending = [function.__code__] if inspect.isfunction(function) else []
    seen = set()
    while pending:
        code = pending.pop()
        if code not in seen:
            seen.add(code)
            names.update(code.co_names)
            pending += filter(inspect.iscode, code.co_consts)
            helpers = [inspect.unwrap(f) for f in map(scope.get, code.co_names) if callable(f)]
            pending += [helper.__code__ for helper in helpers if inspect.isfunction(helper)]
    return {_NEEDS[name] for name in names if name in _NEEDS}
