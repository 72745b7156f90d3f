"""A collapsed Gibbs sampler that cuts trees into the fragments of a tree substitution grammar.

Each label has a Dirichlet process over the fragments that it tops. The base distribution draws
rules by their relative frequency, and leaves each node below the top open with a fixed chance.
"""

import numpy as np

from lingprof import Array, Floats, Ints, Mask, jit

#: The concentration of each Dirichlet process.
ALPHA = 100.0
#: The chance, under the base distribution, that a node is left open.
OPEN = 0.7


@jit
def _mix(x: np.uint64) -> np.uint64:
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))


@jit
def _joined(code: np.uint64, rank: int) -> np.uint64:
    """What a child that is not cut off adds to its parent's code."""
    return _mix(_mix(code) + np.uint64(rank + 1))


@jit
def _count(counts: dict[np.uint64, int], code: np.uint64, change: int) -> int:
    """Change a fragment's count, and return the new one."""
    count = (counts[code] if code in counts else 0) + change  # noqa: SIM401 - Numba's get is slower
    if change and count:
        counts[code] = count
    elif change:
        counts.pop(code)
    return count


@jit
def sample(
    rule: Ints,
    label: Ints,
    parent: Ints,
    rank: Ints,
    base: Floats,
    sweeps: int,
    random: np.random.Generator,
) -> Mask:
    """Which nodes top a fragment after the last sweep.

    `base` is the log probability of each node's rule with all its children open. A fragment is
    known by a 64-bit code, from which one child can be taken out without visiting the others.
    """
    n = len(rule)
    cut, weight = np.ones(n, np.bool_), base.copy()
    code: Array = np.empty(n, np.uint64)
    counts = {np.uint64(0): 0}
    totals = np.bincount(label)
    for node in range(n):
        code[node] = _mix(np.uint64(rule[node] + 1))
        _count(counts, code[node], 1)
    closing = np.log((1 - OPEN) / OPEN)
    flipped = code.copy()
    for sweep in range(sweeps):
        # Early sweeps are hot, so that the chain can leave its start.
        cold = min(1.0, 0.5 + sweep / sweeps)
        for node in range(n):
            if parent[node] == node:
                continue
            # The codes on the way up to the fragment's top, were this node's state the other.
            part, top = _joined(code[node], rank[node]), parent[node]
            flipped[top] = code[top] + part if cut[node] else code[top] - part
            while not cut[top]:
                change = _joined(flipped[top], rank[top]) - _joined(code[top], rank[top])
                top = parent[top]
                flipped[top] = code[top] + change
            gain = weight[node] + closing
            whole, upper = (flipped[top], code[top]) if cut[node] else (code[top], flipped[top])
            above = weight[top] if cut[node] else weight[top] - gain
            lower, was = code[node], int(cut[node])
            same = int(upper == lower)
            # These counts leave out the fragments that the node now belongs to.
            one = _count(counts, whole, 0) - (1 - was) + ALPHA * np.exp(above + gain)
            two = _count(counts, upper, 0) - was * (1 + same) + ALPHA * np.exp(above)
            two *= _count(counts, lower, 0) - was * (1 + same) + same + ALPHA * np.exp(weight[node])
            two /= totals[label[node]] - was + ALPHA
            one, two = (one**cold, two**cold) if cold < 1 else (one, two)
            if one + two == 0 or (random.random() * (one + two) < two) == cut[node]:
                continue
            step = -1 if cut[node] else 1
            _count(counts, whole, -step)
            _count(counts, upper, step)
            _count(counts, lower, step)
            totals[label[node]] += step
            cut[node] = not cut[node]
            up = node
            while up != top:
                up = parent[up]
                code[up] = flipped[up]
                weight[up] -= step * gain
    return cut
