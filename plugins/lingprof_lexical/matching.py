"""Which entries of a user's table each word matches."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lingprof import PARTS_OF_SPEECH, Ints, Phrases, Strings, Words, cached, fold, ranges
from lingprof_lexical.tables import folded_lemma

TAG_COLUMNS = ("pos", "tag", "upos", "cgram", "part of speech", "part_of_speech")

# The first letters of the names that tables give to parts of speech, in several languages.
_TAGS = {
    "NOUN": r"n$|nn|nou|nom|sub?st",
    "VERB": r"v$|vb|ver|aux|modal|(be|do|have)-verb",
    "ADJ": r"a$|j$|jj|adj|agg",
    "ADV": r"r$|rb|adv|avv",
    "PRON": r"pron|pro$|pro:",
    "DET": r"det|art",
    "ADP": r"adp|prep|prp",
    "CCONJ": r"conj|kon|cconj|sconj",
    "NUM": r"num",
    "INTJ": r"int",
}
# Tables seldom tell these apart.
_MERGED = {"AUX": "VERB", "SCONJ": "CCONJ"}


def _tag(name: str) -> str:
    if name in PARTS_OF_SPEECH:
        return _MERGED.get(name, name)
    return next((tag for tag, start in _TAGS.items() if re.match(start, name.lower())), "")


class Matcher:
    """Gives each word a group of the table's rows: those for its spelling, and its tag if any."""

    def __init__(self, entries: Sequence[str], tags: Sequence[str] | None, by: str) -> None:
        self._by = by
        rows: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        for row, entry in enumerate(entries):
            tag = _tag(tags[row]) if tags else ""
            for spelling in dict.fromkeys(
                " ".join(fold(s).split()).rstrip(".") for s in entry.split("/")
            ):
                for key in {(spelling, ""), (spelling, tag)} if spelling else ():
                    rows[key].append(row)
        keys = sorted(rows)
        self.groups = [rows[key] for key in keys]
        self._numbers: dict[str, dict[str, float]] = {"": {}}
        for number, (spelling, tag) in enumerate(keys):
            self._numbers.setdefault(tag, {})[spelling] = number
        several = [spelling for spelling, tag in keys if not tag and re.search("[ ']", spelling)]
        self._phrases = Phrases(several)
        self._phrase_numbers = np.array([self._numbers[""][s] for s in several], np.intp)
        self.needs = ("lemma",) * (by != "form") + ("pos",) * (len(self._numbers) > 1)

    def groups_of(self, words: Words) -> Ints:
        """Each word's group, or -1."""
        return _groups_of(words, self)

    def _spellings(self, words: Words) -> list[Strings]:
        forms = [words.folded] if self._by != "lemma" else []
        return forms + ([folded_lemma(words)] if self._by != "form" else [])


@cached
def _groups_of(words: Words, matcher: Matcher) -> Ints:
    found = np.full(len(words), np.nan)
    tags = words.pos.convert(lambda t: _MERGED.get(t, t)) if "pos" in matcher.needs else None
    for tag in sorted(matcher._numbers, reverse=True):
        for spelling in matcher._spellings(words):
            rows = np.flatnonzero(
                np.isnan(found) & (tags == tag if tag and tags is not None else True)
            )
            found[rows] = spelling[rows].lookup(matcher._numbers[tag])
    result: Ints = np.nan_to_num(found, nan=-1).astype(np.intp)
    first, length, number = matcher._phrases.find(words)
    result[ranges(first, length)] = matcher._phrase_numbers[number].repeat(length)
    return result
