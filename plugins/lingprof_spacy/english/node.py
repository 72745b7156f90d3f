"""A token in a tree that is being rearranged."""

from __future__ import annotations

from bisect import insort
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


def grow(found: Annotations, rows: Ints) -> list[Node]:
    assert found.tag is not None and found.pos is not None
    assert found.relation is not None and found.head is not None
    columns = (found.form.lower[rows], found.tag[rows], found.pos[rows], found.relation[rows])
    person = np.zeros(len(rows), bool) if found.entity is None else found.entity[rows] == "PERSON"
    nodes = list(map(Node, rows.tolist(), *columns, person.tolist()))
    _, root = climb(heads := rows.searchsorted(found.head[rows]), rows)
    for node, head in zip(nodes, map(nodes.__getitem__, heads.tolist()), strict=True):
        if head is not node:
            node.head = head
            head.children.append(node)
    for i in (root[1:] == root[:-1]).nonzero()[0].tolist():
        nodes[i].after, nodes[i + 1].before = nodes[i + 1], nodes[i]
    return nodes
