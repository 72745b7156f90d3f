"""Maxout layers: the best of several linear pieces, then layer normalisation.

Over a window of tokens the pieces are a convolution. Winograd's method gives four tokens' outputs
from six products, where the plain way needs twelve. Its rounding depends on a token's place among
the four, so each text is tiled from its own start, and no value depends on another text.
"""

from typing import Any, NamedTuple

import numpy as np

from lingprof import Array, Ints, jit
from lingprof_spacy.fast.dense import ROWS, Dense, multiply, room

TILE, _TAPS, _POINTS = 4, 3, 6
_EPSILON = 1e-8
_STRIP = 32


def _evaluation(terms: int) -> Array:
    """From a polynomial's coefficients to its values at five points and at infinity."""
    # Points near 1 keep the rounding as small as that of the plain way.
    points = np.array([0, 2 / 3, -2 / 3, 3 / 2, -3 / 2])
    return np.vstack([np.vander(points, terms, increasing=True), np.eye(terms)[-1]])


_OF_WEIGHTS = _evaluation(_TAPS)
_OF_INPUTS = np.linalg.inv(_evaluation(_POINTS)).T.astype(np.float32, order="C")
_TO_OUTPUTS = _evaluation(TILE).T.astype(np.float32, order="C")


class Maxout(NamedTuple):
    #: The panels of one product or, for a window, of six.
    panels: Array
    #: A row for each piece.
    bias: Array
    gain: Array
    shift: Array

    @classmethod
    def of(cls, maxout: Any, norm: Any, window: int = 1) -> "Maxout":
        weights = maxout.get_param("W").transpose(1, 0, 2)
        outputs = weights.shape[0] * weights.shape[1]
        products = weights.reshape(1, outputs, -1)
        if window > 1:
            # A wider window is the sum of several windows of three.
            taps = weights.reshape(outputs, window, -1)
            taps = np.pad(taps, [(0, 0), (0, -window % _TAPS), (0, 0)])
            taps = taps.reshape(outputs, -1, _TAPS, taps.shape[2])
            products = np.einsum("pt,ogti->pogi", _OF_WEIGHTS, taps).reshape(_POINTS, outputs, -1)
        panels = np.array([Dense.of(product).panels for product in products])
        kept = (maxout.get_param("b").T, norm.get_param("G"), norm.get_param("b"))
        return cls(panels, *(array.copy() for array in kept))


@jit
def _finish(linear: Array, layer: Maxout, out: Array) -> None:
    """One token's output, from its pieces without their biases."""
    width = len(out)
    for j in range(width):
        out[j] = linear[j] + layer.bias[0, j]
    for piece in range(1, len(layer.bias)):
        others = linear[piece * width :]
        for j in range(width):
            # `max` would become a masked store, which is slow on AMD's processors.
            out[j] = np.maximum(out[j], others[j] + layer.bias[piece, j])
    mean = variance = np.float32(0)
    for j in range(width):
        mean += out[j]
    mean /= np.float32(width)
    for j in range(width):
        variance += (out[j] - mean) * (out[j] - mean)
    scale = np.float32(1 / np.sqrt(variance / width + _EPSILON))
    for j in range(width):
        out[j] = (out[j] - mean) * scale * layer.gain[j] + layer.shift[j]


@jit
def over_rows(x: Array, layer: Maxout, out: Array) -> None:
    linear = room(_STRIP, layer.panels[0])
    for top in range(0, len(x), _STRIP):
        count = min(_STRIP, len(x) - top)
        multiply(x, top, count, layer.panels[0], linear)
        for i in range(count):
            _finish(linear[i], layer, out[top + i])


@jit
def _blend(shares: Array, x: Array, row: int, step: int, out: Array) -> None:
    """The weighted sum of six rows."""
    a, b, c, d, e, f = shares[0], shares[1], shares[2], shares[3], shares[4], shares[5]
    half = row + 3 * step
    for j in range(x.shape[1]):
        first = a * x[row, j] + b * x[row + step, j] + c * x[row + 2 * step, j]
        out[j] = first + d * x[half, j] + e * x[half + step, j] + f * x[half + 2 * step, j]


@jit
def over_windows(x: Array, tiles: Ints, reach: int, layer: Maxout, out: Array) -> None:
    """Each row plus the layer's output for its window, for four rows from each of `tiles` on."""
    width, depth = x.shape[1], layer.panels.shape[2] - 1
    inputs = np.zeros((_POINTS * _STRIP, depth), np.float32)
    products, linear = room(_POINTS * _STRIP, layer.panels[0]), room(1, layer.panels[0])[0]
    for top in range(0, len(tiles), _STRIP):
        strip = tiles[top : top + _STRIP]
        for i, row in enumerate(strip):
            for point in range(_POINTS):
                for group in range(depth // width):
                    target = inputs[point * _STRIP + i, group * width :]
                    _blend(_OF_INPUTS[point], x, row - reach + group * _TAPS, 1, target)
        for point in range(_POINTS):
            at = point * _STRIP
            multiply(inputs, at, max(len(strip), ROWS), layer.panels[point], products[at:])
        for i, row in enumerate(strip):
            for k in range(TILE):
                _blend(_TO_OUTPUTS[k], products, i, _STRIP, linear)
                _finish(linear, layer, out[row + k])
                for j in range(width):
                    out[row + k, j] += x[row + k, j]
