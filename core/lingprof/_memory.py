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
# However short, a parse takes as much memory as this many tokens.
_OVERHEAD_TOKENS = 100


@attrs.frozen(eq=False)
class Parse:
    passages: Sequence[str]
    found: Annotations
    needs: Set[str]
    #: The language, the backend's part of the signature, and its options.
    maker: Mapping[str, Any]

    @property
    def cost(self) -> int:
        return len(self.found.form) + _OVERHEAD_TOKENS


class _Store:
    """Drops its oldest parses first."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._parses: deque[Parse] = deque()
        self._cost = 0
        self._places: dict[str, list[tuple[Parse, int]]] = {}

    def add(self, parse: Parse) -> None:
        with self._lock:
            self._parses.append(parse)
            self._cost += parse.cost
            for number, passage in enumerate(parse.passages):
                self._places.setdefault(passage, []).append((parse, number))
            while self._cost > MOST_TOKENS:
                oldest = self._parses.popleft()
                self._cost -= oldest.cost
                for passage in oldest.passages:
                    del self._places[passage][0]
                    if not self._places[passage]:
                        del self._places[passage]

    def places(self, passages: Sequence[str]) -> list[tuple[str, Parse, int]]:
        with self._lock:
            return [(own, *place) for own in passages for place in self._places.get(own, ())]


_store = _Store()


def keep(parses: Sequence[Parse]) -> None:
    for parse in parses:
        _store.add(parse)


@attrs.frozen
class Memory:
    """Finds the parses that one job can use: by the same maker, with at least its annotations."""

    needs: Set[str]
    maker: Mapping[str, Any]

    def find(self, passages: Sequence[str]) -> dict[str, tuple[Parse, int]]:
        places = _store.places(passages)
        usable = {
            parse
            for parse in {parse for _, parse, _ in places}
            if parse.needs >= self.needs and not differences(parse.maker, self.maker, shared=True)
        }
        return {passage: (parse, number) for passage, parse, number in places if parse in usable}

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
