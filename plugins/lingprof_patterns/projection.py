"""Builds phrases around the heads of a dependency tree, layer by layer."""

from typing import NamedTuple

import numpy as np

from lingprof import Ints, Mask, climb, jit

#: In place of a layer: the dependent joins the next one further out.
FREE = -1


class Layers(NamedTuple):
    """Each field has a row for each token. The last two also have a column for each layer."""

    head: Ints
    #: Where it joins its head.
    layer: Ints
    #: Whether it is kept from the edge of any phrase but the sentence.
    loose: Mask
    #: Whether it heads the phrase that it joins, as a copula's predicate does.
    leads: Mask
    #: The lowest layer for its free dependents that have nothing further out.
    rest: Ints
    #: Whether it heads a phrase even if no dependent joins it there.
    always: Mask
    label: Ints


def project(layers: Layers) -> tuple[Ints, Ints, Ints, Ints, Mask]:
    """Each node's label, first token, size and parent, and whether it heads that; parents first.

    A tag's label is its token's row.
    """
    depth = climb(layers.head, np.ones_like(layers.head))[0]
    code, first, size, parent, is_head = _project(np.argsort(-depth, kind="stable"), layers)
    # Phrases were made from the bottom up, so of two with the same tokens the later is the upper.
    order = np.lexsort((-np.arange(len(first)), -size, first))
    return code[order], first[order], size[order], order.argsort()[parent[order]], is_head[order]


@jit
def _spans(head: Ints, deepest_first: Ints) -> tuple[Ints, Ints]:
    """Where each token's descendants start and stop in a walk of the tree."""
    size = np.ones(len(head), np.intp)
    for token in deepest_first:
        if head[token] != token:
            size[head[token]] += size[token]
    start, free, roots = np.zeros_like(size), np.zeros_like(size), 0
    for token in deepest_first[::-1]:
        if head[token] == token:
            start[token] = roots
            roots += size[token]
        else:
            start[token] = free[head[token]]
            free[head[token]] += size[token]
        free[token] = start[token] + 1
    return start, start + size


@jit
def _project(deepest_first: Ints, given: Layers) -> tuple[Ints, Ints, Ints, Ints, Mask]:
    """A head takes in only the descendants that it adjoins. One that a crossing arc cuts off is
    left to the nearest ancestor that adjoins it, so the words keep their order.
    """
    head, layer, loose, leads, rest, always, labels = given
    n, layers = always.shape
    room = 2 * n + always.sum()
    label, first, parent = np.arange(room), np.arange(room), np.arange(room)
    size, is_head = np.ones(room, np.intp), np.zeros(room, np.bool_)
    start, stop = _spans(head, deepest_first)
    # For each token its highest node so far, and for a span's first and last token its head.
    top, owner = np.arange(n), np.arange(n)
    taken, levels, used = np.empty(n, np.intp), np.empty(n, np.intp), n
    for token in deepest_first:
        count, highest, present = 0, rest[token], 0
        for step in (-1, 1):
            begin, place, level = count, token + step, 0
            while 0 <= place < n and start[token] < start[owner[place]] < stop[token]:
                taken[count] = owner[place]
                level = max(level, layer[taken[count]])
                levels[count] = FREE if layer[taken[count]] == FREE else level
                place += step * size[top[taken[count]]]
                count += 1
            while head[token] != token and count > begin and loose[taken[count - 1]]:
                count -= 1
            highest, level = max(highest, level), FREE
            for i in range(count - 1, begin - 1, -1):
                level = levels[i] = level if levels[i] == FREE else levels[i]
        for i in range(count):
            levels[i] = highest if levels[i] == FREE else levels[i]
            present |= 1 << levels[i]
        for level in range(layers):
            if not (present & (1 << level) or always[token, level]):
                continue
            below = top[token]
            label[used], first[used], size[used] = labels[token, level], first[below], size[below]
            parent[below] = used
            for i in range(count):
                if levels[i] == level:
                    node = top[taken[i]]
                    parent[node] = used
                    first[used] = min(first[used], first[node])
                    size[used] += size[node]
                    below = node if leads[taken[i]] else below
            is_head[below] = True
            top[token] = used
            used += 1
        owner[first[top[token]]] = owner[first[top[token]] + size[top[token]] - 1] = token
    return label[:used], first[:used], size[:used], parent[:used], is_head[:used]
