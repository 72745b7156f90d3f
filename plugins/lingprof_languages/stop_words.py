"""spaCy's stop lists, read from its files: importing spaCy for them would take a second."""

import functools
import importlib.util
import runpy
import unicodedata
from collections.abc import Callable
from pathlib import Path


@functools.cache
def _folder() -> Path:
    spec = importlib.util.find_spec("spacy")
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).with_name("lang")


def stop_list(code: str) -> Callable[[], frozenset[str]] | None:
    """The loader of a language's list, if spaCy has one."""
    exists = (_folder() / code / "stop_words.py").exists()
    return functools.partial(_load, code) if exists else None


@functools.cache
def _load(code: str) -> frozenset[str]:
    words = runpy.run_path(str(_folder() / code / "stop_words.py"))["STOP_WORDS"]
    return frozenset(unicodedata.normalize("NFC", w).lower().replace("’", "'") for w in words)
