import numpy as np

from lingprof import WRITTEN_WORDS, Family, Ints, Mask, Strings, Tokens, Units, Words

wordsent = Family(
    "wordsent",
    "Counts of words, syllables, sentences and characters.",
    branch="surface",
    source="Lee and Lee 2023",
)


@wordsent.count
def t_word(words: Words) -> Mask:
    """Number of words, as written: isn't and well-known are one each."""
    return words.every


@wordsent.count(pin=WRITTEN_WORDS)
def t_stopword(words: Words) -> Mask:
    """Number of stop words, by the language's list."""
    return words.is_stop


@wordsent.count(branch="syntax")
def t_punct(tokens: Tokens) -> Mask:
    """Number of punctuation marks: tokens made only of Unicode punctuation characters."""
    return tokens.is_punct


@wordsent.total(integer=True)
def t_syll(words: Words) -> Ints:
    """Number of syllables."""
    return words.syllables


@wordsent.count
def t_syll2(words: Words) -> Mask:
    """Number of words of more than two syllables."""
    return words.syllables > 2


@wordsent.count
def t_syll3(words: Words) -> Mask:
    """Number of words of more than three syllables."""
    return words.syllables > 3


@wordsent.distinct
def t_uword(words: Words) -> Strings:
    """Number of unique words, counted by lemma."""
    return words.lemma


@wordsent.count
def t_sent(sentences: Units) -> Mask:
    """Number of sentences, each of which holds at least one word."""
    return sentences.every


@wordsent.total(integer=True)
def t_char(words: Words) -> Ints:
    """Number of characters: the letters and digits of words."""
    return np.where(words.is_punct, words.end - words.start, words.letters)
