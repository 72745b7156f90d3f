"""Features that measure a text against a reference corpus."""

from functools import cached_property
from pathlib import Path

import numpy as np

from lingprof import (
    WRITTEN_WORDS,
    Family,
    Floats,
    Ints,
    Mask,
    Option,
    Units,
    Words,
    cached,
    changes,
)
from lingprof_lexical.coherence import Cosines, cosines
from lingprof_lexical.reference import store
from lingprof_lexical.tables import FULL, GRID, USUAL, Scale, declare

family = Family(
    "reference",
    "Frequencies, n-gram probabilities, collocations and LSA coherence from your own corpus, given "
    "with `--set reference=FILE`. See [Vocabulary](vocabulary.md#a-reference-corpus).",
    options=[
        Option("reference", None, "A reference corpus, from `lingprof reference`.", Path),
        GRID,
    ],
    branch="lexico-semantics",
    source="François and Fairon 2012",
    pin=WRITTEN_WORDS,
    standard=False,
)

DISCOUNT = 0.75
COLLOCATION_COUNT, COLLOCATION_BITS = 3, 3


def _find(keys: Ints, wanted: Ints, possible: Mask) -> Ints:
    """The row of each wanted key, or -1."""
    rows = keys.searchsorted(wanted)
    inside = possible & (rows < len(keys))
    inside[inside] = keys[rows[inside]] == wanted[inside]
    return np.where(inside, rows, -1)


class _Level:
    """One order of the language model. Row -1, for what was never seen, holds zeros."""

    def __init__(self, keys: Ints, counts: Ints, words: int, contexts: int) -> None:
        self.keys = keys
        self.counts = np.append(counts, 0)
        self._totals = np.bincount(keys // words, counts, contexts + 1)
        self._types = np.bincount(keys // words, minlength=contexts + 1)

    def probability(self, context: Ints, row: Ints, lower: Floats) -> Floats:
        total = self._totals[context]
        kept = np.maximum(self.counts[row] - DISCOUNT, 0)
        return np.where(total > 0, (kept + DISCOUNT * self._types[context] * lower) / total, lower)


class _Model:
    def __init__(self, path: Path) -> None:
        self.stored = stored = store.load(path)
        self.size = len(stored.counts)
        self.counts = np.append(stored.counts, 0)
        self.total = stored.counts[1:].sum()

    @cached_property
    def levels(self) -> tuple[_Level, _Level]:
        stored = self.stored
        return (
            _Level(stored.bigrams, stored.bigram_counts, self.size, self.size),
            _Level(stored.trigrams, stored.trigram_counts, self.size, len(stored.bigrams)),
        )


@cached
def numbers(words: Words, model: _Model) -> Ints:
    return words.lower.map(lambda word: model.stored.numbers.get(word, -1), np.intp)


class _Ngrams:
    def __init__(self, words: Words, sentences: Units, model: _Model) -> None:
        word, (two, three) = numbers(words, model), model.levels
        opens = changes(sentences.of(words))
        before = np.where(opens, 0, np.roll(word, 1))
        bigram = _find(two.keys, before * model.size + word, (before >= 0) & (word >= 0))
        context = np.where(opens, -1, np.roll(bigram, 1))
        trigram = _find(three.keys, context * model.size + word, (context >= 0) & (word >= 0))
        # One is added to each count, and all unknown words together take the place of START.
        self.probabilities = [(model.counts[word] + 1) / (model.total + model.size)]
        self.probabilities.append(two.probability(before, bigram, self.probabilities[0]))
        self.probabilities.append(three.probability(context, trigram, self.probabilities[1]))
        #: The words that end a bigram or a trigram inside their sentence, and whether it is known.
        self.ends = {2: ~opens, 3: ~opens & ~np.roll(opens, 1)}
        self.attested = {2: bigram >= 0, 3: trigram >= 0}
        together = two.counts[bigram]
        by_chance = model.counts[before] * model.counts[word] / model.total
        strong = together >= 2**COLLOCATION_BITS * by_chance
        self.collocation = strong & (together >= COLLOCATION_COUNT)


@cached
def ngrams(words: Words, sentences: Units, model: _Model) -> _Ngrams:
    return _Ngrams(words, sentences, model)


@cached
def by_lsa(words: Words, units: Units, sentences: Units, model: _Model) -> Cosines:
    word, space = numbers(words, model), model.stored.space
    known = (word >= 0) & (word < len(space))
    return cosines(units, sentences, sentences.of(words)[known], word[known], space)


@family.generate
def _(family: Family, reference: Path | None, word_grid: bool) -> None:
    if reference is None:
        return
    model = _Model(reference)
    languages = [model.stored.signature["language"]]

    def zipf(words: Words) -> Floats:
        counts = model.counts[numbers(words, model)]
        return np.where(counts > 0, np.log10(counts / model.total) + 9, np.nan)

    scale = Scale("ref_zipf", "Zipf frequency in the reference", zipf, beyond=("below", 5))
    declare(family, scale, FULL if word_grid else USUAL, languages=languages)

    for rank in (1000, 5000):

        @family.share(
            key=f"ref_outside_top_{rank}",
            definition=f"Percentage of words outside the reference's {rank:,} commonest.",
            languages=languages,
        )
        def _(words: Words, rank: int = rank) -> Mask:
            return (numbers(words, model) < 0) | (numbers(words, model) > rank)

    for n in (1, 2, 3):

        @family.summary(
            key=f"ref_logprob_{n}",
            definition=f"Mean log10 probability of a word, by the reference's {n}-gram model.",
            languages=languages,
        )
        def _(words: Words, sentences: Units, n: int = n) -> Floats:
            result: Floats = np.log10(ngrams(words, sentences, model).probabilities[n - 1])
            return result

    for n in (2, 3):

        @family.share(
            key=f"ref_attested_{n}",
            definition=f"Percentage of {n}-grams that occur in the reference.",
            languages=languages,
        )
        def _(words: Words, sentences: Units, n: int = n) -> tuple[Mask, Mask]:
            found = ngrams(words, sentences, model)
            return found.attested[n], found.ends[n]

    @family.share(languages=languages)
    def ref_collocations(words: Words, sentences: Units) -> tuple[Mask, Mask]:
        """Percentage of bigrams that are collocations in the reference: seen three times or more,
        with a mutual information of at least 3 bits."""
        found = ngrams(words, sentences, model)
        return found.collocation, found.ends[2]

    @family.summary(languages=languages, branch="discourse")
    def lsa_coherence(sentences: Units, units: Units, words: Words) -> Floats:
        """Local coherence: the mean cosine between adjacent sentences in the LSA space."""
        return by_lsa(words, units, sentences, model).local

    @family.summary(languages=languages, branch="discourse")
    def lsa_coherence_global(sentences: Units, units: Units, words: Words) -> Floats:
        """Global coherence: the mean cosine between a sentence and all the others together."""
        return by_lsa(words, units, sentences, model).overall
