"""Converts the trees and verb features of spaCy's English models to Universal Dependencies."""

from collections.abc import Set
from itertools import islice

import attrs

from lingprof import Annotations, Ints, Strings
from lingprof_spacy.english.morphology import complete_verbs
from lingprof_spacy.english.node import grow
from lingprof_spacy.english.structure import restructure

#: Rises when the rules change.
VERSION = 1
#: What the conversion reads, and the annotations that it changes.
READS = frozenset({"dependencies", "tag", "pos", "entities"})
CHANGES = frozenset({"dependencies", "morphology"})


def to_universal(found: Annotations, rows: Ints, needs: Set[str]) -> Annotations:
    """Convert the trees over these tokens. Parts of speech stay as they are."""
    assert found.head is not None and found.relation is not None
    morphs = iter(found.morph[rows]) if "morphology" in needs and found.morph is not None else None
    heads, labels, completed = list[int](), list[str](), list[str]()
    for nodes in grow(found, rows):
        restructure(nodes)
        heads += [(node.head or node).row for node in nodes]
        labels += [node.label for node in nodes]
        if morphs:
            completed += complete_verbs(nodes, list(islice(morphs, len(nodes))))
    head = found.head.copy()
    head[rows] = heads
    changed = {"head": head, "relation": _put(found.relation, rows, Strings.of(labels))}
    if morphs and found.morph is not None:
        changed["morph"] = _put(found.morph, rows, Strings.of(completed))
    return attrs.evolve(found, **changed)  # type: ignore[arg-type]


def _put(column: Strings, rows: Ints, values: Strings) -> Strings:
    return values if len(rows) == len(column) else column.put(rows, values)
