"""Recasts Universal Dependencies trees as phrase trees in the manner of the Penn Treebank.

A head takes in its dependents from the nearest outwards. Each relation belongs to a layer, and
the dependents of one layer form one phrase around the phrase of the layer below.
"""

import numpy as np

from lingprof import Ints, Mask, Nodes, Strings, Tokens, climb, jit

_CORE, _MODIFIER, _CONJUNCT, _CASE, _PREDICATE, _CLAUSE, _MARK, _CLAUSES = range(8)
_LAYERS = _CLAUSES + 1
#: A mark or adverb has no layer of its own, and joins the next dependent further out.
_FREE = -1

_LABELS = ("ROOT", "NP", "VP", "ADJP", "ADVP", "PP", "S", "SBAR", "INTJ", "X")
_ROOT, _NP, _VP, _ADJP, _ADVP, _PP, _S, _SBAR, _INTJ, _X = range(len(_LABELS))
_PHRASES = dict.fromkeys(("NOUN", "PROPN", "PRON", "NUM", "DET", "SYM"), _NP)
_PHRASES |= {"VERB": _VP, "AUX": _VP, "ADJ": _ADJP, "ADV": _ADVP, "ADP": _PP, "INTJ": _INTJ}

_SUBJECTS = ("nsubj", "csubj", "expl")
_OUTSIDE = (*_SUBJECTS, "vocative", "discourse", "dislocated", "parataxis")
#: The dependents that stay bare tags unless they have dependents of their own.
_BARE = "det amod compound nummod flat fixed goeswith case mark cc aux cop punct clf".split()


def recast(tokens: Tokens, tags: Strings) -> tuple[Nodes, Mask]:
    """The nodes, and which of them is the head of its parent."""
    relation, pos = tokens.base_relation, tokens.pos
    head = _with_joiners_lifted(tokens)
    left, verb = tokens.token < head, pos.isin(("VERB", "AUX"))
    copular = tokens.has_dependent(relation == "cop")
    fronted = left & relation.isin(("advcl", "obl", "obj", "ccomp"))
    layer = np.select(
        [
            relation.isin(("punct", "cc")) | (left & verb[head] & (relation == "advmod")),
            (relation == "conj") & tokens.has_dependent(relation.isin(_SUBJECTS)),
            (relation == "conj") & (copular | verb)[head] & (copular | verb),
            relation == "conj",
            (relation == "mark") & (pos != "PART"),
            relation.isin(_OUTSIDE) | (fronted & (verb | copular)[head]),
            relation.isin(("aux", "cop", "mark")) | (copular[head] & (relation == "advcl")),
            (relation == "case") & (pos != "PART"),
            ~left & ~verb[head] & relation.isin(("nmod", "acl", "appos")),
        ],
        [_FREE, _CLAUSES, _PREDICATE, _CONJUNCT, _MARK, _CLAUSE, _PREDICATE, _CASE, _MODIFIER],
        _CORE,
    )
    phrase = pos.map(lambda tag: _PHRASES.get(tag, _X), np.intp)
    bare = relation.isin(_BARE) | pos.isin(("PUNCT", "PART")) | (tokens.relation == "nmod:poss")
    bare |= (relation == "advmod") & ~verb[head]
    bare |= (relation == "conj") & (pos == "ADJ")
    deepest_first = np.argsort(-climb(head, np.ones_like(head))[0], kind="stable")
    label, token, size, parent, is_head = _project(head, deepest_first, layer, phrase, bare)
    # Phrases were made from the bottom up, so of two with the same tokens the later is the upper.
    order = np.lexsort((-np.arange(len(token)), -size, token))
    labels = Strings.concatenate([tags, Strings.of(_LABELS)])[label[order]]
    nodes = Nodes(labels, token[order], size[order], order.argsort()[parent[order]], tokens)
    return nodes, is_head[order]


