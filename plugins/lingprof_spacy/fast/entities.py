"""The entity recognizer: one move for each token, to begin, go on with or end an entity."""

from typing import Any

import numpy as np
from spacy.language import Language as Nlp

from lingprof import Array, Ints, Mask, jit
from lingprof_spacy.columns import BEGINS, INSIDE, OUTSIDE
from lingprof_spacy.fast.scorer import Network, Scorer, begin_text, best_move, scratch_for
from lingprof_spacy.fast.work import Unknown, Work

_BEGIN, _IN, _LAST, _UNIT, _OUT, _NEVER = range(6)
_SLOTS = 3


class EntityRecognizer:
    def __init__(self, name: str, component: Any, nlp: Nlp) -> None:
        self._scorer = scorer = Scorer(name, component, nlp, "BILUOM", _SLOTS)
        self._label = np.array([scorer.labels.index(label) for label in scorer.labels], np.intp)
        labelled = np.array([bool(label) for label in scorer.labels])
        self._kinds = np.where(labelled | (scorer.kinds == _OUT), scorer.kinds, _NEVER)
        self._iob = np.array([BEGINS, INSIDE, INSIDE, BEGINS, OUTSIDE, OUTSIDE])[self._kinds]

    def __call__(self, work: Work) -> None:
        if "ENT_IOB" in work:
            raise Unknown  # An earlier recognizer's entities would constrain this one.
        scorer = self._scorer
        opens = work["SENT_START"] == 1
        x = scorer.encode(work)
        move = _recognize(x, work.edges, opens, scorer.network, self._kinds, self._label)
        work["ENT_IOB"] = self._iob[move]
        work["ENT_TYPE"] = work.keys_of(scorer.labels)[move]


@jit
def _recognize(
    x: Array, edges: Ints, opens_sentence: Mask, network: Network, kinds: Ints, label: Ints
) -> Ints:
    scratch = scratch_for(network, edges)
    move = np.empty(len(x), np.intp)
    slots = np.empty(_SLOTS, np.intp)
    allowed = np.zeros(_NEVER + 1, np.bool_)
    valid = np.empty(len(kinds), np.bool_)
    for text in range(len(edges) - 1):
        start, count = edges[text], edges[text + 1] - edges[text]
        begin_text(network, scratch, x, start, count)
        first = current = -1
        for token in range(count):
            inside = first >= 0
            goes_on = token + 1 < count and not opens_sentence[start + token + 1]
            allowed[_BEGIN], allowed[_IN] = goes_on and not inside, goes_on and inside
            allowed[_LAST] = inside
            allowed[_UNIT] = allowed[_OUT] = not inside
            for i in range(len(kinds)):
                valid[i] = allowed[kinds[i]] and (not inside or label[i] == current)
            slots[0], slots[1], slots[2] = token, first, token - 1 if inside else -1
            best = move[start + token] = best_move(network, scratch, slots, valid)
            if kinds[best] == _BEGIN:
                first, current = token, label[best]
            elif kinds[best] == _LAST:
                first = -1
    return move
