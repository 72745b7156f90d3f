"""spaCy's tokenizer, run once for each distinct run of characters between spaces."""

from collections.abc import Sequence
from itertools import chain, count
from typing import Any

import numpy as np
from spacy.attrs import IDS
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from lingprof import Strings, offsets, ranges
from lingprof_spacy.fast.work import Unknown, Work

#: The attributes that a token has from its spelling alone.
LEXICAL = ("ORTH", "SPACY", "IS_SPACE", "NORM", "LOWER", "PREFIX", "SUFFIX", "SHAPE")
_MOST_CHUNKS = 60_000


class CachedTokenizer:
    """It has a vocabulary of its own, which it replaces when full, so memory stays bounded."""

    def __init__(self, nlp: Any, lexical: bool) -> None:
        if type(nlp.tokenizer) is not Tokenizer:
            raise Unknown
        self._original: Any = nlp.tokenizer
        self._names: list[Any] = list(LEXICAL if lexical else LEXICAL[:3])
        getters = nlp.vocab.lex_attr_getters
        # A full vocabulary works out many more attributes for each new word, which is slow.
        self._getters = {IDS[n]: getters[IDS[n]] for n in self._names if IDS[n] in getters}
        self._phrases = [rule for rule in self._original.rules or () if " " in rule.strip()]
        self._start_afresh()

    def _start_afresh(self) -> None:
        original = self._original
        self._vocab = Vocab(lex_attr_getters=self._getters)
        self._tokenizer = Tokenizer(
            self._vocab,
            original.rules,
            original.prefix_search,
            original.suffix_search,
            original.infix_finditer,
            original.token_match,
            original.url_match,
            original.faster_heuristics,
            max_cache_size=0,
        )
        self._known: dict[str, int] = {}
        # The tokens of chunk i are the rows from edges[i] to edges[i + 1].
        self._edges = np.zeros(1, np.intp)
        self._rows = np.zeros((0, len(self._names)), np.uint64)

    def __call__(self, texts: Sequence[str]) -> Work:
        if len(self._known) > _MOST_CHUNKS:
            self._start_afresh()
        split = [self._chunks(text) for text in texts]
        chunks = Strings.of(chain.from_iterable(split))
        if new := [chunk for chunk in chunks.values if chunk not in self._known]:
            self._learn(new)
        number = chunks.map(self._known.__getitem__, np.intp)
        first = self._edges[number]
        sizes = self._edges[number + 1] - first
        columns = dict(zip(self._names, self._rows[ranges(first, sizes)].T.copy(), strict=True))

        ends = offsets(sizes)
        edges = ends[offsets(np.fromiter(map(len, split), np.intp, len(split)))]
        columns["SPACY"][ends[1:] - 1] = 1
        columns["SPACY"][edges[1:] - 1] = [text.endswith(" ") for text in texts]
        return Work(columns, edges[1:] - edges[:-1], self._vocab)

    def _chunks(self, text: str) -> list[str]:
        # A special case such as the Spanish "EE. UU." reaches across a space.
        if self._phrases and any(phrase in text for phrase in self._phrases):
            return [text.rstrip(" ")]
        return text.split()

    def _learn(self, chunks: list[str]) -> None:
        # A line break is a token, so no special case can match across two of the chunks.
        rows = self._tokenizer("\n".join(chunks) + "\n").to_array(self._names)
        breaks = rows[:, self._names.index("IS_SPACE")] > 0
        known, used = len(self._known), self._edges[len(self._known)]
        ends = used + breaks.nonzero()[0] - np.arange(len(chunks))
        self._edges = _with_room(self._edges, known + 1 + len(chunks))
        self._edges[known + 1 : known + 1 + len(chunks)] = ends
        self._rows = _with_room(self._rows, ends[-1])
        self._rows[used : ends[-1]] = rows[~breaks]
        self._known.update(zip(chunks, count(known), strict=False))


def _with_room(array: Any, length: int) -> Any:
    return array if length <= len(array) else np.resize(array, (2 * length, *array.shape[1:]))
