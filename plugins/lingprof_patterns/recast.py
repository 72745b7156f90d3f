"""Recasts Universal Dependencies trees as phrase trees in the manner of the Penn Treebank.

A head takes in its dependents from the nearest outwards. Each relation belongs to a layer, and
the dependents of one layer form one phrase around the phrase of the layer below.
"""

import numpy as np

from lingprof import Ints, Mask, Nodes, Strings, Tokens, climb
from lingprof_patterns.projection import FREE, Layers, project

_CORE, _MODIFIER, _CONJUNCT, _CASE, _AUXILIARY = range(5)
# Three auxiliaries have a layer each.
_PREDICATES, _CLAUSE, _MARK, _CLAUSES, _TOP = range(_AUXILIARY + 3, _AUXILIARY + 8)

_LABELS = "ROOT NP VP ADJP ADVP PP S SBAR SQ SBARQ INTJ PRT X WHNP WHADJP WHADVP WHPP".split()
_CODE = {label: code for code, label in enumerate(_LABELS)}
_WH_CODE = np.array([_CODE.get(f"WH{label}", code) for label, code in _CODE.items()])
_PHRASES = dict.fromkeys(("NOUN", "PROPN", "PRON", "NUM", "DET", "SYM"), "NP")
_PHRASES |= {"VERB": "VP", "AUX": "VP", "ADJ": "ADJP", "ADV": "ADVP", "ADP": "PP", "INTJ": "INTJ"}

_SUBJECTS = ("nsubj", "csubj", "expl")
_OUTSIDE = (*_SUBJECTS, "vocative", "discourse", "dislocated", "parataxis")
_CLAUSAL = ("root", "ccomp", "xcomp", "advcl", "csubj", "parataxis")
#: The dependents that stay bare tags unless they have dependents of their own.
_BARE = "det amod compound nummod flat fixed goeswith case mark cc aux punct clf".split()
_WH_TAGS = ("WDT", "WP", "WP$", "WRB")


class _Roles:
    """What each token is in the rehung tree."""

    def __init__(self, tokens: Tokens, tags: Strings) -> None:
        self.token, self.pos, self.tags = tokens.token, tokens.pos, tags
        self.head, role = _rehung(tokens)
        self.relation = relation = tokens.base_relation[role]
        self.subtype = tokens.relation[role]
        self.left, self.root = self.token < self.head, self.token == self.head
        self.predicate, self.subject = relation == "cop", relation.isin(_SUBJECTS)
        self.verb = self.pos.isin(("VERB", "AUX")) | self.has(self.predicate)
        self.of_verb = self.verb[self.head]
        self.finite = self.has(self.subject)
        self.auxiliary = (relation == "aux") | ((relation == "mark") & (self.pos == "PART"))
        self.joiner = relation.isin(("cc", "punct"))
        conjunct, single = relation == "conj", ~self.has(~self.joiner)
        #: In a coordination of single words, which stays flat.
        self.listed = conjunct & single & ~self.verb & ~self.has(conjunct & ~single)[self.head]
        wh = tags.isin(_WH_TAGS)
        # A phrase is one if it opens with one, as `how many` and then `how many people` do.
        for _ in range(2):
            wh = wh | (self.has(wh & self.left & ~self.subject) & ~self.verb)
        self.fronted = wh & self.left & self.of_verb
        self.wh = self.fronted | (wh & self.fronted[self.head])
        self.subject_after = self.has(self.subject & ~self.left) & ~self.has(relation == "expl")
        inverted = self.subject_after | self.has(self.auxiliary & (self.between(self.subject) > 0))
        self.asks = self.has(tokens.form == "?") & (inverted | self.has(self.fronted))

    def has(self, dependent: Mask) -> Mask:
        return np.bincount(self.head[dependent & ~self.root], minlength=len(dependent)) > 0

    def between(self, such: Mask) -> Ints:
        """How many such tokens stand between each one and its head, if that comes later."""
        before = such.cumsum()
        return np.asarray(np.maximum(before[self.head] - before, 0))


def recast(tokens: Tokens, tags: Strings) -> tuple[Nodes, Mask]:
    """The nodes, and which of them is the head of its parent."""
    own = _Roles(tokens, tags)
    layer = _layers(own)
    always = _always(own, layer)
    # A copula is no content word: its predicate leads or, if that came first, its subject.
    leads = own.fronted | own.predicate
    leads |= own.subject & own.has(own.predicate & own.left)[own.head]
    code, first, size, parent, is_head = project(
        Layers(
            own.head,
            layer,
            loose=own.joiner & ~tokens.form.isin(("(", ")", "[", "]")),
            leads=leads,
            rest=np.where(always[:, _CLAUSE], _CLAUSE, _CORE),
            always=always,
            label=len(tokens) + _labels(own),
        )
    )
    labels = Strings.concatenate([tags, Strings.of(_LABELS)])[code]
    return Nodes(labels, first, size, parent, tokens), is_head


