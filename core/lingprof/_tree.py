"""Phrase trees: one tree as nested tuples, and a batch's trees as columns."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lingprof._arrays import Ints, climb, frozen, ranges
from lingprof._errors import TextError
from lingprof._rows import Rows, Tokens
from lingprof._strings import Strings

MAX_DEPTH = 250

_ITEM = re.compile(r"[()]|[^\s()]+")
_BRACKETS = {"(": "-LRB-", ")": "-RRB-"}


class Tree(NamedTuple):
    """A phrase with its children, or a tag with the one token that is its only child."""

    label: str
    children: tuple[Tree | str, ...]

    @classmethod
    def read(cls, text: str) -> Iterator[Tree]:
        """The trees in bracketed text. Raises ValueError if it is malformed."""
        stack: list[tuple[list[str], list[Tree | str]]] = []
        previous = ""
        for item in _ITEM.findall(text):
            if item == "(":
                stack.append(([], []))
                if len(stack) > MAX_DEPTH:
                    raise ValueError(f"a tree is deeper than the limit of {MAX_DEPTH}")
            elif not stack:
                raise ValueError(f"{item[:20]!r} stands outside any tree")
            elif item != ")":
                stack[-1][previous != "("].append(item)
            else:
                label, children = stack.pop()
                tree = cls("".join(label), tuple(children))
                if not children or (len(children) > 1 and str in map(type, children)):
                    raise ValueError(f"({tree.label} ...) must hold either phrases or one token")
                if stack:
                    stack[-1][1].append(tree)
                else:
                    yield tree
            previous = item
        if stack:
            raise ValueError("a bracket is never closed")

    @property
    def is_tag(self) -> bool:
        return isinstance(self.children[0], str)

    @property
    def subtrees(self) -> list[Tree]:
        return [child for child in self.children if isinstance(child, Tree)]

    def tags(self) -> list[Tree]:
        """The nodes just above the tokens, from left to right."""
        return [self] if self.is_tag else [tag for child in self.subtrees for tag in child.tags()]

    def __str__(self) -> str:
        parts = [str(c) if isinstance(c, Tree) else self.escape(c) for c in self.children]
        return f"({self.escape(self.label)} {' '.join(parts)})"

    @staticmethod
    def escape(text: str) -> str:
        """A label or token as brackets can hold it."""
        return re.sub(r"[()\s]", lambda match: _BRACKETS.get(match[0], "_"), text)


class Nodes(Rows):
    """The nodes of a batch's phrase trees, parents first: the phrases, and the tokens' tags."""

    def __init__(
        self, label: Strings, token: Ints, size: Ints, parent: Ints, tokens: Tokens
    ) -> None:
        last = token + size - 1
        super().__init__(token, tokens.document[token], tokens.start[token], tokens.end[last])
        self.label = label
        #: The number of tokens below each node.
        self.size = frozen(size)
        #: The row of each node's parent. The top of a tree is its own.
        self.parent = frozen(parent)
        #: The number of nodes above it.
        self.depth = frozen(climb(parent, np.ones_like(parent))[0])
        if self.depth.max(initial=0) >= MAX_DEPTH:
            raise TextError(f"A tree is deeper than the limit of {MAX_DEPTH}.")
        below = np.flatnonzero(self.depth)
        #: The number of its children, which is 0 for a tag.
        self.children = frozen(np.bincount(parent[below], minlength=len(parent)))
        #: The rows of the first node's children, then of the second's, and so on.
        self.daughters = frozen(below[parent[below].argsort(kind="stable")])
        rank = np.zeros_like(parent)
        rank[self.daughters] = ranges(np.zeros_like(parent), self.children)
        #: The number of sisters to its left.
        self.rank = frozen(rank)

    @classmethod
    def of(cls, trees: list[tuple[int, Tree]], tokens: Tokens) -> Nodes:
        """The nodes of these trees, each of which comes after the row of its first token."""
        labels: list[str] = []
        rows: list[list[int]] = []

        def add(tree: Tree, parent: int, first: int) -> int:
            own = len(rows)
            labels.append(tree.label)
            children = tree.subtrees
            rows.append([first, 0, own if parent < 0 else parent])
            stop = first + (not children)
            for child in children:
                stop = add(child, own, stop)
            rows[own][1] = stop - first
            return stop

        reached = 0
        for first, tree in trees:
            reached = add(tree, -1, first) if first == reached else -1
        if reached != len(tokens):
            raise TextError("The phrase trees do not cover the tokens one for one.")
        token, size, parent = np.array(rows, np.intp).reshape(-1, 3).T.copy()
        return cls(Strings.of(labels), token, size, parent, tokens)
