"""The subset-tree kernel of Collins and Duffy (2001), and the trees to give it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

import lingprof
from lingprof import (
    Array,
    Batch,
    Floats,
    Ints,
    LingprofError,
    Strings,
    Task,
    Tree,
    Units,
    jit,
    offsets,
    ranges,
)
from lingprof_patterns import forest
from lingprof_patterns.symbols import leaf_needs

Trees = Sequence[Tree | Sequence[Tree]]

_STRIP = 256


def trees(texts: Any, **settings: Any) -> list[list[Tree]]:
    """The trees that the patterns see, for each unit. `settings` are those of `Extractor`."""
    given = settings.get("options") or {}
    options = {o.name: o.check(given.get(o.name, o.default)) for o in forest.OPTIONS}
    choices = [needs - leaf_needs(options) for needs in forest.reads(options)]

    def work(batch: Batch, units: Units) -> list[list[Tree]]:
        using = next((needs for needs in choices if needs <= batch.given), None)
        if using is None:
            raise LingprofError(f"Trees need {', '.join(sorted(choices[-1]))}, which are missing.")
        found = forest.forest_of(batch, using, options["leaves"])
        result: list[list[Tree]] = [[] for _ in range(len(units) + 1)]
        places = units.of(found.nodes)[found.nodes.depth == 0].tolist()
        for unit, tree in zip(places, found.trees(), strict=True):
            result[unit].append(tree)
        return result[:-1]

    needs = leaf_needs(options)
    with lingprof.Extractor(Task("Trees", work, needs, set().union(*choices)), **settings) as run:
        return [own or [] for table in run.stream(texts) for own in table["result"]]


def tree_kernel(
    rows: Trees, columns: Trees | None = None, *, decay: float = 0.4, normalize: bool = False
) -> Floats:
    """The number of fragments that each pair shares, each weighted by `decay` for every rule in it.

    An item is a tree or a list of trees. The result suits `SVC(kernel="precomputed")`.
    """
    if not 0 < decay <= 1:
        raise LingprofError(f"decay must be above 0 and at most 1; got {decay!r}.")
    items = [*rows, *(() if columns is None else columns)]
    nodes = _flatten(items)
    owner = lingprof.owners(np.diff(nodes.starts))
    shift = 0 if columns is None else len(rows)
    result = np.zeros((len(rows), len(items) - shift))
    _match(nodes, _by_rule(nodes, owner - shift, shift), columns is None, decay, result)
    if not np.isfinite(result).all():
        raise LingprofError("The trees share too many fragments to count. Lower the decay.")
    if columns is None:
        _mirror(result)
    if normalize:
        # With rules of its own, each item matches only itself.
        keys = owner * (nodes.rule.max(initial=0) + 1) + nodes.rule
        alone = nodes._replace(rule=np.unique(keys, return_inverse=True)[1])
        own = np.zeros((len(items), 1))
        _match(alone, _by_rule(alone, np.zeros_like(owner), 0), False, decay, own)
        norm = np.sqrt(np.where(own > 0, own, 1))
        result /= norm[: len(rows)]
        result /= norm[shift:, 0]
    return result


class _Nodes(NamedTuple):
    """Children come before their parents."""

    rule: Ints
    #: The rows of the children, in one run for each node.
    children: Ints
    edges: Ints
    #: Where each item's nodes start.
    starts: Ints


class _Index(NamedTuple):
    """One side's nodes in a list for each rule, laid out so that matching reads straight on."""

    lists: Ints
    column: Array
    #: For each list, where its nodes' children start.
    edges: Ints
    child_rule: Array
    #: A child's place in the list of its own rule.
    child_place: Array


def _by_rule(nodes: _Nodes, column: Ints, first_item: int) -> _Index:
    start = nodes.starts[first_item]
    order = start + nodes.rule[start:].argsort(kind="stable")
    sizes = np.bincount(nodes.rule[start:], minlength=nodes.rule.max(initial=0) + 1)
    place = np.zeros_like(nodes.rule)
    place[order] = ranges(np.zeros_like(sizes), sizes)
    width = np.diff(nodes.edges)[order]
    children = nodes.children[ranges(nodes.edges[order], width)]
    lists = offsets(sizes)
    return _Index(
        lists,
        column[order].astype(np.uint32),
        offsets(width)[lists],
        nodes.rule[children].astype(np.uint32),
        place[children].astype(np.uint32),
    )


def _flatten(items: Trees) -> _Nodes:
    rules: list[str] = []
    children: list[int] = []
    edges, starts = [0], [0]

    def add(tree: Tree) -> int:
        below = tree.subtrees
        children.extend([add(child) for child in below])
        right = tuple(child.label for child in below) or tree.children[0]
        rules.append(repr((tree.label, right)))
        edges.append(len(children))
        return len(rules) - 1

    for item in items:
        for tree in [item] if isinstance(item, Tree) else item:
            add(tree)
        starts.append(len(rules))
    return _Nodes(Strings.of(rules).ids, *(np.array(c, np.intp) for c in (children, edges, starts)))


@jit
def _match(nodes: _Nodes, index: _Index, lower_half: bool, decay: float, result: Floats) -> None:
    """Visits only the pairs of nodes with one rule."""
    rule, children, edges, starts = nodes
    # How much of each list is in use. For the lower half, that is up to the current item.
    used = (index.lists[1:] - index.lists[:-1]) * (not lower_half)
    # For each node of the current item, where its matches start among the shared weights.
    first, shared = np.zeros(len(rule), np.intp), np.empty(0)
    for row in range(len(result)):
        own, size = range(starts[row], starts[row + 1]), 0
        for a in own:
            used[rule[a]] += lower_half
        for a in own:
            first[a] = size
            size += used[rule[a]]
        shared = shared if size <= len(shared) else np.empty(2 * size)
        for a in own:
            weights, width = shared[first[a] : first[a] + used[rule[a]]], edges[a + 1] - edges[a]
            weights[:] = decay
            for k in range(width):
                child, at = children[edges[a] + k], index.edges[rule[a]] + k
                rules, places = index.child_rule[at::width], index.child_place[at::width]
                wanted, below = rule[child], shared[first[child] :]
                for b in range(len(weights)):
                    if rules[b] == wanted:
                        weights[b] *= 1 + below[places[b]]
            totals, column = result[row], index.column[index.lists[rule[a]] :]
            for b in range(len(weights)):
                totals[column[b]] += weights[b]


def _mirror(square: Floats) -> None:
    """Copy the lower half onto the upper, a strip at a time, as there may be no room for two."""
    for start in range(0, len(square), _STRIP):
        stop = start + _STRIP
        square[start:stop, start:] += np.tril(square[start:, start:stop], -1).T
