"""Settings resolved against the registry, as far as that goes without opening a backend."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set
from typing import Any

import attrs

from lingprof import _process
from lingprof._annotations import in_words
from lingprof._backend import Backend, Setup
from lingprof._catalogue import Catalogue
from lingprof._errors import LingprofError, listed
from lingprof._feature import Feature
from lingprof._options import Files
from lingprof._patterns import Counting, choose_patterns
from lingprof._registry import installed
from lingprof._selection import OPEN_GROUPS, Choice, choose, narrow
from lingprof._settings import Settings
from lingprof._task import Task


class Request:
    """Raises for an unknown name, or a key that the language rules out."""

    def __init__(self, settings: Settings) -> None:
        task = settings.task
        patterns = task.families if isinstance(task, Counting) else ()
        self.loose = installed().unpackaged([*settings.features, *patterns])

        def named(items: Iterable[Any]) -> list[Any]:
            # An installed family goes by its name, which every process knows.
            return [f if isinstance(f, str) or f in self.loose else f.name for f in items]

        if isinstance(task, Counting):
            task = attrs.evolve(task, families=named(patterns))
        self.settings = settings = attrs.evolve(
            settings, features=named(settings.features), task=task
        )
        self.registry = installed().including(self.loose)
        self.catalogue = Catalogue(self.registry, settings.options)
        # Workers may start in another folder, so they get the files' whole paths.
        checked = {name: self.catalogue.options[name] for name in settings.options}
        self.settings = attrs.evolve(settings, options=checked)
        self.language = self.registry.language(settings.language)
        self.backend = self.registry.backend(settings.backend) if settings.backend else None
        if not self.catalogue.options["stop_words"] and self.language.stop_words is None:
            raise LingprofError(f"{self.language.name} has no stop words to leave out.")
        names = [item if isinstance(item, str) else item.name for item in settings.features]
        choices = [] if settings.task else choose(self.catalogue, names)
        choices += self._unasked(choices)
        self.choices, obstacles = narrow(choices, self._obstacle)
        self.wanted = frozenset().union(*(choice.feature.needs for choice in self.choices))
        self.patterns = choose_patterns(patterns, self.registry.patterns) if patterns else []
        for family in self.patterns:
            self.wanted = self.wanted.union(*family.alternatives(self.catalogue.options))
        if isinstance(task, Task):
            self.wanted |= {*task.needs, *task.wants}
        # Another language's formulas were never part of `standard`, so they are not left out.
        self.left_out = {c: why for c, why in obstacles.items() if c.group not in OPEN_GROUPS}

    def _unasked(self, choices: Sequence[Choice]) -> list[Choice]:
        """The families that were given named files, as by --words, but are not selected."""
        given = {
            name
            for name, value in self.settings.options.items()
            if isinstance(value, Files) and value
        }
        chosen = {choice.feature.family for choice in choices}
        names = [
            family.name
            for plugin in self.registry.plugins
            for family in plugin.families
            if family.name not in chosen and any(option.name in given for option in family.options)
        ]
        return choose(self.catalogue, names) if names and choices else []

    def _obstacle(self, feature: Feature) -> str | None:
        name = self.language.name
        if feature.languages is not None and self.language.code not in feature.languages:
            return f"defined for {listed(sorted(feature.languages))} only, not for {name}."
        return self.language_lacks(feature.needs)

    def language_lacks(self, needs: Set[str]) -> str | None:
        if lacking := self.language.lacks(needs):
            what = f"{in_words(lacking[0])} of {self.language.name}"
            return f"no plugin gives the {what}; see docs/plugins.md."
        return None

    def setup(self, sample: Sequence[Any]) -> Setup:
        return Setup(
            self.language,
            self.settings.model,
            self.catalogue.options,
            sample,
            self.wanted,
            _process.dedicated,
        )

    def backend_for(self, documents: Sequence[Any]) -> tuple[Backend, list[Any]]:
        """The backend for a run that begins with these documents, and those that came parsed."""
        backends = list(self.registry.backends.values())
        for document in documents:
            if isinstance(document, str):
                break
            for backend in backends:
                if backend.accepts(document):
                    if self.backend not in (None, backend):
                        raise LingprofError(
                            f"The input is parsed already, which the {backend.name} backend "
                            f"reads. Leave out the backend {self.settings.backend}."
                        )
                    return backend, list(filter(backend.accepts, documents))
        default = self.backend or next((b for b in backends if b.default), None)
        if default is None:
            raise LingprofError("No default backend is loaded. `lingprof plugins` says why.")
        return default, []
