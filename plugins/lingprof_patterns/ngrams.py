"""N-grams of tokens and of characters, and sentence length."""

from collections.abc import Set

import numpy as np

from lingprof import (
    Batch,
    Found,
    Language,
    Option,
    PatternFamily,
    Strings,
    Tokens,
    Units,
    owners,
    ranges,
)
from lingprof_patterns.symbols import LEAVES, SOURCE, leaf_needs, shown, stylised, tagged, tags

_ORDER = Option("ngram_length", 2, "The longest n-grams of tokens.", minimum=1, maximum=10)
_CHARACTERS = Option("char_length", 4, "The longest n-grams of characters.", minimum=1, maximum=10)


def _ngrams(column: Strings, sentences: Units, longest: int) -> Found:
    """Those of two or more may hold the marks for a sentence's start and end."""
    token = ranges(sentences.token, sentences.size)
    yield token, column[token]
    size = sentences.size + 2
    marked = Strings.concatenate([column, Strings.of(["<s>", "</s>"])])
    rows = ranges(sentences.token - 1, size)
    rows[size.cumsum() - size], rows[size.cumsum() - 1] = -2, -1
    for n in range(2, longest + 1):
        count = (size - n + 1).clip(min=0)
        first = ranges(size.cumsum() - size, count)
        grams = zip(*(marked[rows[first + i]] for i in range(n)), strict=True)
        yield sentences.token[owners(count)], map(" ".join, grams)


def _words(
    tokens: Tokens, sentences: Units, language: Language, leaves: str, ngram_length: int
) -> Found:
    """N-grams of tokens, as `the dog`."""
    return _ngrams(shown(tokens, language, leaves), sentences, ngram_length)


def _lemmas(tokens: Tokens, sentences: Units, ngram_length: int) -> Found:
    """N-grams of lemmas."""
    return _ngrams(tokens.lemma, sentences, ngram_length)


def _tags(tokens: Tokens, sentences: Units, using: Set[str], ngram_length: int) -> Found:
    """N-grams of tags, as `DT NN`."""
    return _ngrams(tags(tokens, using), sentences, ngram_length)


def _shapes(tokens: Tokens, sentences: Units, language: Language, ngram_length: int) -> Found:
    """N-grams of stop words, punctuation and the shapes of other tokens, as `the <low-ing>`."""
    return _ngrams(shown(tokens, language, "shapes"), sentences, ngram_length)


def _mixed(
    tokens: Tokens, sentences: Units, language: Language, using: Set[str], ngram_length: int
) -> Found:
    """N-grams of stop words, punctuation and the tags of other tokens, as `the NN`."""
    return _ngrams(stylised(tokens, language, tags(tokens, using)), sentences, ngram_length)


def _characters(batch: Batch, sentences: Units, char_length: int) -> Found:
    """N-grams of a sentence's characters as written, with `␣` for a space."""
    text, length = batch.text.replace(" ", "␣"), sentences.end - sentences.start
    for n in range(1, char_length + 1):
        count = (length - n + 1).clip(min=0)
        starts = ranges(sentences.start, count).tolist()
        yield np.repeat(sentences.token, count), [text[start : start + n] for start in starts]


def _length(sentences: Units) -> Found:
    """Sentences by their number of tokens, as `length 12`."""
    yield sentences.token, map("length {}".format, sentences.size.tolist())


FAMILIES = [
    PatternFamily(
        "word_ngrams",
        _words,
        source=SOURCE,
        options=[_ORDER, LEAVES],
        reads=lambda options: [{"sentences", *leaf_needs(options)}],
    ),
    PatternFamily("lemma_ngrams", _lemmas, options=[_ORDER]),
    PatternFamily("tag_ngrams", _tags, options=[_ORDER], reads=lambda _: tagged("sentences")),
    PatternFamily("char_ngrams", _characters, options=[_CHARACTERS]),
    PatternFamily(
        "shape_ngrams",
        _shapes,
        source=SOURCE,
        options=[_ORDER],
        reads=lambda _: [{"sentences", "stop_words"}],
    ),
    PatternFamily(
        "mixed_ngrams",
        _mixed,
        source=SOURCE,
        options=[_ORDER],
        reads=lambda _: tagged("sentences", "stop_words"),
    ),
    PatternFamily("sentence_length", _length, source=SOURCE),
]
