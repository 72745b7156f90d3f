"""Hierarchical spectral partitioning of a bipartite graph (Dhillon 2001)."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, svds

from lingprof import Floats, Ints, Mask


class Cluster(NamedTuple):
    #: Its place in the hierarchy: "1.2" is the second half of the first half.
    path: str
    rows: Ints


def _two_means(x: Floats) -> Mask:
    """The best division of numbers in two, which one pass over them in order finds exactly."""
    ordered, size = np.sort(x), np.arange(1, len(x))
    between = np.cumsum(ordered - x.mean())[:-1] ** 2 / (size * (len(x) - size))
    return np.asarray(x > ordered[between.argmax()])


def _halves(matrix: sparse.csr_matrix, cluster: Cluster, seed: int) -> list[Cluster] | None:
    block = matrix[cluster.rows]
    block = block[:, block.getnnz(axis=0) > 0]
    if min(block.shape) < 2:
        return None
    left, right = (np.sqrt(np.asarray(block.sum(axis=axis)).ravel()) for axis in (1, 0))
    scaled, total = sparse.diags(1 / left) @ block @ sparse.diags(1 / right), block.sum()
    # The first singular vectors are known. Taking them out also serves a graph that is in pieces.
    rest = LinearOperator(
        block.shape,
        lambda v: scaled @ v.ravel() - left * (right @ v.ravel()) / total,
        lambda u: scaled.T @ u.ravel() - right * (left @ u.ravel()) / total,
        dtype=float,
    )
    start = np.random.default_rng(seed).standard_normal(block.shape[1])
    if np.linalg.norm(rest @ start) < 1e-9:
        return None
    u = svds(rest, 1, random_state=seed)[0]
    rows = _two_means(u[:, 0] / left)
    if rows.all() or not rows.any():
        return None
    first = rows.mean() > 0.5 if rows.mean() != 0.5 else rows[0]
    return [
        Cluster(f"{cluster.path}.{number}".lstrip("."), cluster.rows[rows == own])
        for number, own in ((1, first), (2, not first))
    ]


def partition(matrix: sparse.csr_matrix, count: int, seed: int) -> list[Cluster]:
    """Up to this many clusters of rows, none of which may be empty.

    The next to be halved is the one whose halves gain most modularity, with each column going to
    the half that uses it more than its size would suggest.
    """
    column_shares = np.asarray(matrix.sum(axis=0)).ravel() / matrix.sum()

    def modularity(part: Cluster) -> float:
        own = np.asarray(matrix[part.rows].sum(axis=0)).ravel()
        return float(np.maximum(own - own.sum() * column_shares, 0).sum())

    def weighed(part: Cluster) -> tuple[float, Cluster, list[Cluster]]:
        halves = _halves(matrix, part, seed) or []
        return (
            (sum(map(modularity, halves)) - modularity(part) if halves else -np.inf),
            part,
            halves,
        )

    leaves = [weighed(Cluster("", np.arange(matrix.shape[0])))]
    while len(leaves) < count:
        best = max(range(len(leaves)), key=lambda i: leaves[i][0])
        if not leaves[best][2]:
            break
        leaves[best : best + 1] = map(weighed, leaves[best][2])
    return [part for _, part, _ in leaves]


def importance(matrix: sparse.csr_matrix, cluster: Cluster) -> tuple[Floats, Floats]:
    """The representativeness and the distinctiveness of each column in a cluster."""
    inside, everywhere = (np.asarray(m.sum(axis=0)).ravel() for m in (matrix[cluster.rows], matrix))
    size = len(cluster.rows) / matrix.shape[0]
    return inside / len(cluster.rows), (inside / everywhere - size) / (1 - size)
