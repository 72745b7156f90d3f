"""The dependency graph of features: what each is computed from, and so what each needs."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any

import attrs

from lingprof._errors import LingprofError, unknown
from lingprof._feature import CONTEXT, Feature
from lingprof._options import WRITTEN_WORDS, settle_options
from lingprof._registry import Plugin, Registry, clash, installed


class Catalogue:
    """Every feature of a registry under one set of option values."""

    def __init__(self, registry: Registry, options: Mapping[str, Any]) -> None:
        self.registry = registry
        self.options = settle_options(registry.options, options)
        self.owners: dict[str, Plugin] = {}
        self._declared: dict[str, Feature] = {}
        for plugin in registry.plugins:
            for family in plugin.families:
                for feature in family.features(self.options):
                    if (key := feature.key) in self.owners:
                        raise clash("name", key, self.owners[key].name, plugin.name)
                    self.owners[key], self._declared[key] = plugin, feature
        self._resolved: dict[str, Feature] = {}

    def __getitem__(self, key: str) -> Feature:
        """A feature's record, with all that it inherits from its inputs."""
        return self._resolve(key, ())

    def groups(self) -> dict[str, list[str]]:
        """The keys of each family and branch."""
        groups: dict[str, list[str]] = {}
        for key, feature in self._declared.items():
            for name in (feature.family, feature.branch):
                groups.setdefault(name, []).append(key)
        return groups

    def usable(self) -> list[Feature]:
        """The features whose declarations are sound; asking for another by key says what is not."""
        features = []
        for key in self._declared:
            try:
                features.append(self[key])
            except LingprofError:
                continue
        return features

    def _resolve(self, key: str, users: tuple[str, ...]) -> Feature:
        if key in self._resolved:
            return self._resolved[key]
        if key in users:
            raise LingprofError(f"Features depend on each other: {' -> '.join([*users, key])}.")
        if key not in self._declared:
            hint = f"It is an input of {users[-1]}." if users else ""
            raise unknown("feature", key, self._declared, hint)
        feature = self._declared[key]
        pin = settle_options(self.registry.options, feature.pin)
        options = {name for name in feature.parameters.values() if name in self.options}
        others = [name for name in feature.parameters.values() if name not in options]
        inputs = []
        if feature.method == "derive":
            inputs = [self._resolve(name, (*users, key)) for name in others]
        else:
            for name in set(others) - set(CONTEXT):
                valid = [*CONTEXT, *self.options]
                raise unknown("parameter", name, valid, f"The feature {key} asks for it.")
            if "words" in others or "unit" in others:
                options |= set(WRITTEN_WORDS)
        everything = [feature, *inputs]
        limits = [item.languages for item in everything if item.languages is not None]
        self._resolved[key] = attrs.evolve(
            feature,
            inputs=tuple(item.key for item in inputs),
            languages=frozenset.intersection(*limits) if limits else None,
            needs=frozenset().union(*(item.needs for item in everything)),
            resources=tuple(dict.fromkeys(r for item in everything for r in item.resources)),
            standard=all(item.standard for item in everything),
            pin={name: pin[name] for name in feature.pin},
            options=frozenset(options.union(*(item.options for item in inputs)) - set(feature.pin)),
        )
        return self._resolved[key]


@functools.cache
def default_catalogue() -> Catalogue:
    return Catalogue(installed(), {})


def search_features(
    query: str | None = None,
    branch: str | None = None,
    family: str | None = None,
    language: str | None = None,
) -> list[Feature]:
    """The installed features that fit all the filters.

    Every word of `query` must occur in the key, name, definition, family or source.
    """
    catalogue = default_catalogue()
    features = catalogue.usable()
    families = [item for plugin in catalogue.registry.plugins for item in plugin.families]
    for field, wanted in (("branch", branch), ("family", family)):
        valid = dict.fromkeys(getattr(feature, field) for feature in catalogue.usable())
        valid |= dict.fromkeys(f.name if field == "family" else f.branch for f in families)
        if wanted is not None:
            if wanted not in valid:
                raise unknown(field, wanted, valid)
            features = [feature for feature in features if getattr(feature, field) == wanted]
    if language is not None:
        record = catalogue.registry.language(language)
        features = [feature for feature in features if feature.applies_to(record)]

    def fits(f: Feature) -> bool:
        text = " ".join([f.key, f.name, f.definition, f.family, f.source]).lower()
        return all(word in text for word in (query or "").lower().split())

    return list(filter(fits, features))
