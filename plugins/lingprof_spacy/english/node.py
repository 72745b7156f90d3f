"""A token in a tree that is being rearranged."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterator
from itertools import islice, pairwise
from operator import attrgetter

import numpy as np

from lingprof import Annotations, Ints, climb


class Node:
    __slots__ = (
        "after",
        "before",
        "children",
        "form",
        "head",
        "label",
        "person",
        "pos",
        "row",
        "tag",
    )

    def __init__(self, row: int, form: str, tag: str, pos: str, label: str, person: bool) -> None:
        self.row = row
        #: In lower case.
        self.form = form
        self.tag = tag
        self.pos = pos
        self.label = label
        #: Whether it is part of a person's name.
        self.person = person
        self.head: Node | None = None
        self.children: list[Node] = []
        #: Its neighbours in the sentence.
        self.before: Node | None = None
        self.after: Node | None = None

    def find(self, *labels: str) -> Node | None:
        """The first child with one of these labels."""
        for child in self.children:
            if child.label in labels:
                return child
        return None

    def attach(self, head: Node | None, label: str | None = None) -> None:
        if self.head is not None:
            self.head.children.remove(self)
        self.head, self.label = head, label or self.label
        if head is not None:
            insort(head.children, self, key=_row)

    def yield_to(self, child: Node, label: str) -> None:
        """Let a child take this node's place and its other children, and hang from it."""
        child.attach(self.head, self.label)
        for other in list(self.children):
            other.attach(child)
        self.attach(child, label)


_row = attrgetter("row")


def grow(found: Annotations, rows: Ints) -> Iterator[list[Node]]:
    """A sentence at a time, as many live nodes make the garbage collector walk the whole heap."""
    assert found.tag is not None and found.pos is not None
    assert found.relation is not None and found.head is not None
    columns = (found.form.lower[rows], found.tag[rows], found.pos[rows], found.relation[rows])
    person = np.zeros(len(rows), bool) if found.entity is None else found.entity[rows] == "PERSON"
    made = map(Node, rows.tolist(), *columns, person.tolist())
    _, root = climb(heads := rows.searchsorted(found.head[rows]), rows)
    # Trees that interleave, as those of a user's Doc may, come together.
    place, last = np.arange(len(rows)), np.zeros(len(rows), np.intp)
    np.maximum.at(last, root, place)
    stops = np.flatnonzero(np.maximum.accumulate(last[root]) == place) + 1
    for start, stop in pairwise([0, *stops.tolist()]):
        nodes = list(islice(made, stop - start))
        for node, head in zip(nodes, heads[start:stop].tolist(), strict=True):
            if (above := nodes[head - start]) is not node:
                node.head = above
                above.children.append(node)
        for before, after in pairwise(nodes):
            before.after, after.before = after, before
        yield nodes
