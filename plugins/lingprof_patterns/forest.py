"""A batch's trees, whether parsed as phrases or recast from dependencies, with their rules."""

from __future__ import annotations

from collections.abc import Mapping, Set
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from lingprof import Batch, Ints, Mask, Option, Strings, Tokens, Tree, cached, climb, offsets
from lingprof_patterns.heads import find_heads
from lingprof_patterns.recast import recast
from lingprof_patterns.symbols import LEAVES, leaf_needs, shown, tagged, tags

OPTIONS = (
    Option(
        "trees",
        "best",
        "The trees for patterns: `phrases`, `dependencies` recast as phrases, or the `best`, "
        "which is phrases where the backend gives them.",
        choices=("best", "phrases", "dependencies"),
    ),
    LEAVES,
)


def reads(options: Mapping[str, Any]) -> list[set[str]]:
    extra = leaf_needs(options)
    phrases, recast = [{"phrases", *extra}], tagged("dependencies", "pos", *extra)
    return {"phrases": phrases, "dependencies": recast}.get(options["trees"], phrases + recast)


class Forest:
    """Columns over the nodes, in the order of their opening brackets."""

    def __init__(self, batch: Batch, using: Set[str], leaves: str) -> None:
        self.tokens = tokens = batch.tokens
        if "phrases" in using:
            self.nodes = batch.nodes
        else:
            self.nodes, self.is_head = recast(tokens, tags(tokens, using))
        self.label = self.nodes.label.convert(Tree.escape)
        self.word = shown(tokens, batch.language, leaves).convert(Tree.escape)
        self.is_tag: Mask = self.nodes.children == 0
        #: The node just above each token.
        self.tags = np.flatnonzero(self.is_tag)
        #: The nodes that are neither tags nor the top of a tree.
        self.phrases = np.flatnonzero(~self.is_tag & (self.nodes.depth > 0))
        #: Where each node's children start in `nodes.daughters`.
        self.edges = offsets(self.nodes.children)

    @cached_property
    def is_mark(self) -> Mask:
        return self.is_tag & self.tokens.is_punct[self.nodes.token]

    @cached_property
    def is_head(self) -> Mask:
        return find_heads(self.nodes, self.is_mark)

    def descend(self, chosen: Mask) -> Ints:
        """The token that each node leads to, given which child of each phrase to follow."""
        down = np.arange(len(self.nodes))
        down[self.nodes.parent[chosen]] = np.flatnonzero(chosen)
        return self.nodes.token[climb(down, down)[1]]

    @cached_property
    def rule(self) -> Strings:
        """Each node's production: `(NP DT NN)`, or for a tag `(DT the)`."""
        below, words = list(self.label[self.nodes.daughters]), self.word[self.nodes.token]
        rows = zip(self.label, pairwise(self.edges.tolist()), words, strict=True)
        return Strings.of(
            f"({label} {' '.join(below[a:b]) if b > a else word})" for label, (a, b), word in rows
        )

    def trees(self) -> list[Tree]:
        """One for each node without a parent."""
        made: list[Tree] = []
        words = self.word[self.nodes.token[::-1]]
        for label, n, word in zip(
            self.label[::-1], self.nodes.children[::-1].tolist(), words, strict=True
        ):
            made.append(Tree(label, tuple([made.pop() for _ in range(n)]) or (word,)))
        return made[::-1]


def forest_of(batch: Batch, using: Set[str], leaves: str) -> Forest:
    return _forest(batch.tokens, batch, frozenset(using), leaves)


@cached
def _forest(_: Tokens, batch: Batch, using: frozenset[str], leaves: str) -> Forest:
    return Forest(batch, using, leaves)
