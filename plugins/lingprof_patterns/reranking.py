"""Charniak and Johnson's reranking templates. Each name starts with that of its template."""

from collections.abc import Set
from itertools import pairwise

import numpy as np

from lingprof import Batch, Found, Ints, Mask, PatternFamily, Strings, climb
from lingprof_patterns.forest import OPTIONS, Forest, forest_of, reads
from lingprof_patterns.symbols import padded, spell

_BINS = Strings.of(["0", "1", "2", "3-4", "5+"])
_PARALLEL_DEPTH = 3


def _binned(sizes: Ints) -> Strings:
    return _BINS[np.digitize(sizes, [1, 2, 3, 5])]


def _either(mask: Mask, yes: str, no: str) -> Strings:
    return Strings.of([no, yes])[mask.astype(np.intp)]


def _sisters(forest: Forest) -> tuple[Ints, Ints]:
    """Each pair of neighbouring children."""
    children = forest.nodes.daughters
    later = np.flatnonzero(forest.nodes.rank[children] > 0)
    return children[later - 1], children[later]


def _rules(forest: Forest) -> Found:
    nodes, label = forest.nodes, forest.label
    yield nodes.token, spell("rule {}", forest.rule)
    rows = nodes.daughters
    parent = nodes.parent[rows]
    yield nodes.token[rows], spell("rule {} > {}", label[parent], forest.rule[rows])
    tags = forest.tags
    above = label[nodes.parent[nodes.parent[tags]]], label[nodes.parent[tags]]
    yield nodes.token[tags], spell("rule {} > {} > {}", *above, forest.rule[tags])
    left, right = _sisters(forest)
    names = spell("sisters ({} … {} {} …)", label[nodes.parent[left]], label[left], label[right])
    yield nodes.token[left], names


def _heads(forest: Forest) -> Found:
    nodes, label, word, tag = forest.nodes, forest.label, forest.word, forest.label[forest.tags]
    head, rows = forest.descend(forest.is_head), forest.phrases
    # A phrase's function word, where it starts with one: a preposition, auxiliary or determiner.
    opens = (nodes.rank == 0) & forest.is_tag & ~forest.is_mark & (nodes.depth > 0)
    opened = np.zeros(len(nodes), bool)
    opened[nodes.parent[opens]] = True
    first = forest.descend(opens | (forest.is_head & ~opened[nodes.parent]))
    at = nodes.token[rows]
    yield at, spell("head [{}]", word[head[rows]])
    yield at, spell("head {}[{}]", label[rows], word[head[rows]])
    yield at, spell("head {} [{}]", forest.rule[rows], word[head[rows]])
    yield at, spell("heads {}[{} {}]", label[rows], tag[first[rows]], tag[head[rows]])
    rows = np.flatnonzero(~forest.is_head & (nodes.depth > 0))
    parent, at = nodes.parent[rows], nodes.token[rows]
    side = _either(at < head[parent], "left", "right")
    pairs = [("tags", tag, tag, head), ("words", word, word, head)]
    pairs += [("word-tag", word, tag, head), ("tag-word", tag, word, head)]
    for kind, upper, lower, token in [*pairs, ("first", word, word, first)]:
        ends = upper[token[parent]], side, lower[token[rows]]
        yield at, spell(f"pair-{kind} [{{}}] {{}} [{{}}]", *ends)
    # These are the highest phrases that their head words head.
    own = Strings.of(spell("{} > {}[{}]", label[parent], label[rows], word[head[rows]]))
    yield at, spell("projection {}", own)
    yield at, spell("projection {} > {}", label[nodes.parent[parent]], own)


def _ngram_trees(forest: Forest) -> Found:
    """The least piece of a tree that joins two neighbouring tokens."""
    nodes, labels = forest.nodes, list(forest.label)
    left, right = _sisters(forest)
    children, edges = nodes.daughters.tolist(), forest.edges.tolist()
    upwards = np.flatnonzero(~forest.is_tag)[::-1].tolist()
    spines = []
    for leaves in (forest.label, forest.rule):
        opening, closing = list(leaves), list(leaves)
        for node in upwards:
            opening[node] = f"({labels[node]} {opening[children[edges[node]]]})"
            closing[node] = f"({labels[node]} {closing[children[edges[node + 1] - 1]]})"
        spines.append((Strings.of(closing)[left], Strings.of(opening)[right]))
    for closings, openings in spines:
        names = spell("bigram ({} {} {})", forest.label[nodes.parent[left]], closings, openings)
        yield nodes.token[left], names


