"""The annotated batch: the only thing that features see."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lingprof._arrays import Array, Ints, Mask, offsets
from lingprof._language import Language
from lingprof._rows import Spaces, Tokens, Words, undeclared
from lingprof._tree import Nodes
from lingprof._units import Level, Units


def _no_vectors(forms: Sequence[str]) -> Array:
    raise undeclared("vectors")


class Batch:
    """Many documents as NumPy columns, in Universal Dependencies terms."""

    def __init__(
        self, text: str, tokens: Tokens, words: Words, spaces: Spaces | None, language: Language
    ) -> None:
        #: The cleaned texts, with one space between tokens that stand apart.
        self.text = text
        self.tokens = tokens
        self.words = words
        self.language = language
        #: The annotations that the backend gave, such as `entities:PERSON`.
        self.given: frozenset[str] = frozenset()
        #: Gives a row for each of some forms: its word vector, or zeros.
        self.vectors: Callable[[Sequence[str]], Array] = _no_vectors
        self._spaces = spaces
        self._views = {(True, False): words}

    @property
    def spaces(self) -> Spaces:
        if self._spaces is None:
            raise undeclared("layout")
        return self._spaces

    @cached_property
    def nodes(self) -> Nodes:
        trees = enumerate(self.tokens.tree.tolist())
        return Nodes.of([(first, tree) for first, tree in trees if tree is not None], self.tokens)

    @cached_property
    def documents(self) -> Units:
        edges = offsets(self.tokens.annotations.sizes)
        numbers = np.arange(len(edges) - 1)
        return Units("document", edges[:-1], edges[1:], numbers, self.tokens, self.text)

    @cached_property
    def paragraphs(self) -> Units:
        return self._worded("paragraph", self.tokens.annotations.paragraph_start)

    @cached_property
    def sentences(self) -> Units:
        return self._worded("sentence", self.tokens.annotations.sentence_start)

    def units(self, level: Level) -> Units:
        units: Units = getattr(self, f"{level}s")
        return units

    def counted_words(self, stop_words: bool, punctuations: bool) -> Words:
        """The words as the two options of these names define them."""
        if (stop_words, punctuations) not in self._views:
            words = self.words if stop_words else self.words.without_stop_words()
            words = words.with_punctuation() if punctuations else words
            self._views[stop_words, punctuations] = words
        return self._views[stop_words, punctuations]

    def _worded(self, level: Level, starts: Mask | None) -> Units:
        if starts is None:
            raise undeclared("sentences")
        edges: Ints = np.append(starts.nonzero()[0], len(starts))
        words_before = self.words.token.searchsorted(edges)
        worded = words_before[1:] > words_before[:-1]
        first, stop = edges[:-1][worded], edges[1:][worded]
        return Units(level, first, stop, self.tokens.document[first], self.tokens, self.text)


def from_batch(name: str, batch: Batch, units: Units, options: Mapping[str, Any]) -> Any:
    """What a parameter of this name receives. A `unit` is made from the words."""
    if name in ("words", "unit"):
        return batch.counted_words(options["stop_words"], options["punctuations"])
    if name in ("units", "batch"):
        return units if name == "units" else batch
    return getattr(batch, name)
