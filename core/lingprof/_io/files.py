"""From the paths, folders and globs that a user gives to the files to read, and their formats."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lingprof._backend import Reader
from lingprof._console import say
from lingprof._errors import LingprofError, listed, unknown
from lingprof._io.prose import DOCUMENTS
from lingprof._io.source import Source, format_of
from lingprof._io.tables import TABLES
from lingprof._registry import installed

_ABOUT = re.compile(r"readme|licen[cs]e|copying|contributing", re.IGNORECASE)
_OUR_PAGE = b'<meta name="generator" content="lingprof">'


def treebank_readers() -> dict[str, Reader]:
    return {s: r for backend in installed().backends.values() for s, r in backend.readers.items()}


def find_files(paths: Sequence[Any], forced: bool = False) -> tuple[list[Path], list[Path]]:
    """The files to read, and the visible ones that were passed over."""
    files, skipped = [], []
    for path in map(Path, paths):
        if path.exists() and not path.is_dir():
            # A shell's glob brings along the lock file of a document that is open in Word.
            files += [path] if len(paths) == 1 or not path.name.startswith("~$") else []
            continue
        visible = _visible(path)
        chosen = visible if forced else _readable(visible)
        if not chosen:
            suffixes = listed([*DOCUMENTS, *TABLES, *treebank_readers()], 20)
            raise LingprofError(f"{path} holds no file ending in {suffixes}.")
        files += chosen
        skipped += sorted(set(visible) - set(chosen), key=_natural)
    return files, skipped


def _visible(path: Path) -> list[Path]:
    if path.is_dir():
        found = list(path.rglob("*"))
    elif not (found := list(map(Path, glob.glob(str(path), recursive=True)))):  # noqa: PTH207 - may be absolute
        beside = [p.name for p in path.parent.iterdir()] if path.parent.is_dir() else []
        raise unknown("file", str(path), [str(path.with_name(name)) for name in beside[:5000]])
    depth = len(path.parts) if path.is_dir() else -1
    return [
        file
        for file in sorted(found, key=_natural)
        if file.is_file() and not any(part.startswith((".", "~$")) for part in file.parts[depth:])
    ]


def _readable(files: Sequence[Path]) -> list[Path]:
    """The documents or else the tables: one beside documents holds their grades, or an output."""
    suffixes = {*DOCUMENTS, *treebank_readers()}
    own = [file for file in files if not _ABOUT.fullmatch(file.stem) and not _is_ours(file)]
    return [f for f in own if format_of(f) in suffixes] or [
        f for f in own if format_of(f) in TABLES
    ]


def _is_ours(file: Path) -> bool:
    if file.suffix.lower() in (".html", ".htm"):
        with file.open("rb") as page:
            return _OUR_PAGE in page.read(500)
    return file.name.endswith(".signature.json")


def _natural(path: Path) -> list[Any]:
    """Sorts essay2 before essay10."""
    parts = re.split(r"([0-9]+)", path.as_posix())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)]


def _root(path: Path) -> str:
    while not path.is_dir() and path != path.parent:
        path = path.parent
    return os.path.abspath(path)  # noqa: PTH100 - resolving links would change the ids


def open_sources(
    paths: Sequence[Any],
    format: str | None = None,
    encoding: str | None = None,
    language: str = "en",
    backend: str | None = None,
) -> list[Source]:
    registry = installed()
    suffixes = [*DOCUMENTS, *TABLES, *treebank_readers()]
    forced = None if format is None else "." + format.lower().removeprefix(".")
    if forced is not None and forced not in suffixes:
        raise unknown("format", forced[1:], [suffix[1:] for suffix in suffixes])
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise LingprofError(f"Unknown encoding {encoding!r}. Try utf-8 or cp1252.") from None
    plain = ".txt"
    if backend is not None and not registry.backend(backend).raw:
        plain = next(iter(registry.backend(backend).readers))

    files, skipped = find_files(paths, bool(forced))
    if not files:
        raise LingprofError("No input was given.")
    root = os.path.commonpath([_root(Path(path)) for path in paths])

    def name(file: Path) -> str:
        relative = Path(os.path.relpath(file, root)).as_posix()
        return os.fsencode(relative).decode(errors="backslashreplace")

    sources, code_page = [], registry.language(language).code_page
    for file in files:
        suffix = forced or format_of(file)
        suffix = plain if suffix in ("", ".txt", ".text") else suffix
        if suffix in suffixes:
            sources.append(Source(file, name(file), suffix, code_page, encoding))
        else:
            skipped.append(file)
    if not sources:
        raise LingprofError(
            f"{files[0]} has an unknown suffix. Use one of {listed(suffixes, 20)}, "
            f"or name its format with --format."
        )
    if skipped:
        say(f"Skipped: {listed(map(name, skipped), 100)}.")
    return sources
