"""The user's cache, content hashes, and writes that appear whole or not at all."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """Where fetched resources and compiled code are kept. LINGPROF_CACHE moves it."""
    return Path(os.environ.get("LINGPROF_CACHE") or platformdirs.user_cache_dir("lingprof"))


def digest(path: Path) -> str:
    """The SHA-256 of a file, or of the list of a folder's files with theirs."""
    if path.is_file():
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    names = sorted(p.relative_to(path).as_posix() for p in path.rglob("*") if p.is_file())
    listing = "".join(f"{digest(path / name)}  {name}\n" for name in names)
    return hashlib.sha256(os.fsencode(listing)).hexdigest()


@contextlib.contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write at, which takes the target's place only if the block succeeds."""
    with tempfile.TemporaryDirectory(prefix=f".{target.name}.", dir=target.parent) as folder:
        draft = Path(folder, target.name)
        yield draft
        draft.replace(target)
