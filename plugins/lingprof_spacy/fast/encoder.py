"""The token encoder: hashed embeddings, then residual maxout layers over windows of tokens."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from spacy.language import Language as Nlp

from lingprof import Array, jit, offsets, ranges
from lingprof_spacy.columns import combinations
from lingprof_spacy.fast.dense import Dense, apply
from lingprof_spacy.fast.maxout import TILE, Maxout, over_rows, over_windows
from lingprof_spacy.fast.tokenizer import LEXICAL
from lingprof_spacy.fast.work import Unknown, Work

_STANDARD = ("spacy.Tok2Vec.v2", "spacy.MultiHashEmbed.v2", "spacy.MaxoutWindowEncoder.v2")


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
        self._reach: int = nodes["expand_window"][0].attrs["window_size"]
        mix, *layers = zip(nodes["maxout"], nodes["layernorm"], strict=True)
        self._mix = Maxout.of(*mix)
        self._layers = [Maxout.of(*layer, 2 * self._reach + 1) for layer in layers]
        self._vectors: Any = nlp.vocab.vectors
        self._static = [Dense.of(node.get_param("W")) for node in nodes.get("static_vectors", ())]
        floret = self._static and self._vectors.mode != "default"
        if floret or not self._reach or not set(columns) <= set(LEXICAL):
            raise Unknown

    def __call__(self, work: Work) -> Array:
        # As in spaCy, each text has rows of zeros around it, as many as can influence its tokens.
        # Each has its own, and room for the last tile, so that no rounding crosses over.
        gap = self._reach * len(self._layers)
        edges = offsets(work.sizes + 2 * gap + 2 * TILE)
        starts = edges[:-1] + gap
        rows = ranges(starts, work.sizes)
        x, y = np.zeros((2, edges[-1], len(self._mix.gain)), np.float32)
        x[rows] = self._embed(work)
        for layer in self._layers:
            gap -= self._reach
            counts = -(-(work.sizes + 2 * gap) // TILE)
            tiles = (starts - gap).repeat(counts) + TILE * ranges(0 * counts, counts)
            over_windows(x, tiles, self._reach, layer, y)
            x, y = y, x
        encoded: Array = x.take(rows, axis=0)
        return encoded

    def _embed(self, work: Work) -> Array:
        # The other attributes follow from these three.
        _, rows, ids = combinations(work["ORTH"], work["NORM"], work["SPACY"])
        parts = np.zeros((len(rows), self._mix.panels.shape[2] - 1), np.float32)
        start = 0
        for name, node in self._tables:
            hashes, table = node.ops.hash(work[name][rows], node.attrs["seed"]), node.get_param("E")
            _add_rows(table, hashes % len(table), parts, start)
            start += table.shape[1]
        for layer in self._static:
            found = self._vectors.find(keys=work["ORTH"][rows].tolist())
            parts[:, start:] = apply(layer, self._vectors.data[found]) * (found >= 0)[:, None]
        mixed = np.empty((len(rows), len(self._mix.gain)), np.float32)
        over_rows(parts, self._mix, mixed)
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
