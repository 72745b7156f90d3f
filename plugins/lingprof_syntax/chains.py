"""Prepositional phrases and subordinate clauses, and how deeply they are embedded."""

from collections.abc import Callable

import numpy as np

from lingprof import Family, Floats, Ints, Mask, Tokens, Units, cached, climb
from lingprof_syntax.trees import BRUNATO, ancestry, is_predicate

CHAIN = "A chain runs from an outermost {0}, each directly inside the last, to an innermost one."

prepositions = Family(
    "prepositions",
    "Chains of nominal modifiers that have a case marker. " + CHAIN.format("modifier"),
    branch="syntax",
    source=BRUNATO,
    needs=["dependencies"],
)
subordination = Family(
    "subordination",
    "A main clause is a verbal head that is a root. A subordinate clause is any other, unless its "
    "relation is conj, parataxis, amod or cop. " + CHAIN.format("subordinate clause"),
    branch="syntax",
    source=BRUNATO,
    needs=["dependencies", "pos"],
)

LONGEST = 6


def chain_lengths(tokens: Tokens, member: Mask) -> Ints:
    """At the innermost member of each chain, the chain's length; elsewhere 0."""
    parent = np.where(member & member[tokens.head], tokens.head, tokens.token)
    above, _ = climb(parent, np.ones(len(tokens), np.intp))
    return np.where(member & ~tokens.has_dependent(member), above + 1, 0)


def declare_chains(family: Family, lengths: Callable[[Tokens], Ints], kind: str, stem: str) -> None:
    @family.count(key=f"n_{kind}_chains", definition=f"Number of {kind} chains.")
    def _(tokens: Tokens) -> Mask:
        return lengths(tokens) > 0

    @family.measure(key=f"avg_{kind}_chain_len", definition=f"Mean length of {kind} chains.")
    def _(units: Units, tokens: Tokens) -> Floats:
        return units.mean(tokens, lengths(tokens), lengths(tokens) > 0)

    for length in range(1, LONGEST + 1):
        more = " or more" * (length == LONGEST)

        @family.share(
            key=f"{stem}_dist_{length}",
            definition=f"Percentage of {kind} chains of length {length}{more}.",
        )
        def _(tokens: Tokens, length: int = length) -> tuple[Mask, Mask]:
            return lengths(tokens).clip(max=LONGEST) == length, lengths(tokens) > 0


@cached
def prepositional_chains(tokens: Tokens) -> Ints:
    # A possessor's 's is a case marker too, but no preposition.
    modifier = (tokens.base_relation == "nmod") & (tokens.relation != "nmod:poss")
    return chain_lengths(tokens, modifier & tokens.has_dependent(tokens.base_relation == "case"))


@cached
def is_subordinate(tokens: Tokens) -> Mask:
    apart = tokens.base_relation.isin(("root", "conj", "parataxis", "amod", "cop"))
    return is_predicate(tokens) & ~apart


@cached
def subordinate_chains(tokens: Tokens) -> Ints:
    return chain_lengths(tokens, is_subordinate(tokens))


declare_chains(prepositions, prepositional_chains, "prepositional", "prep")


@subordination.share
def principal_proposition_dist(tokens: Tokens) -> tuple[Mask, Mask]:
    """Percentage of main clauses, among main and subordinate ones."""
    main = is_predicate(tokens) & tokens.is_root
    return main, main | is_subordinate(tokens)


@subordination.share
def subordinate_proposition_dist(tokens: Tokens) -> tuple[Mask, Mask]:
    """Percentage of subordinate clauses, among main and subordinate ones."""
    return is_subordinate(tokens), principal_proposition_dist(tokens)[1]


@subordination.share
def subordinate_pre(tokens: Tokens) -> tuple[Mask, Mask]:
    """Percentage of subordinate clauses whose head precedes the sentence's root."""
    return tokens.token < ancestry(tokens)[1], is_subordinate(tokens)


@subordination.share
def subordinate_post(tokens: Tokens) -> tuple[Mask, Mask]:
    """Percentage of subordinate clauses whose head follows the sentence's root."""
    return tokens.token > ancestry(tokens)[1], is_subordinate(tokens)


declare_chains(subordination, subordinate_chains, "subordinate", "subordinate")
