"""The productions of a context-free grammar."""

from collections.abc import Set

from lingprof import Batch, Found, PatternFamily
from lingprof_patterns.forest import OPTIONS, forest_of, reads
from lingprof_patterns.symbols import SOURCE


def _all(batch: Batch, using: Set[str], leaves: str) -> Found:
    """Productions, as `(NP DT NN)`, with the lexical ones, as `(DT the)`."""
    forest = forest_of(batch, using, leaves)
    yield forest.nodes.token, forest.rule


def _phrasal(batch: Batch, using: Set[str], leaves: str) -> Found:
    """Productions without the lexical ones."""
    forest = forest_of(batch, using, leaves)
    yield forest.nodes.token[~forest.is_tag], forest.rule[~forest.is_tag]


FAMILIES = [
    PatternFamily(name, function, source=SOURCE, options=OPTIONS, reads=reads)
    for name, function in (("cfg", _all), ("cfg_phrasal", _phrasal))
]
