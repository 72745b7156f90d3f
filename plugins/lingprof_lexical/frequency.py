"""Word frequency in every language that wordfreq has."""

import functools
import importlib.util
import math
from pathlib import Path

from lingprof import Family, Floats, Mask, Words
from lingprof_lexical.tables import FULL, GRID, USUAL, Scale, declare, values_of

_CODES = {"hr": "sh", "sr": "sh", "tl": "fil"}
_UNSPACED = ("ja", "ko", "zh")


def _languages() -> list[str]:
    # From its files, since importing wordfreq is slow.
    spec = importlib.util.find_spec("wordfreq")
    assert spec is not None and spec.origin is not None
    files = Path(spec.origin).with_name("data").glob("small_*")
    return [*(file.name.split(".")[0].removeprefix("small_") for file in files), *_CODES]


frequency = Family(
    "frequency",
    "How common the words are. Zipf is log10 of the occurrences per billion words.",
    options=[GRID],
    branch="lexico-semantics",
    source="Speer 2022; van Heuven, Mandera, Keuleers and Brysbaert 2014",
    languages=_languages(),
    libraries=["wordfreq"],
)


@functools.lru_cache(maxsize=2**16)
def zipf(word: str, code: str) -> float:
    import wordfreq

    code = _CODES.get(code, code)
    if code in _UNSPACED or (word.isalpha() and word.isascii()):
        # These need no tokenizer, which for the first three would be another install.
        share = wordfreq.get_frequency_dict(code).get(word, 0)
    else:
        share = wordfreq.word_frequency(word.removesuffix("'"), code)
    return math.log10(share) + 9 if share else math.nan


@functools.cache
def _threshold(code: str, rank: int) -> float:
    import wordfreq

    return zipf(wordfreq.top_n_list(_CODES.get(code, code), rank)[-1], code)


def _values(words: Words) -> Floats:
    code = words.language.code
    return words.lower.map(lambda word: zipf(word, code))


ZIPF = Scale("zipf", "Zipf frequency", _values, beyond=("below", 4))


@frequency.generate
def _(family: Family, word_grid: bool) -> None:
    declare(family, ZIPF, FULL if word_grid else [*USUAL, "p10"])


for rank in (1000, 5000):

    @frequency.share(
        key=f"outside_top_{rank}",
        definition=f"Percentage of words that are rarer than the {rank:,}th commonest, or unknown.",
    )
    def _(words: Words, rank: int = rank) -> Mask:
        # wordfreq works in steps of 0.01, and rounds some values a little.
        return ~(values_of(words, ZIPF) >= _threshold(words.language.code, rank) - 0.005)