def _layers(own: _Roles) -> Ints:
    """Where each token joins its head. The first rule that fits decides."""
    relation, left, of_verb = own.relation, own.left, own.of_verb
    conjunct, unlike = relation == "conj", own.tags != own.tags[own.head]
    rules: list[tuple[Mask, int | Ints]] = [
        (own.fronted, _MARK),
        (own.joiner | (left & of_verb & (relation == "advmod")), FREE),
        (own.finite & (conjunct | (~left & (relation == "parataxis"))), _CLAUSES),
        (conjunct & own.verb & (own.has(own.auxiliary) | unlike), _PREDICATES),
        (conjunct & ~own.listed, _CONJUNCT),
        (own.auxiliary, np.minimum(_AUXILIARY + own.between(own.auxiliary), _PREDICATES - 1)),
        (relation == "mark", _MARK),
        (own.subject & ~left & ~own.subject_after[own.head], _CORE),
        (relation.isin(_OUTSIDE) | (left & of_verb & (relation != "compound")), _CLAUSE),
        ((relation == "case") & (own.pos != "PART") & ~of_verb, _CASE),
        (~left & ~of_verb & relation.isin(("nmod", "acl", "appos")), _MODIFIER),
    ]
    return np.select([fits for fits, _ in rules], [layer for _, layer in rules], _CORE)


def _always(own: _Roles, layer: Ints) -> Mask:
    """The phrases that each token heads even if no dependent joins it there."""
    relation = own.relation
    bare = relation.isin(_BARE) | own.pos.isin(("PUNCT", "PART")) | (own.subtype == "nmod:poss")
    bare |= ((relation == "advmod") & ~own.of_verb) | own.listed
    always = np.zeros((len(layer), _TOP + 1), bool)
    always[:, _CORE] = ~bare | (own.subtype == "compound:prt") | own.fronted | own.root
    always[own.asks & own.subject_after, _CORE] = False
    embedded = (own.subtype == "acl:relcl") | ((relation == "ccomp") & own.finite & ~own.left)
    clause = relation.isin(_CLAUSAL) | ((relation == "acl") & own.has(own.auxiliary))
    always[:, _CLAUSE] = own.verb & (clause | embedded | own.has(layer == _MARK))
    always[:, _MARK], always[:, _TOP] = embedded, own.root
    return always


def _labels(own: _Roles) -> Ints:
    """The label that each token would give a phrase in each layer."""
    adverb = ((own.relation == "advmod") & (own.pos != "ADJ")) | (own.tags == "WRB")
    gerund = (own.tags == "VBG") & ~own.finite & own.has(own.relation == "mark")
    label = np.empty((len(own.token), _TOP + 1), np.intp)
    label[:, :_CASE] = np.select(
        [own.subtype == "compound:prt", own.verb, adverb],
        [_CODE["PRT"], _CODE["VP"], _CODE["ADVP"]],
        own.pos.map(lambda tag: _CODE[_PHRASES.get(tag, "X")], np.intp),
    )[:, None]
    label[:, _CASE], label[:, _AUXILIARY:_CLAUSE] = _CODE["PP"], _CODE["VP"]
    label[:, _CLAUSE] = np.where(own.asks, _CODE["SQ"], _CODE["S"])
    label[:, _MARK] = np.select(
        [own.asks & own.has(own.fronted), gerund], [_CODE["SBARQ"], _CODE["PP"]], _CODE["SBAR"]
    )
    label[:, _CLAUSES], label[:, _TOP] = _CODE["S"], _CODE["ROOT"]
    label[own.wh] = _WH_CODE[label[own.wh]]
    return label


def _rehung(tokens: Tokens) -> tuple[Ints, Ints]:
    """The heads with compounds flat and copulas above their predicates, with which they exchange
    relations; and the token whose relation each one has.
    """
    token, head, relation = tokens.token, tokens.head, tokens.base_relation
    inner = (tokens.relation == "compound") & (token < head)
    head = climb(np.where(inner, head, token), token)[1][head]
    copula = token.copy()
    rows = np.flatnonzero((relation == "cop") & (relation != "cop")[head] & (head != token))
    copula[head[rows]] = rows
    clause = (copula != token) | tokens.pos.isin(("VERB", "AUX"))
    # These belong to the clause, and move up with the copula.
    of_clause = relation.isin((*_OUTSIDE, "aux", "mark", "advcl", "punct", "cc"))
    of_clause |= (relation == "conj") & clause
    of_clause |= relation.isin(("obl", "advmod")) & (token > head) & (tokens.pos != "ADJ")[head]
    # So does whatever stands beyond the copula.
    of_clause |= np.sign(token - copula[head]) == np.sign(copula[head] - head)
    moved = np.where(of_clause | (head == token), copula[head], head)
    predicates = np.flatnonzero(copula != token)
    role = token.copy()
    role[predicates], role[copula[predicates]] = copula[predicates], predicates
    moved = moved[role]
    moved[predicates] = copula[predicates]
    return moved, role
