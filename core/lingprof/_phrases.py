"""Looks up words, and expressions of several words."""

from collections.abc import Iterable

import numpy as np

from lingprof._arrays import Ints
from lingprof._rows import Words
from lingprof._written import fold


class Phrases:
    """Expressions, numbered in the order given. Of two that start together the longer wins."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._numbers: dict[tuple[str, ...], int] = {}
        for number, phrase in enumerate(phrases):
            # An apostrophe may end a word, as in "d'abord", or lie inside one, as in "what's".
            for spelling in (fold(phrase), fold(phrase).replace("'", "' ")):
                self._numbers.setdefault(tuple(spelling.split()), number)
        self._longest: dict[str, int] = {}
        for parts in filter(None, self._numbers):
            self._longest[parts[0]] = max(len(parts), self._longest.get(parts[0], 0))
        self._seconds = {parts[1] for parts in self._numbers if len(parts) > 1}

    def find(self, words: Words) -> tuple[Ints, Ints, Ints]:
        """The first row, the length and the number of each match. No two overlap."""
        folded = words.folded
        longest = folded.map(lambda word: self._longest.get(word, 0), np.intp)
        follows = np.append(words.follows & folded.isin(self._seconds), False)[1:]
        alone = folded.map(lambda word: (word,) in self._numbers, bool)
        found: list[tuple[int, int, int]] = []
        reached = 0
        for row in np.flatnonzero(alone | (follows & (longest > 1))).tolist():
            if row < reached:
                continue
            parts = [folded.values[folded.ids[row]]]
            for i in range(row + 1, min(row + longest[row], len(words))):
                if not words.follows[i]:
                    break
                parts.append(folded.values[folded.ids[i]])
            while parts and tuple(parts) not in self._numbers:
                parts.pop()
            if parts:
                found.append((row, len(parts), self._numbers[tuple(parts)]))
                reached = row + len(parts)
        first, length, number = np.array(found, np.intp).reshape(-1, 3).T
        return first, length, number
