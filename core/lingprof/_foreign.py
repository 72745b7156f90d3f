"""Notices texts that are plainly not in the stated language, by whose stop words they use."""

import functools
from collections import Counter

import numpy as np
import regex

from lingprof._batch import Batch
from lingprof._registry import installed

# A text is suspect when few of its words are its language's stop words. Lists and headlines are
# too, so it is foreign only when many are another language's.
_SUSPECT_SHARE = 0.2
_FOREIGN_SHARE = 0.3
_FOREIGN_TYPES = 4
_WORDS_EXAMINED = 200
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")


def first_foreign(batch: Batch) -> tuple[int, str] | None:
    """The first document that reads like another language, and a name for that language."""
    if batch.language.stop_words is None:
        return None
    words, documents = batch.words, batch.documents
    few = documents.count(words, words.is_stop) < _SUSPECT_SHARE * documents.count(words)
    if not few.any():
        return None
    starts, stops = documents.bounds(words)
    for document in np.flatnonzero(few).tolist():
        rows = slice(starts[document], min(stops[document], starts[document] + _WORDS_EXAMINED))
        others = list(words.lower[rows][~words.is_stop[rows]])
        if name := _likeliest(others, rows.stop - rows.start, batch.language.spaced):
            return document, name
    return None


def _likeliest(others: list[str], length: int, spaced: bool) -> str | None:
    letters = "".join(others)
    if spaced and not letters.isascii() and len(_UNSPACED.findall(letters)) > len(letters) / 2 > 4:
        return "a language written without spaces"
    if len(set(others)) < _FOREIGN_TYPES:
        return None
    index = _languages_by_stop_word()
    for name, count in Counter(n for word in others for n in index.get(word, ())).most_common(1):
        types = {word for word in others if len(word) > 1 and name in index.get(word, ())}
        if count >= _FOREIGN_SHARE * length and len(types) >= _FOREIGN_TYPES:
            return name
    return None


@functools.cache
def _languages_by_stop_word() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for language in installed().languages.values():
        for word in language.stop_words() if language.stop_words else ():
            index.setdefault(word, []).append(language.name)
    return index