def _edges(forest: Forest) -> Found:
    """A phrase's weight, and the tokens on both sides of its edges."""
    nodes, rows = forest.nodes, forest.phrases
    top = climb(nodes.parent, nodes.parent)[1][rows]
    first, stop = nodes.token[rows], nodes.token[rows] + nodes.size[rows]
    end = nodes.token[top] + nodes.size[top]
    before = np.where(first > nodes.token[top], first - 1, -1)
    after = np.where(stop < end, stop, -1)
    label, size = forest.label[rows], _binned(nodes.size[rows])
    tag, word = padded(forest.label[forest.tags], "_"), padded(forest.word, "_")
    marks = forest.tokens.is_punct
    words_before = np.append(0, (~marks).cumsum())
    place = _either(words_before[end] == words_before[stop], "final", "inner")
    mark = word[np.where(marks[after], after, -1)]
    yield first, spell("heavy {} {} {} {}", label, size, place, mark)
    yield first, spell("neighbours {} [{} {}] {}", tag[before], label, size, tag[after])
    for kind, column in (("tag", tag), ("word", word)):
        yield first, spell(f"{kind}-edge {{}} [{{}} {{}}", column[before], label, column[first])
        yield first, spell(f"{kind}-edge {{}} {{}}] {{}}", column[stop - 1], label, column[after])


def _right_branch(forest: Forest) -> Found:
    """The phrases on the way from the top to the last token that is no mark, and the others."""
    nodes, rows = forest.nodes, forest.phrases
    top = climb(nodes.parent, nodes.parent)[1][rows]
    tokens = forest.tokens
    latest = np.maximum.accumulate(np.where(tokens.is_punct, -1, tokens.token))
    last = latest[nodes.token[top] + nodes.size[top] - 1]
    on_path = (nodes.token[rows] <= last) & (last < nodes.token[rows] + nodes.size[rows])
    yield nodes.token[rows], _either(on_path, "branch right", "branch other")


def _coordination(forest: Forest) -> Found:
    """Whether neighbouring conjuncts are alike down to each depth, and how their lengths differ."""
    nodes, labels = forest.nodes, list(forest.label)
    children, edges = nodes.daughters.tolist(), forest.edges.tolist()
    joins = forest.label.isin(("CC", "CCONJ", "CONJP", "KON")) & (nodes.rank > 0)
    skipped = (joins | forest.is_mark).tolist()

    def outline(node: int, depth: int) -> object:
        below = children[edges[node] : edges[node + 1]] if depth > 1 else ()
        return labels[node], [outline(child, depth - 1) for child in below]

    at, names = [], []
    for parent in np.unique(nodes.parent[joins]).tolist():
        conjuncts = [n for n in children[edges[parent] : edges[parent + 1]] if not skipped[n]]
        for left, right in pairwise(conjuncts):
            for depth in range(1, _PARALLEL_DEPTH + 1):
                alike = outline(left, depth) == outline(right, depth)
                names.append(f"conjuncts {'alike' if alike else 'unlike'} to depth {depth}")
            longer = max(-5, min(5, nodes.size[right] - nodes.size[left]))
            names.append(f"conjunct longer by {longer}{', last' * (right == conjuncts[-1])}")
            at += [nodes.token[left]] * (_PARALLEL_DEPTH + 1)
    yield np.array(at, np.intp), names


def _templates(batch: Batch, using: Set[str], leaves: str) -> Found:
    """Rules in context, heads, head-to-head pairs, bigram trees, heaviness, edges, right branching
    and the parallelism of conjuncts.
    """
    forest = forest_of(batch, using, leaves)
    for template in (_rules, _heads, _ngram_trees, _edges, _right_branch, _coordination):
        yield from template(forest)


FAMILY = PatternFamily(
    "reranking", _templates, source="Charniak and Johnson 2005", options=OPTIONS, reads=reads
)
