"""Converts the trees and verb features of spaCy's English models to Universal Dependencies."""

from collections.abc import Set

import attrs
import numpy as np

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
    nodes = grow(found, rows)
    restructure(nodes)
    head = found.head.copy()
    head[rows] = np.fromiter(((node.head or node).row for node in nodes), np.intp, len(nodes))
    labels = Strings.of(node.label for node in nodes)
    changed: dict[str, object] = {"head": head, "relation": _put(found.relation, rows, labels)}
    if "morphology" in needs and found.morph is not None:
        morph = Strings.of(complete_verbs(nodes, list(found.morph[rows])))
        changed["morph"] = _put(found.morph, rows, morph)
    return attrs.evolve(found, **changed)  # type: ignore[arg-type]


def _put(column: Strings, rows: Ints, values: Strings) -> Strings:
    return values if len(rows) == len(column) else column.put(rows, values)
