"""Array types, and the index arithmetic of runs and trees."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

_A = TypeVar("_A", bound=Array)


def frozen(array: _A) -> _A:
    """Make a shared column read-only, so that one feature cannot change another's input."""
    array.setflags(write=False)
    return array


def offsets(sizes: Array) -> Ints:
    """Where each run of these sizes starts, then where the last one ends."""
    result = np.zeros(len(sizes) + 1, np.intp)
    np.add.accumulate(sizes, out=result[1:], dtype=np.intp)
    return result


def owners(sizes: Array) -> Ints:
    """For each item of consecutive runs of these sizes, the number of its run."""
    return np.arange(len(sizes)).repeat(sizes)


def ranges(starts: Array, sizes: Array) -> Ints:
    """`range(start, start + size)` for each pair, end to end."""
    bounds = offsets(sizes)
    result: Ints = np.arange(bounds[-1]) + (starts - bounds[:-1]).repeat(sizes)
    return result


def changes(labels: Array) -> Mask:
    """True at the first item, and wherever an item differs from the one before."""
    result = np.ones(len(labels), bool)
    result[1:] = labels[1:] != labels[:-1]
    return result


def climb(parent: Ints, weights: Ints) -> tuple[Ints, Ints]:
    """The sum of the weights on the way up from each node, without the top's, and that top.

    Each round doubles the distance covered, so even a tree that is one long chain is quick.
    """
    total = np.where(parent == np.arange(len(parent)), 0, weights)
    while not np.array_equal(above := parent[parent], parent):
        total, parent = total + total[parent], above
    return total, parent
