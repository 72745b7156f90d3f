"""The signature: what a methods section must state for a run to be repeated."""

import functools
import hashlib
import json
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import Any, TypeAlias

from lingprof._catalogue import Catalogue
from lingprof._errors import LingprofError, listed, warn
from lingprof._family import Family
from lingprof._feature import Feature
from lingprof._files import digest
from lingprof._options import CORE_OPTIONS
from lingprof._plan import Plan
from lingprof._registry import installed
from lingprof._request import Request

Signature: TypeAlias = dict[str, Any]

FORMAT = 1


@functools.cache
def version() -> str:
    return metadata.version("lingprof")


def sign(
    request: Request,
    backend: Mapping[str, Any],
    columns: Mapping[str, Feature],
    plan: Plan,
    patterns: Mapping[str, Any] | None,
) -> Signature:
    """Describe a run. This fetches its resources, so that none fails once it has started."""
    settings, catalogue, language = request.settings, request.catalogue, request.language
    used = {step.feature.key: step.feature for step in plan.steps}
    needs = set().union(*(feature.needs for feature in used.values()))
    needs = needs.union(*(about["from"] for about in (patterns or {}).values()))
    resources = {resource for feature in used.values() for resource in feature.resources}
    resources |= set(language.syllable_resources if "syllables" in needs else ())
    files = {}
    for resource in sorted(resources, key=lambda resource: resource.name):
        path = resource.path()
        files[resource.name] = resource.sha256 or digest(path)
    if language.stop_words and ("stop_words" in needs or not catalogue.options["stop_words"]):
        listing = "\n".join(sorted(language.stop_words()))
        files["stop_words"] = hashlib.sha256(listing.encode()).hexdigest()

    owners = {catalogue.owners[key] for key in used}
    owners |= {
        plugin
        for plugin in request.registry.plugins
        if language in plugin.languages
        or any(b.name == backend["name"] for b in plugin.backends)
        or any(family in request.patterns for family in plugin.patterns)
    }
    families = {feature.family for feature in used.values()}
    options = [option.name for option in CORE_OPTIONS]
    options += [name for feature in used.values() for name in feature.options]
    options += [name for f in request.patterns for name in f.options_among(catalogue.options)]
    for plugin in owners:
        options += [o.name for f in plugin.families if f.name in families for o in f.options]
    packs = {p.distribution: p.version for p in owners if p.distribution and not p.built_in}
    libraries = sorted({name for feature in used.values() for name in feature.libraries})
    values = {name: _plain(name, catalogue.options[name], files) for name in sorted(set(options))}
    signature = {
        "format": FORMAT,
        "lingprof": version(),
        "plugins": dict(sorted(packs.items())),
        "libraries": {name: metadata.version(name) for name in libraries},
        "language": language.code,
        "backend": backend,
        "level": settings.level,
        "lines": settings.lines,
        "ignore": settings.ignore.pattern if settings.ignore else None,
        "options": values,
        "files": files,
        "features": {column: feature.version for column, feature in columns.items()},
        "renamed": {column: f.key for column, f in columns.items() if column != f.key},
        "inputs": {key: feature.version for key, feature in used.items() if key not in columns},
    }
    signature |= {"patterns": patterns} if patterns else {}
    plain: Signature = json.loads(json.dumps(signature))
    return plain


def _plain(name: str, value: Any, files: dict[str, str]) -> Any:
    """An option's value. A file is given by its name, and its hash goes among the files."""
    if isinstance(value, Mapping):
        return {key: _plain(f"{name}.{key}", item, files) for key, item in value.items()}
    if isinstance(value, Path):
        files[name] = digest(value)
        return value.name
    return value


def differences(first: Any, second: Any, shared: bool = False) -> list[tuple[str, Any, Any]]:
    """The path and both values of each entry that differs, or of those that both have."""
    if not (isinstance(first, dict) and isinstance(second, dict)):
        return [] if first == second else [("", first, second)]
    return [
        (f"{key}.{path}".rstrip("."), one, other)
        for key in first | second
        if not shared or (key in first and key in second)
        for path, one, other in differences(first.get(key), second.get(key), shared)
    ]


def check_signature(fitted: Signature, now: Signature) -> None:
    """Refuse features that are not defined as they were when something was fitted to them."""
    if found := differences(_definitions(fitted), _definitions(now), shared=True):
        shown = listed((f"{path} ({then} then, {new} now)" for path, then, new in found), 3)
        raise LingprofError(
            f"The features are not defined as they were in training: {shown}. Train again, or "
            f"use what lingprof {fitted['lingprof']} was run with then."
        )
    for name, then, new in differences(fitted["libraries"], now["libraries"], shared=True):
        warn(f"Training used the data of {name} {then}, and this is {new}; values may differ.")


def _definitions(signature: Signature) -> dict[str, Any]:
    """The entries that decide the values."""
    keys = {signature["renamed"].get(c, c): number for c, number in signature["features"].items()}
    backend = signature["backend"]
    harmless = {"version", "route", "device", "processors"}
    harmless |= {"model"} if "model_sha256" in backend else set()
    return {name: signature.get(name) for name in ("language", "patterns", "files")} | {
        "versions": keys | signature["inputs"],
        "backend": {name: value for name, value in backend.items() if name not in harmless},
        "options": plain_options(signature),
    }


def features_of(
    signature: Signature, options: Mapping[str, Any] | None = None
) -> dict[str, Feature]:
    """The records of a signed table's columns. `options` may give its word tables again.

    A column from a table or pack that is not at hand gets a record that says no more than that.
    """
    registry = installed()
    stated = {name: v for name, v in plain_options(signature).items() if name in registry.options}
    catalogue = Catalogue(registry, stated | dict(options or {}))
    absent = Family("unknown", branch="unknown")
    records = {}
    for column in signature["features"]:
        if (key := signature["renamed"].get(column, column)) in catalogue.owners:
            records[column] = catalogue[key]
        else:
            absent.measure(
                lambda: None, key=key, definition="From a word table or pack not at hand."
            )
            records[column] = absent.features({})[-1]
    return records


def plain_options(signature: Signature) -> dict[str, Any]:
    """The options that name no file. A file counts by its hash, not by its name."""
    options = signature["options"].items()
    return {
        k: v
        for k, v in options
        if not isinstance(v, dict) and not (isinstance(v, str) and k in signature["files"])
    }


def fingerprint(signature: Signature) -> str:
    return hashlib.sha256(json.dumps(signature).encode()).hexdigest()


def one_line(signature: Signature) -> str:
    """The main settings, and a hash of all of them."""
    backend = signature["backend"]
    parts = [f"lingprof:{signature['lingprof']}", f"backend:{backend['name']}"]
    parts += [f"{name}:{backend[name]}" for name in ("model", "model_version") if backend.get(name)]
    parts += [f"{name}:{signature[name]}" for name in ("language", "level", "lines")]
    parts += [f"features:{len(signature['features'])}", f"hash:{fingerprint(signature)[:12]}"]
    return "|".join(parts)
