"""What a pipeline can give, and how to load it."""

import functools
import json
import threading
from collections.abc import Callable, Mapping, Set
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language as Nlp

from lingprof import Language, LingprofError, digest, entity_type
from lingprof_spacy.components import gives
from lingprof_spacy.models import BLANK, locate
from lingprof_spacy.routes import Route, choose_route
from lingprof_spacy.schemes import scheme_of

_NEW_STRINGS = 200_000

# spaCy's default for Chinese makes each character a token, and its Korean one needs MeCab.
_TOKENIZERS = {"zh": {"segmenter": "jieba"}, "ko": {"@tokenizers": "spacy.Tokenizer.v1"}}
_SEGMENTERS = {"zh": "jieba", "ja": "sudachipy sudachidict_core", "th": "pythainlp", "vi": "pyvi"}


class Loaded:
    """A loaded pipeline and the routes built on it, which threads use one at a time."""

    def __init__(self, load: Callable[[], Nlp]) -> None:
        self._load = load
        self.lock = threading.Lock()
        self._open()
        self.gives = gives(self.nlp)
        parsers = [
            c for n, c in self.nlp.pipeline if "token.dep" in self.nlp.get_pipe_meta(n).assigns
        ]
        labels = {label for parser in parsers for label in getattr(parser, "labels", ())}
        self.scheme = scheme_of(labels or {"unknown"}, self.nlp.lang or "")

    def _open(self) -> None:
        self.nlp = self._load()
        self._routes: dict[object, Route] = {}
        self._most_strings = len(self.nlp.vocab.strings) + _NEW_STRINGS

    def route(self, needs: Set[str], fast: bool) -> Route:
        # spaCy keeps every string that it has seen, so a long run must start afresh at times.
        if len(self.nlp.vocab.strings) > self._most_strings:
            self._open()
        key = (frozenset(needs), fast)
        if key not in self._routes:
            self._routes[key] = choose_route(self.nlp, needs, fast)
        return self._routes[key]


class Model:
    """A pipeline by name or path, checked against the language."""

    def __init__(self, name: str, language: Language) -> None:
        self.blank = name == BLANK
        self._code = language.code
        self.signature: Mapping[str, Any] = {"model": BLANK}
        self.entity_types: Set[str] = set()
        if self.blank:
            return
        self._folder = locate(name).resolve()
        meta = json.loads((self._folder / "meta.json").read_text("utf-8"))
        if meta["lang"] not in (language.code, "xx"):
            raise LingprofError(
                f"The model {name} is for language {meta['lang']!r}, not {language.code!r}. "
                f"Give --language {meta['lang']}, or another model."
            )
        labels = [
            label
            for component in ("ner", "entity_ruler")
            if component in meta.get("pipeline", ())
            for label in meta.get("labels", {}).get(component, ())
        ]
        self.entity_types = set(map(entity_type, labels))
        self._sha256 = digest(self._folder)
        self.signature = {
            "model": f"{meta['lang']}_{meta['name']}",
            "model_version": meta["version"],
            "model_sha256": self._sha256,
        }

    def load(self) -> Loaded:
        return _blank(self._code) if self.blank else _load(self._folder, self._sha256)


@functools.lru_cache(maxsize=4)
def _load(folder: Path, sha256: str) -> Loaded:
    try:
        return Loaded(lambda: spacy.load(folder))
    except (ImportError, OSError, ValueError) as error:
        reason = " ".join(str(error).split())[:300]
        raise LingprofError(f"spaCy could not load {folder.name}: {reason}") from error


@functools.lru_cache(maxsize=8)
def _blank(code: str) -> Loaded:
    try:
        spacy.util.get_lang_class(code)
    except ImportError:
        code = "xx"  # A third party's language, which spaCy's neutral rules serve.
    config = {"nlp": {"tokenizer": _TOKENIZERS[code]}} if code in _TOKENIZERS else {}
    try:
        return Loaded(lambda: spacy.blank(code, config=config))
    except ImportError as error:
        fix = f"Run `pip install {_SEGMENTERS[code]}`." if code in _SEGMENTERS else str(error)
        raise LingprofError(f"The language {code!r} needs a word segmenter. {fix}") from error
