"""The signature: what a methods section must state for a run to be repeated."""

import functools
import hashlib
import json
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import Any, TypeAlias

from lingprof._feature import Feature
from lingprof._files import digest
from lingprof._options import CORE_OPTIONS
from lingprof._plan import Plan
from lingprof._request import Request

Signature: TypeAlias = dict[str, Any]

FORMAT = 1


@functools.cache
def version() -> str:
    return metadata.version("lingprof")


def sign(
    request: Request, backend: Mapping[str, Any], columns: Mapping[str, Feature], plan: Plan
) -> Signature:
    """Describe a run. This fetches its resources, so that none fails once it has started."""
    settings, catalogue, language = request.settings, request.catalogue, request.language
    used = {step.feature.key: step.feature for step in plan.steps}
    needs = set().union(*(feature.needs for feature in used.values()))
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
        if language in plugin.languages or any(b.name == backend["name"] for b in plugin.backends)
    }
    families = {feature.family for feature in used.values()}
    options = [option.name for option in CORE_OPTIONS]
    options += [name for feature in used.values() for name in feature.options]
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
