"""Cuts passages into pieces that a parser can hold in memory."""

import re
from collections.abc import Iterator, Sequence

from lingprof import TextError

#: A longer passage is parsed in pieces, and a sentence ends at each cut.
MAX_PIECE = 10_000
#: The tokenizer's time grows with the square of a run of punctuation without a space.
MAX_RUN = 5_000

_CUTS = [
    re.compile(pattern)
    for pattern in (
        r"""[^\W\d_A-Z]{4}[.?!]["')]* (?=["(]?[^\W\d_a-z])""",
        r"""[.?!;]["')]* |[。！？]""",
        " ",
        ".$",
    )
]


def pieces(passage: str, spaced: bool) -> Iterator[str]:
    """The passage in pieces that join up to it again, cut at sentence ends where it has any."""
    if spaced and len(passage) > MAX_RUN and max(map(len, passage.split(" "))) > MAX_RUN:
        raise TextError(f"The text has a run without spaces above the limit of {MAX_RUN:,}.")
    start = 0
    while len(passage) - start > MAX_PIECE:
        window = (start + MAX_PIECE // 2 - 1, start + MAX_PIECE)
        end = next(found for cut in _CUTS if (found := list(cut.finditer(passage, *window))))[
            -1
        ].end()
        end += passage[end] == " "
        yield passage[start:end]
        start = end
    yield passage[start:]


def in_groups(texts: Sequence[str], characters: int) -> Iterator[Sequence[str]]:
    """Consecutive texts, about this many characters at a time."""
    start = size = 0
    for stop, text in enumerate(texts, 1):
        size += len(text)
        if size >= characters or stop == len(texts):
            yield texts[start:stop]
            start, size = stop, 0
