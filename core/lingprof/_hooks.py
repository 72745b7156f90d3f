"""The hooks that a plugin can implement. Each returns a list of what the plugin declares."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import attrs
import pluggy

from lingprof._backend import Backend
from lingprof._family import Family
from lingprof._language import Language
from lingprof._patterns import PatternFamily
from lingprof._resource import Resource

hookimpl = pluggy.HookimplMarker("lingprof")
_hookspec = pluggy.HookspecMarker("lingprof")


@attrs.frozen(eq=False)
class Preset:
    """A named selection: a list of keys and groups, or a mapping from column names to keys."""

    name: str
    description: str
    members: Sequence[str] | Mapping[str, str]


@_hookspec
def lingprof_families() -> Iterable[Family | PatternFamily]:
    """Families of features, and of patterns."""
    raise NotImplementedError


@_hookspec
def lingprof_presets() -> Iterable[Preset]:
    """Named selections."""
    raise NotImplementedError


@_hookspec
def lingprof_backends() -> Iterable[Backend]:
    """Sources of annotations."""
    raise NotImplementedError


@_hookspec
def lingprof_languages() -> Iterable[Language]:
    """Descriptions of languages."""
    raise NotImplementedError


@_hookspec
def lingprof_resources() -> Iterable[Resource]:
    """Models and tables for `lingprof resources`, beyond those of features and languages."""
    raise NotImplementedError


@_hookspec
def lingprof_commands() -> Iterable[Callable[..., None]]:
    """Functions that become `lingprof` commands, with parameters as Typer reads them."""
    raise NotImplementedError
