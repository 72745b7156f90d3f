"""A tree substitution grammar: learning it, its stored form, and each tree's best derivation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp, log
from typing import Any, NamedTuple

import numpy as np

from lingprof import Array, Floats, Ints, LingprofError, Strings, jit, offsets, ranges
from lingprof_patterns.forest import Forest
from lingprof_patterns.sampler import ALPHA, OPEN, sample

#: A fragment from the top down and from left to right: each node's rule, or None if it is open.
Steps = tuple[str | None, ...]

# What an unseen rule counts as. Every derivation of a tree must use it, so any value would do.
_UNSEEN = log(1e-9)


class Trees(NamedTuple):
    """The columns of a Forest that the sampler reads."""

    rule: Strings
    label: Strings
    #: How many rows before each node its parent lies.
    above: Ints
    rank: Ints
    children: Ints

    @classmethod
    def of(cls, forest: Forest) -> Trees:
        nodes = forest.nodes
        above = np.arange(len(nodes)) - nodes.parent
        return cls(forest.rule, forest.label, above, nodes.rank, nodes.children)


def _some(parts: Sequence[Trees], most: int, random: np.random.Generator) -> Trees:
    """Up to this many trees, in random order."""
    columns: list[Any] = [
        Strings.concatenate(column) if isinstance(column[0], Strings) else np.concatenate(column)
        for column in zip(*parts, strict=True)
    ]
    edges = np.flatnonzero(np.append(Trees(*columns).above, 0) == 0)
    chosen = random.permutation(len(edges) - 1)[:most]
    rows = ranges(edges[chosen], edges[chosen + 1] - edges[chosen])
    return Trees(*(column[rows] for column in columns))


def learn(parts: Sequence[Trees], tsg_sweeps: int, tsg_sentences: int, tsg_seed: int) -> Any:
    """The log probabilities of all rules and of the larger fragments of the last sample."""
    if not any(len(part.rule) for part in parts):
        raise LingprofError("There are no trees to learn a grammar from.")
    random = np.random.default_rng(tsg_seed)
    rule, label, above, rank, children = _some(parts, tsg_sentences, random)
    share = np.bincount(rule.ids)[rule.ids] / np.bincount(label.ids)[label.ids]
    base = np.log(share) + children * log(OPEN)
    parent = np.arange(len(above)) - above
    cut = sample(rule.ids, label.ids, parent, rank, base, tsg_sweeps, random)

    names, stops, open_ = list(rule), _stops(parent).tolist(), cut.tolist()
    counts = Counter(
        tuple(_steps(top, names, stops, open_)) for top in np.flatnonzero(cut).tolist()
    )
    totals = Counter(label[cut])
    about = dict(zip(names, zip(label, base.tolist(), children.tolist(), strict=True), strict=True))

    def weight(steps: Steps) -> float:
        used = [about[step] for step in steps if step]
        prior = sum(base for _, base, _ in used) + (len(used) - 1) * log((1 - OPEN) / OPEN)
        return log((counts[steps] + ALPHA * exp(prior)) / (totals[used[0][0]] + ALPHA))

    # A large fragment that was drawn once describes one sentence, not the language.
    larger = [s for s, count in counts.items() if count > 1 and sum(map(bool, s)) > 1]
    return {
        "rules": {name: weight((name, *[None] * n)) for name, (_, _, n) in sorted(about.items())},
        "lexical": sorted(name for name, (_, _, n) in about.items() if not n),
        "fragments": [[list(s), weight(s)] for s in sorted(larger, key=weight, reverse=True)],
    }


def _steps(top: int, rules: list[str], stops: list[int], cut: list[bool]) -> Iterator[str | None]:
    yield rules[top]
    node = top + 1
    while node < stops[top]:
        yield None if cut[node] else rules[node]
        node = stops[node] if cut[node] else node + 1


@jit
def _stops(parent: Ints) -> Ints:
    """The row after each node's last descendant."""
    stop = np.arange(1, len(parent) + 1)
    for node in range(len(parent) - 1, -1, -1):
        stop[parent[node]] = max(stop[parent[node]], stop[node])
    return stop


