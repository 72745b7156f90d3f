"""Dense layers: the matrix product on which the route spends most of its time.

BLAS would round a row differently in batches of different shapes, which now and then flips a close
decision, so that a text's values would depend on its neighbours. Here each output is one chain of
multiply-adds in a fixed order. It runs on one thread.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from lingprof import Array, jit

#: A tile is this many rows by this many outputs: 24 of AVX-512's 32 registers.
ROWS, PANEL = 8, 48
_VECTORS = 3


class Dense(NamedTuple):
    #: For each panel of outputs, its biases and then its weights for each input.
    panels: Array
    outputs: int

    @classmethod
    def of(cls, weights: Array, bias: Array | None = None) -> "Dense":
        """From weights of shape (outputs, inputs)."""
        outputs, inputs = weights.shape
        padded = np.zeros((-(-outputs // PANEL) * PANEL, 1 + inputs), np.float32)
        padded[:outputs, 0] = 0 if bias is None else bias
        padded[:outputs, 1:] = weights
        return cls(padded.reshape(-1, PANEL, 1 + inputs).transpose(0, 2, 1).copy(), outputs)


def _tile(rows: int) -> Any:
    """The operation `out[at : at + rows, panel] = x[row : row + rows] @ panels[panel]`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        x, panels, out = (
            context.make_array(signature.args[i])(context, builder, arguments[i]) for i in (0, 2, 4)
        )
        row, panel, at = (
            context.cast(builder, arguments[i], signature.args[i], types.intp) for i in (1, 3, 5)
        )
        features = context.codegen().magic_tuple()[2]
        lanes = 16 if "+avx512f" in features else 8 if "+avx" in features else 4
        # AVX2 has half the registers, so it takes half the rows at a time.
        height = min(rows, ROWS // 2 if lanes == 8 else ROWS)
        vector = ir.VectorType(ir.FloatType(), lanes)
        fused = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector] * 3), f"llvm.fmuladd.v{lanes}f32"
        )
        number = row.type
        depth = builder.extract_value(panels.shape, 1)
        weights = builder.gep(panels.data, [builder.mul(builder.mul(panel, depth), number(PANEL))])

        def start_of(array: Any, first: Any, i: int) -> Any:
            width = builder.extract_value(array.shape, 1)
            return builder.gep(array.data, [builder.mul(builder.add(first, number(i)), width)])

        def vector_at(pointer: Any, column: int) -> Any:
            return builder.bitcast(builder.gep(pointer, [number(column)]), vector.as_pointer())

        def block(block_rows: range, columns: range) -> None:
            inputs = {i: start_of(x, row, i) for i in block_rows}
            sums = {
                (i, j): cgutils.alloca_once_value(
                    builder, builder.load(vector_at(weights, j), align=4)
                )
                for i in block_rows
                for j in columns
            }
            with cgutils.for_range(builder, builder.sub(depth, number(1))) as loop:
                line = builder.mul(builder.add(loop.index, number(1)), number(PANEL))
                w = {
                    j: builder.load(vector_at(builder.gep(weights, [line]), j), align=4)
                    for j in columns
                }
                for i in block_rows:
                    value = builder.load(builder.gep(inputs[i], [loop.index]))
                    one = builder.insert_element(vector(ir.Undefined), value, number(0))
                    spread = builder.shuffle_vector(
                        one, one, ir.VectorType(ir.IntType(32), lanes)(None)
                    )
                    for j in columns:
                        total = builder.call(fused, [spread, w[j], builder.load(sums[i, j])])
                        builder.store(total, sums[i, j])
            for (i, j), total in sums.items():
                target = builder.gep(start_of(out, at, i), [builder.mul(panel, number(PANEL))])
                builder.store(builder.load(total), vector_at(target, j), align=4)

        # A single row has registers for its whole panel, and more sums at once hide their delays.
        span = PANEL if rows == 1 else _VECTORS * lanes
        for top in range(0, rows, height):
            for left in range(0, PANEL, span):
                block(range(top, top + height), range(left, left + span, lanes))

    def typed(_: Any, x: Any, row: Any, panels: Any, panel: Any, out: Any, at: Any) -> Any:
        if all(array.dtype == types.float32 and array.layout == "C" for array in (x, panels, out)):
            return types.void(x, row, panels, panel, out, at), generate
        return None

    return intrinsic(typed)


_many, _one = _tile(ROWS), _tile(1)


@jit
def multiply(x: Array, start: int, count: int, panels: Array, out: Array) -> None:
    """Put the outputs for `count` rows of `x` in the first rows of `out`."""
    for panel in range(len(panels)):
        if count < ROWS:
            for at in range(count):
                _one(x, start + at, panels, panel, out, at)
        else:
            for top in range(0, count, ROWS):
                at = min(top, count - ROWS)  # The last tile overlaps the one before.
                _many(x, start + at, panels, panel, out, at)


@jit
def room(rows: int, panels: Array) -> Array:
    """An array that `multiply` can write this many rows of these outputs to."""
    return np.empty((rows, len(panels) * PANEL), np.float32)


def apply(layer: Dense, x: Array) -> Array:
    out = room(len(x), layer.panels)
    multiply(np.ascontiguousarray(x, np.float32), 0, len(x), layer.panels, out)
    return np.ascontiguousarray(out[:, : layer.outputs])
