"""Patterns as a sparse matrix: a scikit-learn transformer with a vocabulary that can be saved."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from lingprof._arrays import Array
from lingprof._clean import Lines
from lingprof._errors import LingprofError, describe
from lingprof._estimator import TextEstimator
from lingprof._files import replacing
from lingprof._io.read import read
from lingprof._options import Option
from lingprof._patterns import Counting, PatternFamily, choose_patterns, learn
from lingprof._registry import installed
from lingprof._units import Level
from lingprof._vocabulary import Growing, Hashed, Part, Vocabulary

FORMAT = 1

_MIN_COUNT = Option("min_count", 1, "", minimum=1)
_HASHING = Option("hashing", None, "", int, minimum=1, maximum=2**31 - 1)


class PatternVectorizer(TransformerMixin, TextEstimator, auto_wrap_output_keys=None):  # type: ignore[misc, call-arg]
    """Counts the patterns of some families, in a SciPy sparse matrix with one row for each unit.

    A pattern gets a column if it occurs `min_count` times in the training texts. With `hashing`, a
    number of columns, no vocabulary is kept. Families that learn, as `tsg` does, learn from the
    training texts, or from the file or folder `treebank`. The other settings are `Extractor`'s.
    """

    _vocabulary: Vocabulary

    def __init__(
        self,
        patterns: str | PatternFamily | Iterable[str | PatternFamily] = "cfg",
        *,
        min_count: int = 1,
        binary: bool = False,
        hashing: int | None = None,
        treebank: str | os.PathLike[str] | None = None,
        language: str = "en",
        backend: str | None = None,
        model: str | os.PathLike[str] | None = None,
        level: Level = "document",
        lines: Lines = "wrap",
        ignore: str | re.Pattern[str] | None = None,
        options: Mapping[str, Any] | None = None,
        text_column: str | None = None,
        workers: int = 1,
        remember: bool = True,
    ) -> None:
        self.patterns = patterns
        self.min_count = min_count
        self.binary = binary
        self.hashing = hashing
        self.treebank = treebank
        self.language = language
        self.backend = backend
        self.model = model
        self.level = level
        self.lines = lines
        self.ignore = ignore
        self.options = options
        self.text_column = text_column
        self.workers = workers
        self.remember = remember

    def fit(self, X: Any, y: Any = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> sparse.csr_matrix:
        return self.fit_extract(X)[1]

    def transform(self, X: Any) -> sparse.csr_matrix:
        return self.extract(X)[1]

    def fit_extract(self, texts: Any) -> Part:
        """Fit, and return the table that says which unit each row is, and the matrix."""
        texts = self._texts(texts)
        self._settle()
        texts = list(texts) if isinstance(texts, Iterator) and self._learners() else texts
        sources = self._learn(texts)
        vocabulary = self._vocabulary
        with self._extractor(self._selection()) as extractor:
            rows, matrix = vocabulary.stack(list(map(vocabulary.tabulate, extractor.stream(texts))))
        for name, there in sources.items():
            if there["from"] != (here := extractor.signature["patterns"][name]["from"]):
                raise LingprofError(
                    f"The treebank gives {name} {', '.join(there['from'])}, but the texts give it "
                    f"{', '.join(here)}. Use a treebank that is annotated like the texts."
                )
        if isinstance(vocabulary, Growing):
            self._vocabulary, matrix = vocabulary.prune(matrix, self._own["min_count"])
            if not matrix.shape[1]:
                raise LingprofError(f"No pattern reaches min_count={self.min_count}.")
        self.signature_ = extractor.signature
        return rows, self._finished(matrix)

    def extract(self, texts: Any) -> Part:
        """The table that says which unit each row is, and the matrix."""
        parts = list(self.stream(texts))
        return self._vocabulary.stack(parts)

    def stream(self, texts: Any) -> Iterator[Part]:
        """The same, batch by batch. With `hashing`, only the families that learn need a fit."""
        if self.hashing and "signature_" not in vars(self):
            self._settle()
            if not self._learners():
                # The first batch then gives the signature.
                self.signature_ = {}
        for table in self._tables(texts):
            rows, matrix = self._vocabulary.tabulate(table)
            yield rows, self._finished(matrix)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """The patterns' names. With several families, each name follows its family's."""
        check_is_fitted(self, "signature_")
        return np.array(self._vocabulary.names(), object)

    def to_dict(self) -> dict[str, Any]:
        """The fitted vectorizer as JSON data, from which `from_dict` makes it again."""
        check_is_fitted(self, "signature_")
        names = [item if isinstance(item, str) else item.name for item in self._families]
        settings = self._settings | self._own | {"patterns": names}
        settings["ignore"] = self.signature_["ignore"]
        return {
            "format": FORMAT,
            "settings": json.loads(json.dumps(settings, default=os.fspath)),
            "signature": self.signature_,
            "learned": self.learned_,
            "vocabulary": {family: list(own) for family, own in self._vocabulary.index.items()},
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], **settings: Any) -> Self:
        """`settings` replace the stored ones, as `patterns` must for an unpackaged family."""
        if data["format"] > FORMAT:
            raise LingprofError("This vocabulary is from a newer lingprof. Upgrade to read it.")
        self = cls(**data["settings"] | settings)
        self._settle()
        self.learned_, self.signature_ = data["learned"], data["signature"]
        if not self.hashing:
            self._vocabulary = Vocabulary(data["vocabulary"])
        return self

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the settings, signature, vocabulary and any grammar to a JSON file."""
        with replacing(Path(path)) as draft:
            draft.write_text(json.dumps(self.to_dict(), ensure_ascii=False), "utf-8")

    @classmethod
    def load(cls, path: str | os.PathLike[str], **settings: Any) -> Self:
        try:
            return cls.from_dict(json.loads(Path(path).read_bytes()), **settings)
        except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise LingprofError(f"{path} is not a saved vocabulary ({describe(error)}).") from None

    def _settle(self) -> None:
        self._freeze()
        least, width = _MIN_COUNT.check(self.min_count), _HASHING.check(self.hashing)
        if width and least > 1:
            raise LingprofError("min_count needs a vocabulary, which hashing does not keep.")
        self._own = {"min_count": least, "hashing": width, "binary": bool(self.binary)}
        known = installed().patterns
        chosen = choose_patterns(self.patterns, known)
        # An installed family goes by its name, so that a later version of it is noticed.
        self._families = [f.name if known.get(f.name) is f else f for f in chosen]
        self._vocabulary = Hashed(width) if width else Growing([f.name for f in chosen])
        #: What each family that learns has learned.
        self.learned_: dict[str, Any] = {}

    def _learners(self) -> list[PatternFamily]:
        return [f for f in choose_patterns(self._families, installed().patterns) if f.learner]

    def _learn(self, texts: Any) -> dict[str, Any]:
        """Let the families learn, and return what the signature says of their source."""
        if not (learners := self._learners()):
            return {}
        settings: dict[str, Any] = {"level": "document"}
        if self.treebank is not None:
            texts = read(self.treebank, language=self.language)
            settings |= {"backend": None, "model": None, "lines": "wrap", "ignore": None}
        with self._extractor(Counting(learners, None), **settings) as extractor:
            gathered = [item for t in extractor.stream(texts) for item in t["result"] if item]
        signature = extractor.signature
        for family in learners:
            parts = [item[family.name] for item in gathered]
            self.learned_[family.name] = learn(family, parts, signature["options"])
        return dict(signature["patterns"])

    def _selection(self) -> Counting:
        return Counting(self._families, self.learned_)

    def _finished(self, matrix: sparse.csr_matrix) -> sparse.csr_matrix:
        matrix.sum_duplicates()
        if self._own["binary"]:
            matrix.data[:] = 1
        return matrix
