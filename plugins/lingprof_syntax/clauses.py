"""Finds Lu's (2010) production units, which he defined on phrase trees, in dependency trees.

Each function marks the token that heads a unit.
"""

import numpy as np

from lingprof import Ints, Mask, Tokens, cached, climb
from lingprof_syntax.trees import is_predicate

_SUBJECTS = ("nsubj", "csubj", "expl")
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM")


def _related(tokens: Tokens, *relations: str) -> Mask:
    return tokens.base_relation.isin(relations)


def _through(tokens: Tokens, links: Mask) -> Ints:
    """The token that each reaches by climbing these links."""
    return climb(np.where(links, tokens.head, tokens.token), np.zeros(len(tokens), np.intp))[1]


@cached
def _has_subject(tokens: Tokens) -> Mask:
    return tokens.has_dependent(_related(tokens, *_SUBJECTS))


@cached
def _is_verbal(tokens: Tokens) -> Mask:
    """A predicate with a phrase of its own, unlike the participle in "a broken vase"."""
    helper = _related(tokens, "aux", "cop")
    verbal = is_predicate(tokens) | tokens.has_dependent(helper) | (tokens.pos == "AUX")
    return verbal & ~helper & ~_related(tokens, "amod", "compound", "case", "mark", "fixed", "flat")


@cached
def _is_finite(tokens: Tokens) -> Mask:
    finite = tokens.feature("VerbForm") == "Fin"
    return _is_verbal(tokens) & (
        finite | tokens.has_dependent(finite & _related(tokens, "aux", "cop"))
    )


@cached
def _shares_subject(tokens: Tokens) -> Mask:
    """The second verb in "she came and sat", which starts no clause of its own."""
    coordinated = _related(tokens, "conj") & _is_verbal(tokens)[tokens.head]
    marked = tokens.has_dependent(_related(tokens, "mark")) & _is_finite(tokens)
    result: Mask = coordinated & _is_verbal(tokens) & ~_has_subject(tokens) & ~marked
    return result


@cached
def is_verb_phrase(tokens: Tokens) -> Mask:
    # A bare participle after a noun, as in "the man seen there", has no clause above it.
    reduced = (tokens.relation == "acl") & ~_has_subject(tokens)
    reduced &= ~tokens.has_dependent(_related(tokens, "mark"))
    return _is_verbal(tokens) & ~_shares_subject(tokens) & ~reduced


@cached
def _is_fragment(tokens: Tokens) -> Mask:
    """A sentence without a verb that is more than one phrase."""
    loose = _related(
        tokens, "nsubj", "discourse", "cc", "advcl", "vocative", "orphan", "mark", "obl"
    )
    return (
        tokens.is_root & ~_is_verbal(tokens) & tokens.has_dependent(loose) & (tokens.pos != "INTJ")
    )


@cached
def _is_full_clause(tokens: Tokens) -> Mask:
    command = (tokens.feature("Mood") == "Imp") | tokens.has_dependent(
        (tokens.feature("Mood") == "Imp") & _related(tokens, "aux", "cop")
    )
    return _is_finite(tokens) & ~_shares_subject(tokens) & (tokens.is_root | ~command)


@cached
def is_clause(tokens: Tokens) -> Mask:
    full = _is_full_clause(tokens)
    holds_clause = np.bincount(_through(tokens, tokens.every)[full], minlength=len(tokens)) > 0
    result: Mask = full | (_is_fragment(tokens) & ~holds_clause)
    return result


@cached
def is_dependent_clause(tokens: Tokens) -> Mask:
    # Coordinated clauses under one conjunction are one, and direct speech is no dependent clause.
    unmarked = ~tokens.has_dependent(_related(tokens, "mark"))
    quoted = (tokens.token < tokens.head) | tokens.has_dependent(tokens.form == '"')
    conjunct = _related(tokens, "conj")
    loose = _related(tokens, "root", "parataxis", "discourse", "reparandum")
    loose = loose[_through(tokens, conjunct)]
    loose |= unmarked & (conjunct | (_related(tokens, "ccomp") & quoted))
    return _is_full_clause(tokens) & ~loose


@cached
def is_t_unit(tokens: Tokens) -> Mask:
    beside = _related(tokens, "conj", "parataxis")
    main = tokens.is_root[_through(tokens, beside)] & _is_verbal(tokens) & ~_shares_subject(tokens)
    further = _is_finite(tokens) & _is_verbal(tokens)[tokens.head] & (tokens.token > tokens.head)
    result: Mask = (main & (tokens.is_root | further)) | _is_fragment(tokens)
    return result


@cached
def is_complex_t_unit(tokens: Tokens) -> Mask:
    unit = _through(tokens, ~is_t_unit(tokens))
    holds = np.bincount(unit[is_dependent_clause(tokens)], minlength=len(tokens)) > 0
    return is_t_unit(tokens) & holds


@cached
def is_coordinate_phrase(tokens: Tokens) -> Mask:
    joined = _related(tokens, "conj") & tokens.has_dependent(_related(tokens, "cc"))
    prepositional = tokens.has_dependent(_related(tokens, "case") & (tokens.pos == "ADP"))
    phrasal = np.where(_is_verbal(tokens), _shares_subject(tokens), ~prepositional)
    return tokens.has_dependent(joined & phrasal)


@cached
def is_complex_nominal(tokens: Tokens) -> Mask:
    nominal = tokens.pos.isin(_NOMINAL)
    pronoun = (tokens.relation == "nmod:poss") & (tokens.pos == "PRON")
    inner = _related(tokens, "compound", "conj", "appos", "flat", "nummod") | (
        tokens.relation == "nmod:poss"
    )
    outermost = _through(tokens, inner & nominal[tokens.head] & ~_is_verbal(tokens))
    modified = tokens.has_dependent(_related(tokens, "amod", "nmod", "acl", "appos") & ~pronoun)
    phrase = nominal & (np.bincount(outermost[modified], minlength=len(tokens)) > 0)
    return phrase | _related(tokens, "csubj") | (_related(tokens, "ccomp") & _is_finite(tokens))
