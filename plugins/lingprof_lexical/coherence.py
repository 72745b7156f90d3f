"""How alike in meaning a text's sentences are, given a vector for each word."""

from typing import NamedTuple

import numpy as np

from lingprof import Array, Batch, Family, Floats, Ints, Units, Words, cached, offsets

coherence = Family(
    "coherence",
    "Cosines between sentences, each the sum of the vectors of its words other than stop words. "
    "Needs a model with word vectors.",
    branch="discourse",
    source="Foltz, Kintsch and Landauer 1998",
    needs=["vectors", "stop_words", "sentences"],
)


class Cosines(NamedTuple):
    """For each sentence, its cosine with the previous one and with the rest of its unit, or NaN."""

    local: Floats
    overall: Floats


def _sums(owner: Ints, count: int, rows: Ints, matrix: Array) -> Array:
    from scipy.sparse import csr_array

    kept = owner < count
    edges = offsets(np.bincount(owner[kept], minlength=count))
    ones = np.ones(kept.sum(), matrix.dtype)
    return np.asarray(csr_array((ones, rows[kept], edges), (count, len(matrix))) @ matrix)


def _cosine(first: Array, second: Array) -> Floats:
    def dot(a: Array, b: Array) -> Floats:
        return np.asarray((a * b).sum(axis=1), float)

    return dot(first, second) / np.sqrt(dot(first, first) * dot(second, second))


def cosines(units: Units, sentences: Units, owner: Ints, rows: Ints, matrix: Array) -> Cosines:
    """`owner` is each counted word's sentence, and `rows` its row of the matrix."""
    vectors = _sums(owner, len(sentences), rows, matrix).astype(float)
    unit = units.of(sentences)
    local = np.full(len(sentences), np.nan)
    local[1:] = np.where(unit[1:] == unit[:-1], _cosine(vectors[1:], vectors[:-1]), np.nan)
    whole = _sums(unit, len(units), np.arange(len(sentences)), vectors)
    return Cosines(local, _cosine(vectors, whole[unit] - vectors))


@cached
def by_vectors(words: Words, units: Units, sentences: Units, vectors: object) -> Cosines:
    assert callable(vectors)
    counted = ~words.is_stop & ~words.is_punct
    matrix = vectors(words.form.values)
    return cosines(units, sentences, sentences.of(words)[counted], words.form.ids[counted], matrix)


@coherence.summary
def vector_coherence(sentences: Units, units: Units, words: Words, batch: Batch) -> Floats:
    """Local coherence: the mean cosine between adjacent sentences."""
    return by_vectors(words, units, sentences, batch.vectors).local


@coherence.summary
def vector_coherence_global(sentences: Units, units: Units, words: Words, batch: Batch) -> Floats:
    """Global coherence: the mean cosine between a sentence and all the others together."""
    return by_vectors(words, units, sentences, batch.vectors).overall
