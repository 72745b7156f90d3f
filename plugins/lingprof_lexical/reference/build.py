"""Counts a corpus's n-grams and finds its latent semantic space."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

import numpy as np

from lingprof import Array, Batch, Ints, LingprofError, Task, Units, changes, owners
from lingprof_lexical.reference.store import START, Reference

_MOST_TERMS = 50_000


def _sentences(batch: Batch, paragraphs: Units) -> list[list[str]]:
    """Each paragraph's words, with START before each sentence."""
    words = batch.words
    opens = changes(batch.sentences.of(words))
    forms = np.insert(np.array(list(words.lower), object), np.flatnonzero(opens), START)
    shift = np.append(0, opens.cumsum())
    spans = zip(*paragraphs.bounds(words), strict=True)
    return [forms[start + shift[start] : stop + shift[stop]].tolist() for start, stop in spans]


TASK = Task("A reference corpus", _sentences, needs={"sentences"})


def build(paragraphs: Iterable[Sequence[str]], dimensions: int, signature: Any) -> Reference:
    seen: defaultdict[str, int] = defaultdict(count().__next__)
    seen[START]
    parts = [np.fromiter(map(seen.__getitem__, words), np.int32) for words in paragraphs]
    if not parts:
        raise LingprofError("The input holds no words to build a reference corpus from.")
    as_seen = np.concatenate(parts)
    counts, forms = np.bincount(as_seen), list(seen)
    order = sorted(range(len(forms)), key=lambda i: (i > 0, -counts[i], forms[i]))
    ids = np.argsort(order)[as_seen]

    ends = np.flatnonzero(ids > 0)
    keys = ids[ends - 1] * len(forms) + ids[ends]
    bigrams, rows, bigram_counts = np.unique(keys, return_inverse=True, return_counts=True)
    later = np.flatnonzero(ids[ends - 1] > 0)
    keys = rows[later - 1] * len(forms) + ids[ends[later]]
    trigrams, trigram_counts = np.unique(keys, return_counts=True)
    space = _space(ids, owners(np.array([len(part) for part in parts])), dimensions)
    numbers = {forms[i]: number for number, i in enumerate(order)}
    arrays = (counts[order], bigrams, bigram_counts, trigrams, trigram_counts, space)
    return Reference(numbers, *arrays, signature())


def _space(ids: Ints, paragraph: Ints, dimensions: int) -> Array:
    """Log-entropy weights and a truncated SVD of the words × paragraphs matrix."""
    from scipy.sparse import coo_array
    from scipy.sparse.linalg import svds

    kept = (ids > 0) & (ids < _MOST_TERMS)
    matrix = coo_array((np.ones(kept.sum()), (ids[kept], paragraph[kept]))).tocsr()
    dimensions = min(dimensions, min(matrix.shape) - 1)
    if dimensions < 2:
        return np.zeros((0, 0), np.float32)
    term = owners(np.diff(matrix.indptr))
    share = matrix.data / np.bincount(term, matrix.data)[term]
    weight = 1 + np.bincount(term, share * np.log(share)) / np.log(matrix.shape[1])
    matrix.data = np.log1p(matrix.data) * weight[term]
    if not np.abs(matrix.data).max() > 1e-9:
        return np.zeros((0, 0), np.float32)
    start = np.random.default_rng(0).standard_normal(min(matrix.shape))
    vectors, strengths, _ = svds(matrix, dimensions, v0=start)
    return np.asarray(vectors[:, strengths > 1e-9] * weight[:, None], np.float32)
