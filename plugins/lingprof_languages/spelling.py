"""What the rules for syllables share."""

import functools
import re
from collections.abc import Callable

_PART = re.compile(r"(\d)|[^\W\d_]+")


def by_parts(rule: Callable[[str], int]) -> Callable[[str], int]:
    """A counter for whole words from one for plain letters. A digit counts as one syllable."""

    @functools.lru_cache(maxsize=2**15)
    def count(word: str) -> int:
        return max(1, sum(1 if part[1] else rule(part[0]) for part in _PART.finditer(word)))

    return count