def _with_joiners_lifted(tokens: Tokens) -> Ints:
    """A conjunction or comma before a conjunct stands between the conjuncts, not inside one."""
    head, relation = tokens.head, tokens.base_relation
    joins = relation.isin(("cc", "punct")) & (tokens.token < head)
    first = np.full(len(head), len(head))
    np.minimum.at(first, head[~joins], tokens.token[~joins])
    joins &= (tokens.token < first[head]) & relation.isin(("conj", "appos"))[head]
    return np.where(joins, head[head], head)


@jit
def _spans(head: Ints, deepest_first: Ints) -> tuple[Ints, Ints]:
    """Where each token's descendants start and stop in a walk of the tree."""
    size = np.ones(len(head), np.intp)
    for token in deepest_first:
        if head[token] != token:
            size[head[token]] += size[token]
    start, free, roots = np.zeros_like(size), np.zeros_like(size), 0
    for token in deepest_first[::-1]:
        if head[token] == token:
            start[token] = roots
            roots += size[token]
        else:
            start[token] = free[head[token]]
            free[head[token]] += size[token]
        free[token] = start[token] + 1
    return start, start + size


@jit
def _project(
    head: Ints, deepest_first: Ints, layer: Ints, phrase: Ints, bare: Mask
) -> tuple[Ints, Ints, Ints, Ints, Mask]:
    """Each node's label, first token, size and parent. The first nodes are the tokens' tags.

    A head takes in only the descendants that it adjoins. One that a crossing arc cuts off is
    left to the nearest ancestor that adjoins it, so the words keep their order.
    """
    n = len(head)
    room = 4 * n
    label, first, parent = np.arange(room), np.arange(room), np.arange(room)
    size, is_head = np.ones(room, np.intp), np.zeros(room, np.bool_)
    start, stop = _spans(head, deepest_first)
    # For each token its highest node so far, and for a span's first and last token its head.
    top, owner = np.arange(n), np.arange(n)
    taken, levels, used = np.empty(n, np.intp), np.empty(n, np.intp), n
    for token in deepest_first:
        count, highest = 0, _CORE
        for step in (-1, 1):
            begin, place, level = count, token + step, _CORE
            while 0 <= place < n and start[token] < start[owner[place]] < stop[token]:
                taken[count] = owner[place]
                level = max(level, layer[taken[count]])
                levels[count] = _FREE if layer[taken[count]] == _FREE else level
                place += step * size[top[taken[count]]]
                count += 1
            highest, level = max(highest, level), _FREE
            for i in range(count - 1, begin - 1, -1):
                level = levels[i] = level if levels[i] == _FREE else levels[i]
        if head[token] == token and (phrase[token] == _VP or highest >= _PREDICATE):
            highest = max(highest, _CLAUSE)
        present = 0
        for i in range(count):
            levels[i] = highest if levels[i] == _FREE else levels[i]
            present |= 1 << levels[i]
        if count or not bare[token]:
            present |= 1 << _CORE
        kind = phrase[token]
        for level in range(_LAYERS):
            if not present & (1 << level):
                continue
            if level >= _CASE:
                kind = (_PP, _VP, _S, _SBAR, _S)[level - _CASE]
            below = top[token]
            label[used], first[used], size[used] = n + kind, first[below], size[below]
            parent[below], is_head[below] = used, True
            for i in range(count):
                if levels[i] == level:
                    node = top[taken[i]]
                    parent[node] = used
                    first[used] = min(first[used], first[node])
                    size[used] += size[node]
            top[token] = used
            used += 1
        owner[first[top[token]]] = owner[first[top[token]] + size[top[token]] - 1] = token
    for token in range(n):
        node = top[token]
        if parent[node] == node:
            label[used], first[used], size[used] = n + _ROOT, first[node], size[node]
            parent[node], is_head[node] = used, True
            used += 1
    return label[:used], first[:used], size[:used], parent[:used], is_head[:used]
