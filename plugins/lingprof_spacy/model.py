"""What a pipeline can give, and how to load it."""

import functools
import json
import threading
from collections.abc import Mapping, Set
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language as Nlp

from lingprof import Language, LingprofError, digest, entity_type
from lingprof_spacy.models import BLANK, locate

# spaCy's default for Chinese makes each character a token, and its Korean one needs MeCab.
_TOKENIZERS = {"zh": {"segmenter": "jieba"}, "ko": {"@tokenizers": "spacy.Tokenizer.v1"}}
_SEGMENTERS = {"zh": "jieba", "ja": "sudachipy sudachidict_core", "th": "pythainlp", "vi": "pyvi"}


class Loaded:
    """A loaded pipeline, which extractors and threads share one at a time."""

    def __init__(self, nlp: Nlp) -> None:
        self.nlp = nlp
        self.lock = threading.Lock()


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
        return Loaded(spacy.load(folder))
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
        return Loaded(spacy.blank(code, config=config))
    except ImportError as error:
        fix = f"Run `pip install {_SEGMENTERS[code]}`." if code in _SEGMENTERS else str(error)
        raise LingprofError(f"The language {code!r} needs a word segmenter. {fix}") from error
