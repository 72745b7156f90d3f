"""Finds the installed plugins and holds what they declare."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

import attrs
import pluggy

from lingprof import _hooks
from lingprof._backend import Backend
from lingprof._errors import LingprofError, describe, unknown, warn
from lingprof._family import Family
from lingprof._feature import CONTEXT
from lingprof._hooks import Preset
from lingprof._language import Language
from lingprof._options import CORE_OPTIONS, Option
from lingprof._patterns import PatternFamily
from lingprof._resource import Resource

HOOKS = {
    "families": Family | PatternFamily,
    "presets": Preset,
    "backends": Backend,
    "languages": Language,
    "resources": Resource,
    "commands": Callable,
}
#: Names that the output or the selection uses itself.
_RESERVED = ("id", "paragraph", "sentence", "text", "problem", "standard", "all")
_COMMANDS = ("extract", "features", "explain", "methods", "plugins", "resources")


@attrs.frozen(eq=False)
class Plugin:
    """One entry point, or one family passed in by the user, and what it declares."""

    name: str
    distribution: str = ""
    version: str = ""
    families: tuple[Family, ...] = ()
    patterns: tuple[PatternFamily, ...] = ()
    presets: tuple[Preset, ...] = ()
    backends: tuple[Backend, ...] = ()
    languages: tuple[Language, ...] = ()
    resources: tuple[Resource, ...] = ()
    commands: tuple[Callable[..., None], ...] = ()
    #: Where its BibTeX entries are, if it has any.
    references: Path | None = None
    #: Why it could not be loaded, if it could not.
    failure: str | None = None

    @property
    def built_in(self) -> bool:
        return self.distribution == "lingprof"

    @property
    def options(self) -> list[Option]:
        owners: list[Family | PatternFamily | Backend] = [
            *self.families,
            *self.patterns,
            *self.backends,
        ]
        return list(dict.fromkeys(option for owner in owners for option in owner.options))


class Registry:
    """Everything that the plugins declare, with one owner for each name."""

    def __init__(self, plugins: Iterable[Plugin] = ()) -> None:
        self.plugins: list[Plugin] = []
        self.presets: dict[str, Preset] = {}
        self.patterns: dict[str, PatternFamily] = {}
        self.backends: dict[str, Backend] = {}
        self.languages: dict[str, Language] = {}
        self.resources: dict[str, Resource] = {}
        self.options = {option.name: option for option in CORE_OPTIONS}
        self._owners = {("name", name): "lingprof itself" for name in _RESERVED}
        self._owners |= {("option", name): "lingprof itself" for name in [*self.options, *CONTEXT]}
        self._owners |= {("command", name): "lingprof itself" for name in _COMMANDS}
        self._keys: set[str] = set()
        for plugin in plugins:
            self.add(plugin)

    def add(self, plugin: Plugin) -> None:
        """Take in all that a plugin declares or, if any of its names is taken, nothing."""
        defaults = {o.name: o.default for o in [*self.options.values(), *plugin.options]}
        features = [f for family in plugin.families for f in family.features(defaults)]
        names = [feature.key for feature in features]
        names += [family.name for family in plugin.families] + [p.name for p in plugin.presets]
        names += [family.name for family in plugin.patterns]
        claims = [("name", name) for name in names]
        claims += [("option", option.name) for option in plugin.options]
        claims += [("backend", backend.name) for backend in plugin.backends]
        claims += [("language", item.code) for item in plugin.languages if not item.generic]
        claims += [("command", command.__name__) for command in plugin.commands]
        owners = dict(self._owners)
        for kind, name in claims:
            if (kind, name) in owners:
                raise clash(kind, name, owners[kind, name], plugin.name)
            owners[kind, name] = plugin.name
        # A parameter's name must say whether it receives a feature or an option.
        options = {name for kind, name in owners if kind == "option"}
        keys = self._keys | {feature.key for feature in features}
        for name in options & keys:
            raise clash(
                "name", name, f"an option of {owners['option', name]}", owners["name", name]
            )
        # Branches share the namespace, but any number of plugins may add to one.
        for branch in {feature.branch for feature in features}:
            if owners.setdefault(("name", branch), "a branch") != "a branch":
                raise clash("name", branch, owners["name", branch], f"a branch of {plugin.name}")
        resources = dict(self.resources)
        used = [resource for feature in features for resource in feature.resources]
        used += [resource for item in plugin.languages for resource in item.syllable_resources]
        for resource in [*plugin.resources, *used]:
            owner = owners.setdefault(("resource", resource.name), plugin.name)
            if resources.setdefault(resource.name, resource) != resource:
                raise clash("resource", resource.name, owner, plugin.name)

        self._owners, self._keys, self.resources = owners, keys, resources
        self.plugins.append(plugin)
        self.presets |= {preset.name: preset for preset in plugin.presets}
        self.patterns |= {family.name: family for family in plugin.patterns}
        self.backends |= {backend.name: backend for backend in plugin.backends}
        self.options |= {option.name: option for option in plugin.options}
        for language in plugin.languages:
            if not (language.generic and language.code in self.languages):
                self.languages[language.code] = language

    def unpackaged(self, items: Iterable[object]) -> list[Family | PatternFamily]:
        """The families among these items that no plugin declares."""
        packaged = {f for plugin in self.plugins for f in (*plugin.families, *plugin.patterns)}
        families = (item for item in items if isinstance(item, Family | PatternFamily))
        return [family for family in dict.fromkeys(families) if family not in packaged]

    def including(self, families: Iterable[Family | PatternFamily]) -> Registry:
        """This registry with families that were never packaged, such as a notebook's."""
        added = [Plugin(f"the family {family.name}", **_by_kind([family])) for family in families]
        return Registry([*self.plugins, *added]) if added else self

    def language(self, code: str) -> Language:
        """The language with this code or English name, in any letter case."""
        for language in self.languages.values():
            if code.lower() in (language.code, language.name.lower()):
                return language
        names = [*self.languages, *(language.name for language in self.languages.values())]
        raise unknown("language", code, names)

    def backend(self, name: str) -> Backend:
        if name not in self.backends:
            raise unknown("backend", name, self.backends)
        return self.backends[name]

    def resource(self, name: str) -> Resource:
        if name not in self.resources:
            raise unknown("resource", name, self.resources)
        return self.resources[name]


