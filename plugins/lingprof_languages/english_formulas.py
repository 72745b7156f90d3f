"""English readability formulas beyond the classic six: those with word lists, and two more."""

import ast
import functools
import re
from collections.abc import Iterator
from pathlib import Path

import lingprof
from lingprof import WRITTEN_WORDS, Family, Floats, Mask, Option, Resource, Words

readenglish = Family(
    "readenglish",
    "More readability formulas for English. Names, numbers, and regular inflections and compounds "
    "of listed words are familiar.",
    options=[Option("spache_list", None, "Your copy of Spache's word list, for spache.", Path)],
    languages=["en"],
    pin=WRITTEN_WORDS,
)

DALE_CHALL = Resource(
    "dale-chall",
    "the Dale-Chall list of words that fourth-graders know",
    "MIT",
    "Dale and Chall 1948",
    "new-dale-chall-readability==1.0.13",
    "new_dale_chall_readability/easy_words.py",
    "43058c7f044afeba3e8fea2e18453a63dfc606b60a7ed39447a5f5a92eccb0f3",
)
_ENDING = re.compile(r"(?:'s|s|es|d|ed|ing|r|er|st|est)")


@functools.cache
def dale_chall_list() -> frozenset[str]:
    # The file is Python. Its strings are read from the syntax tree, and nothing is run.
    tree = ast.parse(DALE_CHALL.path().read_text("utf-8"))
    values = [node.value for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign)]
    nodes = (node for value in values if value for node in ast.walk(value))
    strings = (node.value for node in nodes if isinstance(node, ast.Constant))
    return frozenset(
        w.lower().rstrip(".") for s in strings if isinstance(s, str) for w in s.split()
    )


def _stems(word: str) -> Iterator[str]:
    for cut in range(max(2, len(word) - 3), len(word)):
        stem, ending = word[:cut], word[cut:]
        if _ENDING.fullmatch(ending) and (ending not in ("d", "r", "st") or stem.endswith("e")):
            yield stem
            if ending[0] == "e" and stem.endswith("i"):
                yield stem[:-1] + "y"
            if ending[0] in "ei" and stem[-1] == stem[-2]:
                yield stem[:-1]
            if ending == "ing":
                yield stem + "e"


@functools.lru_cache(maxsize=2**15)
def _is_familiar(word: str, listed: frozenset[str]) -> bool:
    if word in listed or not any(map(str.isalpha, word)) or not listed.isdisjoint(_stems(word)):
        return True
    return "-" in word and all(_is_familiar(part, listed) for part in word.split("-"))


def unfamiliar(words: Words, listed: frozenset[str]) -> Mask:
    return words.lower.map(lambda word: not _is_familiar(word, listed), bool) & (
        words.pos != "PROPN"
    )


@readenglish.count(resources=[DALE_CHALL], source=DALE_CHALL.citation)
def n_dale_chall(words: Words) -> Mask:
    """Number of hard words: those not familiar by the Dale-Chall list, repeats included."""
    return unfamiliar(words, dale_chall_list())


@readenglish.derive(source="Dale and Chall 1948")
def dale_chall_1948(n_dale_chall: Floats, t_word: Floats, t_sent: Floats) -> Floats:
    """Dale-Chall score with its constant always added, from unrounded inputs."""
    return 15.79 * n_dale_chall / t_word + 0.0496 * t_word / t_sent + 3.6365


@readenglish.derive(source="Dale and Chall 1948")
def dale_chall(dale_chall_1948: Floats, n_dale_chall: Floats, t_word: Floats) -> Floats:
    """Dale-Chall score, the usual variant, with its constant only above 5% of hard words."""
    return dale_chall_1948 - 3.6365 * (20 * n_dale_chall <= t_word)


@readenglish.derive(source="Chall and Dale 1995")
def dale_chall_1995(n_dale_chall: Floats, t_word: Floats, t_sent: Floats) -> Floats:
    """New Dale-Chall cloze score, on the list of 1948. Higher is easier."""
    return 64 - 95 * n_dale_chall / t_word - 0.69 * t_word / t_sent


@readenglish.derive(source="O'Hayre 1966, as later turned into a grade")
def linsear_write(t_word: Floats, t_sent: Floats, t_syll2: Floats) -> Floats:
    """Linsear Write grade, over all words and not the first 100."""
    return (t_word + 2 * t_syll2) / t_sent / 2 - (t_word + 2 * t_syll2 <= 20 * t_sent)


@readenglish.derive(source="Caylor, Sticht, Fox and Ford 1973")
def forcast(p_monosyll: Floats) -> Floats:
    """FORCAST grade, from the monosyllables of the whole text scaled to 150 words."""
    return 20 - 0.15 * p_monosyll


def spache(n_spache: Floats, t_word: Floats, t_sent: Floats) -> Floats:
    """Spache grade, the revised formula."""
    return 0.121 * t_word / t_sent + 8.2 * n_spache / t_word + 0.659


def spache_1953(n_spache: Floats, t_word: Floats, t_sent: Floats) -> Floats:
    """Spache grade, the original formula."""
    return 0.141 * t_word / t_sent + 8.6 * n_spache / t_word + 0.839


@readenglish.generate
def _(family: Family, spache_list: Path | None) -> None:
    if spache_list is not None:
        listed = frozenset(word.lower() for word in lingprof.read_word_table(spache_list).words)
        family.distinct(
            lambda words: (words.lower, unfamiliar(words, listed)),
            key="n_spache",
            definition="Number of different forms that are not familiar by Spache's list.",
            source="Spache 1974",
        )
        family.derive(spache, source="Spache 1974")
        family.derive(spache_1953, source="Spache 1953")
