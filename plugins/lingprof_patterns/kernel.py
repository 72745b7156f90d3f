"""The subset-tree kernel of Collins and Duffy (2001), and the trees to give it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

import lingprof
from lingprof import Batch, Floats, Ints, LingprofError, Strings, Task, Tree, Units, jit, offsets
from lingprof_patterns import forest
from lingprof_patterns.symbols import leaf_needs

Trees = Sequence[Tree | Sequence[Tree]]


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
    rule, children, edges, starts = _flatten(items)
    n, shift = len(rows), 0 if columns is None else len(rows)
    owner = lingprof.owners(np.diff(starts))

    def product(keys: Ints, own: range, other: range, width: int, column: Ints) -> Floats:
        nodes = np.arange(starts[other.start], starts[other.stop])
        nodes = nodes[keys[nodes].argsort(kind="stable")]
        lists = offsets(np.bincount(keys[nodes], minlength=keys.max(initial=0) + 1))
        result = np.zeros((len(own), width))
        _match(keys, children, edges, starts[own.start :], nodes, lists, column, decay, result)
        return result

    everything = range(len(items))
    result = product(rule, range(n), everything[shift:], len(items) - shift, owner - shift)
    if not np.isfinite(result).all():
        raise LingprofError("The trees share too many fragments to count. Lower the decay.")
    if normalize:
        # With rules of its own, each item matches only itself.
        private = np.unique(owner * (rule.max(initial=0) + 1) + rule, return_inverse=True)[1]
        norm = np.sqrt(product(private, everything, everything, 1, np.zeros_like(owner))[:, 0])
        norm[norm == 0] = 1
        result /= norm[:n, None]
        result /= norm[shift:]
    return result


def _flatten(items: Trees) -> tuple[Ints, Ints, Ints, Ints]:
    """Each node's rule and its run of the children's rows, children first; and each item's run."""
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
    return Strings.of(rules).ids, np.array(children, np.intp), np.array(edges), np.array(starts)


@jit
def _match(
    rule: Ints,
    children: Ints,
    edges: Ints,
    starts: Ints,
    nodes: Ints,
    lists: Ints,
    column: Ints,
    decay: float,
    result: Floats,
) -> None:
    """Visits only the pairs of nodes with one rule. `nodes` lists the other side's by rule."""
    place = np.zeros(len(rule), np.intp)
    for i in range(len(nodes)):
        place[nodes[i]] = i - lists[rule[nodes[i]]]
    # For each node of the current item, where its matches start among the shared weights.
    first = np.zeros(len(rule), np.intp)
    for row in range(len(result)):
        size = 0
        for a in range(starts[row], starts[row + 1]):
            first[a] = size
            size += lists[rule[a] + 1] - lists[rule[a]]
        shared = np.empty(size)
        for a in range(starts[row], starts[row + 1]):
            for b in nodes[lists[rule[a]] : lists[rule[a] + 1]]:
                weight = decay
                for k in range(edges[a + 1] - edges[a]):
                    x, y = children[edges[a] + k], children[edges[b] + k]
                    if rule[x] == rule[y]:
                        weight *= 1 + shared[first[x] + place[y]]
                shared[first[a] + place[b]] = weight
                result[row, column[b]] += weight
