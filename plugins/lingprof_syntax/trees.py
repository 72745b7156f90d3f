"""What several families read off a dependency tree."""

import numpy as np

from lingprof import Ints, Mask, Tokens, cached, climb

BRUNATO = "Brunato et al. 2018"
PROFILING = "Brunato et al. 2020"


@cached
def ancestry(tokens: Tokens) -> tuple[Ints, Ints]:
    """Each token's number of links from its root, and that root."""
    return climb(tokens.head, np.ones(len(tokens), np.intp))


@cached
def is_punctuation(tokens: Tokens) -> Mask:
    return tokens.pos == "PUNCT"


@cached
def is_predicate(tokens: Tokens) -> Mask:
    """A verb, a word of any class that has a copula, or an auxiliary that is a root."""
    copular = tokens.has_dependent(tokens.base_relation == "cop")
    return (tokens.pos == "VERB") | copular | (tokens.is_root & (tokens.pos == "AUX"))