def _name(steps: Iterator[str | None], rule: str, lexical: set[str]) -> str:
    label, *children = rule[1:-1].split(" ")
    if rule not in lexical:
        children = [
            _name(steps, step, lexical) if (step := next(steps)) else child for child in children
        ]
    return f"({label} {' '.join(children)})"


class Grammar:
    """The stored grammar as a trie over the steps of its fragments."""

    def __init__(self, data: Any) -> None:
        self._rules = data["rules"]
        self._symbols = {rule: number for number, rule in enumerate(self._rules, 1)}
        self._width = len(self._symbols) + 1
        arcs: dict[int, int] = {}
        ends = {}
        for number, (steps, _) in enumerate(data["fragments"]):
            state = 0
            for step in steps:
                key = state * self._width + (self._symbols[step] if step else 0)
                state = arcs.setdefault(key, len(arcs) + 1)
            ends[state] = number
        self._keys = np.array([*sorted(arcs), np.iinfo(np.int64).max], np.int64)
        self._targets = np.array([arcs.get(key, 0) for key in self._keys.tolist()], np.intp)
        self._ends = np.array([ends.get(state, -1) for state in range(len(arcs) + 1)], np.intp)
        steps = [steps for steps, _ in data["fragments"]]
        self._weights = np.array([weight for _, weight in data["fragments"]], float)
        self._open = np.array([step is None for own in steps for step in own], bool)
        self._edges = offsets(np.array([len(own) for own in steps], np.intp))
        lexical = set(data["lexical"])
        self._names = [_name(iter(own[1:]), own[0], lexical) for own in steps]

    def derive(self, forest: Forest) -> tuple[Ints, Strings]:
        """The top nodes and the names of the fragments in each tree's likeliest derivation."""
        rule, parent = forest.rule, forest.nodes.parent
        symbol = rule.map(lambda name: self._symbols.get(name, -1), np.intp)
        own = rule.map(lambda name: self._rules.get(name, _UNSEEN))
        stops = _stops(parent)
        trie = self._keys, self._targets, self._ends, self._weights, self._width
        choice = _viterbi(symbol, own, stops, *trie)
        tops = _follow(choice, stops, self._open, self._edges)
        larger = np.flatnonzero(choice[tops] >= 0)
        return tops, rule[tops].put(larger, Strings(choice[tops][larger], self._names))


@jit
def _viterbi(
    symbol: Ints,
    own: Floats,
    stops: Ints,
    keys: Array,
    targets: Ints,
    ends: Ints,
    weights: Floats,
    width: int,
) -> Ints:
    """The best fragment for each node to top, or -1 for its rule alone."""
    best, choice = own.copy(), np.full(len(own), -1)
    for top in range(len(own) - 1, -1, -1):
        child = top + 1
        while child < stops[top]:
            best[top] += best[child]
            child = stops[child]
        pending = [(0, top, 0.0)]
        while pending:
            state, node, below = pending.pop()
            if node == stops[top]:
                # Without the margin, rounding would decide between equals.
                if ends[state] >= 0 and weights[ends[state]] + below > best[top] + 1e-9:
                    best[top], choice[top] = weights[ends[state]] + below, ends[state]
                continue
            for step in (0, symbol[node]):
                arc = np.searchsorted(keys, state * width + step)
                if step >= 0 and keys[arc] == state * width + step:
                    after = (node + 1, below) if step else (stops[node], below + best[node])
                    pending.append((targets[arc], *after))
    return choice


@jit
def _follow(choice: Ints, stops: Ints, is_open: Array, edges: Ints) -> Ints:
    """The nodes that top a fragment, when each top takes its best."""
    inside = np.zeros(len(stops), np.bool_)
    for top in range(len(stops)):
        if not inside[top] and choice[top] >= 0:
            node = top + 1
            for step in range(edges[choice[top]] + 1, edges[choice[top] + 1]):
                inside[node] = not is_open[step]
                node = stops[node] if is_open[step] else node + 1
    return np.flatnonzero(~inside)
