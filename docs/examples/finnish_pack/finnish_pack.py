"""Finnish: syllables, stop words and a feature of its own."""

import re

import lingprof

# A syllable has one long vowel, diphthong or short vowel.
NUCLEUS = re.compile(r"([aeiouyäö])\1|[aeouyäö]i|[aeio]u|[eiäö]y|ie|uo|yö|[aeiouyäö]")


def stop_words():
    from spacy.lang.fi.stop_words import STOP_WORDS

    return STOP_WORDS


finnish = lingprof.Language(
    "fi",
    "Finnish",
    models={"spacy": "blank"},
    stop_words=stop_words,
    syllables=lambda word: len(NUCLEUS.findall(word)),
)

vowels = lingprof.Family("finnish_vowels", languages=["fi"], branch="surface")


@vowels.share
def long_vowel_words(words):
    """Percentage of words that hold a long vowel."""
    return words.lower.matches(r".*([aeiouyäö])\1.*")


@lingprof.hookimpl
def lingprof_languages():
    return [finnish]


@lingprof.hookimpl
def lingprof_families():
    return [vowels]
