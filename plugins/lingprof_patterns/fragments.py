"""The fragments of a tree substitution grammar, as a family that learns."""

from collections.abc import Set

from lingprof import Batch, Found, Learner, Option, PatternFamily
from lingprof_patterns.forest import OPTIONS, forest_of, reads
from lingprof_patterns.grammar import Grammar, Trees, learn

_OPTIONS = (
    Option("tsg_sweeps", 100, "How often the sampler visits each node.", minimum=1),
    Option("tsg_sentences", 20_000, "The most sentences to learn a grammar from.", minimum=1),
    Option("tsg_seed", 0, "The seed of the sampler.", minimum=0),
)


def _gather(batch: Batch, using: Set[str], leaves: str) -> Trees:
    return Trees.of(forest_of(batch, using, leaves))


def _fragments(batch: Batch, using: Set[str], leaves: str, learned: Grammar) -> Found:
    """The fragments of each tree's best derivation in a learned tree substitution grammar, as
    `(NP (DT the) NN)`.
    """
    forest = forest_of(batch, using, leaves)
    tops, names = learned.derive(forest)
    yield forest.nodes.token[tops], names


FAMILY = PatternFamily(
    "tsg",
    _fragments,
    source="Post and Gildea 2009",
    options=[*OPTIONS, *_OPTIONS],
    reads=reads,
    learner=Learner(_gather, learn, Grammar),
)
