"""The network that scores moves, for both the parser and the entity recognizer."""

from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language as Nlp

from lingprof import Array, Ints, Mask, jit
from lingprof_spacy.fast.dense import Dense, multiply, room
from lingprof_spacy.fast.encoder import encoder_of
from lingprof_spacy.fast.work import Unknown


class Network(NamedTuple):
    """A state is a few slots that hold tokens. Each token's share in each slot is worked out
    beforehand, so that scoring a state takes one sum and one small layer."""

    narrow: Array
    shares: Array
    #: The share of each slot when it is empty.
    empty: Array
    bias: Array
    upper: Array


class Scratch(NamedTuple):
    narrowed: Array
    shares: Array
    total: Array
    hidden: Array
    scores: Array


class Scorer:
    """Reads a transition-based component: its encoder, its network and its moves."""

    def __init__(self, name: str, component: Any, nlp: Nlp, kinds: str, slots: int) -> None:
        model, moves = component.model, component.moves
        architecture = nlp.get_pipe_config(name)["model"]["@architectures"]
        greedy = component.cfg["beam_width"] == 1 and not component.cfg["learn_tokens"]
        if architecture != "spacy.TransitionBasedParser.v2" or not greedy:
            raise Unknown
        lower, upper = model.get_ref("lower"), model.get_ref("upper")
        if not model.attrs["has_upper"] or lower.get_dim("nF") != slots:
            raise Unknown
        self.encode = encoder_of(name, component, nlp)

        names = [moves.get_class_name(i).partition("-") for i in range(moves.n_moves)]
        #: For each move, its kind as a position in `kinds`, and its label.
        self.kinds = np.array([kinds.index(kind) for kind, _, _ in names], np.intp)
        self.labels: list[str] = [label for _, _, label in names]

        linear = model.get_ref("tok2vec").layers[-1]
        narrow = Dense.of(linear.get_param("W"), linear.get_param("b"))
        weights = lower.get_param("W").transpose(0, 2, 1, 3)
        upper_bias = upper.get_param("b").copy()
        upper_bias[list(model.attrs["unseen_classes"])] = np.finfo(np.float32).min
        self.network = Network(
            narrow.panels,
            Dense.of(weights.reshape(-1, narrow.outputs)).panels,
            lower.get_param("pad")[0].transpose(0, 2, 1).reshape(slots, -1).copy(),
            lower.get_param("b").T.copy(),
            Dense.of(upper.get_param("W"), upper_bias).panels,
        )


@jit
def scratch_for(network: Network, edges: Ints) -> Scratch:
    longest = 0
    for i in range(len(edges) - 1):
        longest = max(longest, edges[i + 1] - edges[i])
    return Scratch(
        room(longest, network.narrow),
        room(longest, network.shares),
        np.empty(network.bias.size, np.float32),
        np.empty((1, network.bias.shape[1]), np.float32),
        room(1, network.upper),
    )


@jit
def begin_text(network: Network, scratch: Scratch, x: Array, start: int, count: int) -> None:
    multiply(x, start, count, network.narrow, scratch.narrowed)
    multiply(scratch.narrowed, 0, count, network.shares, scratch.shares)


@jit
def best_move(network: Network, scratch: Scratch, slots: Ints, valid: Mask) -> int:
    """The valid move with the highest score. A slot holds a token of the text, or -1."""
    total, hidden = scratch.total, scratch.hidden
    size, width = len(total), hidden.shape[1]
    for j in range(size):
        total[j] = 0
    for slot in range(len(slots)):
        token = slots[slot]
        share = network.empty[slot] if token < 0 else scratch.shares[token, slot * size :]
        for j in range(size):
            total[j] += share[j]
    for j in range(width):
        hidden[0, j] = -np.inf
    for piece in range(len(network.bias)):
        values = total[piece * width :]
        for j in range(width):
            hidden[0, j] = np.maximum(hidden[0, j], values[j] + network.bias[piece, j])
    multiply(hidden, 0, 1, network.upper, scratch.scores)
    best, highest = -1, np.float32(-np.inf)
    for move in range(len(valid)):
        if valid[move] and scratch.scores[0, move] > highest:
            best, highest = move, scratch.scores[0, move]
    return best
