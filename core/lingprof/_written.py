"""Finds written words, as a person counts them, whatever the backend made of the text."""

import functools
from itertools import chain

import numpy as np
import regex

from lingprof._arrays import Ints, offsets, ranges
from lingprof._language import Language
from lingprof._strings import Strings

HYPHENS = "-\u2010\u2011"

_PIECE = r"(?: [\p{L}\p{N}] [\p{L}\p{N}\p{M}]*+ )"
_WORD = regex.compile(
    rf"""
    (?: \p{{L}} (?: \. \p{{L}} )++ (?! [\p{{L}}\p{{M}}] )           # U.S, e.g
      | \p{{L}}{{1,3}} (?: \. \p{{L}}{{1,2}} )+ (?= \. )            # Ph.D.
      | {_PIECE} )
    (?: (?: [{HYPHENS}'&_·׳״\u200c\u200d]                           # well-known, isn't, R&D
          | (?<= \p{{N}} ) [.,:/] (?= \p{{N}} )                     # 3.50, 10:30, 1/2
          | (?<= \p{{L}} ) \*++ (?= \p{{L}} )                       # d**n
          | (?<= \. \p{{L}} ) \. [{HYPHENS}']                       # U.S.-based
        ) {_PIECE} )*+
    """,
    regex.VERBOSE,
)
# The look-behind lets only the start of a name begin a match, which keeps the search linear.
_ADDRESS = regex.compile(
    r"""
    (?<! [\w.+-] ) (?: [a-z]++ :// \S++ | www \. \S++ | [\w.+-]++ @ [\w-]++ (?: \. [\w-]++ )++ )
    | (?: https?:// | (?<! \w ) www\. ) \S++
    | (?<! [\w.-] ) (?: [a-z\d-]++ \. )+
        (?: (?-i: com|org|net|edu|gov|info|io|(?:co|ac)\.uk ) \b (?: / \S*+ )?
          | (?<= [a-z]\. ) (?-i: ly|co|gl|be|me|fr|de|es|uk|eu ) / \S++ )
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_NOT_LETTER = regex.compile(r"[^\p{L}\p{N}\p{M}]")
_PUNCTUATION = regex.compile(r"\p{P}+")


def count_letters(word: str) -> int:
    return len(word) if word.isalnum() else len(_NOT_LETTER.sub("", word))


def is_punctuation(form: str) -> bool:
    return not form.isalnum() and _PUNCTUATION.fullmatch(form) is not None


def is_hyphenated(word: str) -> bool:
    return not word.isalnum() and any(hyphen in word for hyphen in HYPHENS)


def fold(word: str) -> str:
    """The spelling by which word tables are matched: lower case, with œ as oe and æ as ae."""
    return word.lower() if word.isascii() else word.lower().replace("œ", "oe").replace("æ", "ae")


def find_words(chunks: Strings, starts: Ints, language: Language) -> tuple[Strings, Ints]:
    """The words in these runs of text without spaces, and the offset of each."""
    found = [
        ((0, chunk),) if chunk.isalpha() else _words_in(chunk, language) for chunk in chunks.values
    ]
    counts = np.fromiter(map(len, found), np.intp, len(found))
    flat = list(chain.from_iterable(chain.from_iterable(found)))
    sizes = counts[chunks.ids]
    rows = ranges(offsets(counts)[chunks.ids], sizes)
    inside = np.array(flat[::2], np.intp)
    return Strings.of(map(str, flat[1::2]))[rows], starts.repeat(sizes) + inside[rows]


@functools.lru_cache(maxsize=2**15)
def _words_in(chunk: str, language: Language) -> tuple[tuple[int, str], ...]:
    if chunk[:-1].isalpha() and chunk[-1] in ',.;:!?")':
        return ((0, chunk[:-1]),)
    if "." in chunk or "://" in chunk:
        chunk = _ADDRESS.sub(lambda match: " " * len(match[0]), chunk)
    words = []
    for match in _WORD.finditer(chunk):
        position, word = match.start(), match[0]
        for part in language.split(word) if language.split and not word.isalnum() else [word]:
            position = chunk.index(part, position)
            words.append((position, part))
            position += len(part)
    return tuple(words)
