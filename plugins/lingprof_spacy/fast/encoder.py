"""The token encoder: hashed embeddings, then residual maxout layers over windows of tokens."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language as Nlp

from lingprof import Array, jit, owners
from lingprof_spacy.columns import combinations
from lingprof_spacy.fast.dense import Dense, apply, multiply, room
from lingprof_spacy.fast.tokenizer import LEXICAL
from lingprof_spacy.fast.work import Unknown, Work

_STANDARD = ("spacy.Tok2Vec.v2", "spacy.MultiHashEmbed.v2", "spacy.MaxoutWindowEncoder.v2")
_EPSILON = 1e-8
_STRIP = 32


class _Maxout(NamedTuple):
    """The best of several linear pieces, then layer normalisation."""

    panels: Array
    pieces: int
    gain: Array
    shift: Array

    @classmethod
    def of(cls, maxout: Any, norm: Any) -> "_Maxout":
        weights, bias = maxout.get_param("W"), maxout.get_param("b")
        _, pieces, inputs = weights.shape
        dense = Dense.of(weights.transpose(1, 0, 2).reshape(-1, inputs), bias.T.ravel())
        return cls(dense.panels, pieces, norm.get_param("G").copy(), norm.get_param("b").copy())


@jit
def _run_layer(x: Array, reach: int, layer: _Maxout, out: Array) -> None:
    """Write the layer's output for each row, plus the row itself if the layer reads a window."""
    width = len(layer.gain)
    linear = room(_STRIP, layer.panels)
    best = np.empty(width, np.float32)
    for top in range(reach, len(x) - reach, _STRIP):
        count = min(_STRIP, len(x) - reach - top)
        multiply(x, top - reach, count, layer.panels, linear)
        for i in range(count):
            for j in range(width):
                best[j] = linear[i, j]
            for piece in range(1, layer.pieces):
                others = linear[i, piece * width :]
                for j in range(width):
                    best[j] = max(best[j], others[j])
            mean = variance = np.float32(0)
            for j in range(width):
                mean += best[j]
            mean /= np.float32(width)
            for j in range(width):
                variance += (best[j] - mean) * (best[j] - mean)
            scale = np.float32(1 / np.sqrt(variance / width + _EPSILON))
            target, source = out[top + i], x[top + i]
            for j in range(width):
                target[j] = (best[j] - mean) * scale * layer.gain[j] + layer.shift[j]
            for j in range(width if reach else 0):
                target[j] += source[j]


@jit
def _add_rows(table: Array, rows: Array, out: Array, start: int) -> None:
    for i in range(len(rows)):
        target = out[i, start:]
        for k in range(rows.shape[1]):
            source = table[rows[i, k]]
            for j in range(len(source)):
                target[j] += source[j]


class Encoder:
    def __init__(self, model: Any, config: Mapping[str, Any], nlp: Nlp) -> None:
        parts = (config, config.get("embed", {}), config.get("encode", {}))
        names = tuple(part.get("@architectures") for part in parts)
        if names != _STANDARD and names[0] != "spacy.HashEmbedCNN.v2":
            raise Unknown
        nodes: dict[str, list[Any]] = {}
        for node in model.walk(order="dfs_pre"):
            nodes.setdefault(node.name, []).append(node)
        columns = nodes["extract_features"][0].attrs["columns"]
        self._tables = [(columns[node.attrs["column"]], node) for node in nodes["hashembed"]]
        self._mix, *self._layers = map(_Maxout.of, nodes["maxout"], nodes["layernorm"])
        self._reach: int = nodes["expand_window"][0].attrs["window_size"]
        self._vectors: Any = nlp.vocab.vectors
        self._static = [Dense.of(node.get_param("W")) for node in nodes.get("static_vectors", ())]
        floret = self._static and self._vectors.mode != "default"
        if floret or not self._reach or not set(columns) <= set(LEXICAL):
            raise Unknown

    def __call__(self, work: Work) -> Array:
        # Each text has rows of zeros around it, as many as its tokens can be influenced by.
        gap = self._reach * len(self._layers)
        rows = np.arange(work.edges[-1]) + (owners(work.sizes) + 1) * gap
        length = len(rows) + (len(work.sizes) + 1) * gap
        x, y = np.zeros((2, length, len(self._mix.gain)), np.float32)
        x[rows] = self._embed(work)
        for layer in self._layers:
            _run_layer(x, self._reach, layer, y)
            x, y = y, x
        encoded: Array = x.take(rows, axis=0)
        return encoded

    def _embed(self, work: Work) -> Array:
        # The other attributes follow from these three.
        _, rows, ids = combinations(work["ORTH"], work["NORM"], work["SPACY"])
        parts = np.zeros((len(rows), self._mix.panels.shape[1] - 1), np.float32)
        start = 0
        for name, node in self._tables:
            hashes, table = node.ops.hash(work[name][rows], node.attrs["seed"]), node.get_param("E")
            _add_rows(table, hashes % len(table), parts, start)
            start += table.shape[1]
        for layer in self._static:
            found = self._vectors.find(keys=work["ORTH"][rows].tolist())
            parts[:, start:] = apply(layer, self._vectors.data[found]) * (found >= 0)[:, None]
        mixed = np.empty((len(rows), len(self._mix.gain)), np.float32)
        _run_layer(parts, 0, self._mix, mixed)
        return mixed.take(ids, axis=0)


def encoder_of(name: str, component: Any, nlp: Nlp) -> Callable[[Work], Array]:
    """What gives a trained component its token vectors: its own encoder, or the shared one."""
    config = nlp.get_pipe_config(name)["model"]["tok2vec"]
    if config["@architectures"] != "spacy.Tok2VecListener.v1":
        return Encoder(component.model.get_ref("tok2vec"), config, nlp)

    def shared(work: Work) -> Array:
        if work.tensor is None:
            raise Unknown
        return work.tensor

    return shared


class SharedEncoder:
    def __init__(self, name: str, component: Any, nlp: Nlp) -> None:
        self._encode = Encoder(component.model, nlp.get_pipe_config(name)["model"], nlp)

    def __call__(self, work: Work) -> None:
        work.tensor = self._encode(work)
