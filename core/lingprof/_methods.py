"""A methods paragraph and its BibTeX, from a signature and the plugins' `references.bib`."""

from __future__ import annotations

import functools
import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

from lingprof._feature import Feature
from lingprof._registry import installed
from lingprof._signature import Signature, one_line

_CITATION = re.compile(r"([^;]+?) \(?(\d{4})\b")
_ENTRY = re.compile(r"^@\w+\{([^,]+),.*?(?=^@|\Z)", re.MULTILINE | re.DOTALL)


class Methods(NamedTuple):
    paragraph: str
    bibtex: str


def methods(
    signature: Signature | None, features: Iterable[Feature], more: str = "", *cited: str
) -> Methods:
    """Say how these features were computed. `more` follows, and `cited` are its sources."""
    features = list(features)
    sentences, sources = [], []

    def cite(*texts: str) -> str:
        found = (f"{a.strip()} {year}" for text in texts for a, year in _CITATION.findall(text))
        own = sorted(set(found), key=str.casefold)
        sources.extend(own)
        return f" ({'; '.join(own)})" if own else ""

    if signature:
        sentences += _annotation(signature, cite)
    families: dict[str, list[Feature]] = {}
    for feature in features:
        families.setdefault(feature.family, []).append(feature)
    if features:
        parts = [
            f"{len(own)} of {name}{cite(*(f.source for f in own))}"
            for name, own in families.items()
        ]
        sentences.append(f"The features, {len(features)} in all, were {_series(parts)}.")
    if tables := {resource for feature in features for resource in feature.resources}:
        parts = [f"{r.name}{cite(r.citation)}" for r in sorted(tables, key=lambda r: r.name)]
        sentences.append(f"They draw on the tables {_series(parts)}.")
    if patterns := (signature or {}).get("patterns"):
        known = installed().patterns
        parts = [f"{name}{cite(known[name].source) if name in known else ''}" for name in patterns]
        sentences.append(f"The patterns counted were {_series(parts)}.")
    cite(*cited)
    sentences += [more, f"Signature: {one_line(signature)}." if signature else ""]
    entries = [_references().get(_key(s), f"% No entry for {s}\n") for s in dict.fromkeys(sources)]
    return Methods(" ".join(filter(None, sentences)), "\n".join(dict.fromkeys(entries)))


def _annotation(signature: Signature, cite: Callable[..., str]) -> list[str]:
    registry, backend = installed(), signature["backend"]
    record = registry.backends.get(backend["name"])
    tool = " ".join(filter(None, [backend["name"], backend.get("version")]))
    model = " ".join(filter(None, [backend.get("model"), backend.get("model_version")]))
    language = registry.language(signature["language"]).name
    sentences = [
        f"Features were computed for each {signature['level']} of the {language} texts with "
        f"lingprof {signature['lingprof']}, on annotations from the backend {tool}"
        f"{cite(record.source if record else '')}{f' with the model {model}' * bool(model)}."
    ]
    if signature["lines"] != "wrap":
        sentences.append(f"Each line was read as a {signature['lines']}.")
    if signature["ignore"]:
        sentences.append(f"Text that matches {signature['ignore']} was removed.")
    changed = [
        f"{name}={value}"
        for name, value in signature["options"].items()
        if name not in registry.options or value != registry.options[name].default
    ]
    return sentences + [f"Options other than the defaults: {', '.join(changed)}."] * bool(changed)


def _series(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _key(source: str) -> str:
    """The first author's surname and the year, in ASCII: francois2012."""
    surname = re.split(r",| and | et al| \d", source)[0]
    return re.sub("[^a-z]", "", unicodedata.normalize("NFD", surname.lower())) + source[-4:]


@functools.cache
def _references() -> dict[str, str]:
    files = [plugin.references for plugin in installed().plugins if plugin.references]
    texts = [path.read_text("utf-8") for path in files if path.is_file()]
    return {m[1]: m[0].strip() + "\n" for text in texts for m in _ENTRY.finditer(text)}
