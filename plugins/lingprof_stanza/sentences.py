"""Splits sentences that are too long to parse: memory grows with the square of their length."""

from collections.abc import Iterator, Sequence
from typing import Any

import stanza

MAX_TOKENS = 200


def within_limit(document: Any) -> Any:
    """The tokenized document, with any longer sentence cut into several."""
    if all(len(sentence.tokens) <= MAX_TOKENS for sentence in document.sentences):
        return document
    pieces = [piece for sentence in document.sentences for piece in _pieces(sentence.tokens)]
    return stanza.Document(list(map(_renumbered, pieces)), text=document.text)


def _renumbered(tokens: Sequence[Any]) -> list[dict[str, Any]]:
    shift = tokens[0].id[0] - 1
    entries = [entry for token in tokens for entry in token.to_dict()]
    for entry in entries:
        span = entry["id"] if isinstance(entry["id"], tuple) else (entry["id"],)
        entry["id"] = tuple(number - shift for number in span)
    return entries


def _pieces(tokens: Sequence[Any]) -> Iterator[Sequence[Any]]:
    start = 0
    while len(tokens) - start > MAX_TOKENS:
        places = range(start + MAX_TOKENS // 2, start + MAX_TOKENS + 1)
        # The last cut at a space, and after punctuation if there is any.
        stop = max(places, key=lambda i: (*_quality(tokens[i - 1], tokens[i]), i))
        yield tokens[start:stop]
        start = stop
    yield tokens[start:]


def _quality(before: Any, after: Any) -> tuple[bool, bool, bool]:
    return before.end_char < after.start_char, before.text in ".?!;:", before.text == ","
