import functools

import numpy as np

from lingprof import WRITTEN_WORDS, Family, Ints, Language, Mask, Phrases, Words, cached

connectives = Family(
    "connectives",
    "Linking words and phrases from the language's list, matched by form whatever their sense. Of "
    "two that start together, the longer counts.",
    branch="discourse",
    source="Halliday and Hasan 1976",
    needs=["connectives"],
    pin=WRITTEN_WORDS,
)

KINDS = ("additive", "causal", "conditional", "contrastive", "temporal")


@functools.cache
def _listed(language: Language) -> tuple[Phrases, Ints]:
    lists = [(language.connectives or {}).get(kind, ()) for kind in KINDS]
    kinds = np.arange(len(KINDS)).repeat([len(phrases) for phrases in lists])
    return Phrases(phrase for phrases in lists for phrase in phrases), kinds


@cached
def kind_of(words: Words) -> Ints:
    """At the first word of each connective, its kind; elsewhere -1."""
    phrases, kinds = _listed(words.language)
    first, _, number = phrases.find(words)
    result = np.full(len(words), -1)
    result[first] = kinds[number]
    return result


@connectives.share
def conn_all(words: Words) -> Mask:
    """Connectives of any kind per 100 words."""
    return kind_of(words) >= 0


for number, kind in enumerate(KINDS):

    @connectives.share(key=f"conn_{kind}", definition=f"{kind.title()} connectives per 100 words.")
    def _(words: Words, number: int = number) -> Mask:
        result: Mask = np.equal(kind_of(words), number)
        return result