def clash(kind: str, name: str, first: str, second: str) -> LingprofError:
    return LingprofError(f"The {kind} {name!r} belongs to both {first} and {second}. Rename one.")


@functools.cache
def installed() -> Registry:
    """The registry of the installed plugins. One that fails is reported and left out."""
    registry = Registry()
    points = [(point, point.dist) for point in metadata.entry_points(group="lingprof")]
    found = [(Plugin(p.name, dist.name, dist.version), p) for p, dist in points if dist]
    for plugin, point in sorted(found, key=lambda pair: (not pair[0].built_in, pair[0].name)):
        try:
            registry.add(attrs.evolve(plugin, **_declarations(point.load(), plugin.name)))
        except (Exception, SystemExit) as error:
            registry.plugins.append(attrs.evolve(plugin, failure=describe(error)))
            warn(f"The plugin {plugin.name} was not loaded: {describe(error)}")
    return registry


def _declarations(module: object, name: str) -> dict[str, Any]:
    # A manager each, so that a failure or a misspelt hook is traced to its own plugin.
    manager = pluggy.PluginManager("lingprof")
    manager.add_hookspecs(_hooks)
    manager.register(module, name)
    manager.check_pending()
    declared: dict[str, Any] = {}
    for hook, kind in HOOKS.items():
        results = getattr(manager.hook, f"lingprof_{hook}")()
        declared[hook] = tuple(item for result in results for item in result)
        for item in declared[hook]:
            if not isinstance(item, kind):  # type: ignore[arg-type]
                raise LingprofError(f"lingprof_{hook} returned {item!r}, which is the wrong type.")
    if file := getattr(module, "__file__", None):
        declared["references"] = Path(file).with_name("references.bib")
    return declared | _by_kind(declared["families"])


def _by_kind(families: Sequence[object]) -> dict[str, Any]:
    return {
        "families": tuple(family for family in families if isinstance(family, Family)),
        "patterns": tuple(family for family in families if isinstance(family, PatternFamily)),
    }
