"""The latest parses of this process, so that cross-validation parses each text once."""

from __future__ import annotations

import threading
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence, Set
from typing import Any

import attrs
import numpy as np

from lingprof._annotations import COLUMNS, Annotations
from lingprof._backend import Annotator
from lingprof._signature import differences

MOST_TOKENS = 5_000_000


@attrs.frozen(eq=False)
class Parse:
    passages: Sequence[str]
    found: Annotations
    needs: Set[str]
    #: The language, the backend's part of the signature, and its options.
    maker: Mapping[str, Any]


_lock = threading.Lock()
_parses: deque[Parse] = deque()
_places: dict[str, list[tuple[Parse, int]]] = {}


def keep(parse: Parse) -> None:
    with _lock:
        _parses.append(parse)
        for number, passage in enumerate(parse.passages):
            _places.setdefault(passage, []).append((parse, number))
        excess = sum(len(kept.found.form) for kept in _parses) - MOST_TOKENS
        while excess > 0:
            oldest = _parses.popleft()
            excess -= len(oldest.found.form)
            for passage in oldest.passages:
                del _places[passage][0]
                if not _places[passage]:
                    del _places[passage]


@attrs.frozen
class Memory:
    """Finds the parses that one job can use: by the same maker, with at least its annotations."""

    needs: Set[str]
    maker: Mapping[str, Any]

    def find(self, passages: Sequence[str]) -> dict[str, tuple[Parse, int]]:
        with _lock:
            usable = {
                parse
                for parse in _parses
                if parse.needs >= self.needs
                and not differences(parse.maker, self.maker, shared=True)
            }
            return {
                passage: place
                for passage in passages
                for place in _places.get(passage, ())
                if place[0] in usable
            }

    def annotate(
        self, passages: Sequence[str], annotator: Annotator
    ) -> tuple[Annotations, list[Parse]]:
        """The passages' annotations, and the parse of those that were new."""
        places = self.find(passages)
        new = [passage for passage in dict.fromkeys(passages) if passage not in places]
        fresh = []
        if new or not passages:
            parse = Parse(new, annotator.annotate(new, self.needs), self.needs, self.maker)
            fresh = [parse] if new else []
            if len(new) == len(passages):
                return parse.found, fresh
            places |= {passage: (parse, number) for number, passage in enumerate(new)}
        groups: defaultdict[Parse, list[tuple[int, int]]] = defaultdict(list)
        for position, passage in enumerate(passages):
            parse, number = places[passage]
            groups[parse].append((position, number))
        unasked: dict[str, Any] = {
            name: None
            for name, need in {**COLUMNS, "sentence_start": "sentences"}.items()
            if need not in self.needs
        }
        parts = [
            attrs.evolve(parse.found, **unasked).texts(np.array([number for _, number in pairs]))
            for parse, pairs in groups.items()
        ]
        order = np.argsort([position for pairs in groups.values() for position, _ in pairs])
        return Annotations.concatenate(parts).texts(order), fresh
