"""The greedy arc-eager parser, which also finds the sentences."""

from typing import Any

import numpy as np
from spacy.language import Language as Nlp

from lingprof import Array, Ints, jit
from lingprof_spacy.fast.scorer import Network, Scorer, Scratch, begin_text, best_move, scratch_for
from lingprof_spacy.fast.work import Work

_SHIFT, _REDUCE, _LEFT, _RIGHT, _BREAK = range(5)
_SLOTS = 8


class Parser:
    def __init__(self, name: str, component: Any, nlp: Nlp) -> None:
        self._scorer = Scorer(name, component, nlp, "SDLRB", _SLOTS)
        # The label "a||b" stands for a crossing arc a, whose true head has the relation b.
        parts = [label.partition("||") for label in self._scorer.labels]
        self._relations = list(dict.fromkeys(["ROOT", *(p[i] for p in parts for i in (0, 2))]))
        self._relation = np.array([self._relations.index(own) for own, _, _ in parts])
        self._seeks = np.array([self._relations.index(b) if b else -1 for _, _, b in parts])

    def __call__(self, work: Work) -> None:
        scorer = self._scorer
        head, move = _parse(scorer.encode(work), work.edges, scorer.network, scorer.kinds)
        own = np.arange(len(head))
        root = head == own
        relation = np.where(root, 0, self._relation[move])
        first = _restore_crossing_arcs(head, relation, np.where(root, -1, self._seeks[move]))
        work["HEAD"] = head - own
        work["DEP"] = work.keys_of(self._relations)[relation]
        work["SENT_START"] = np.full(len(head), -1)
        work["SENT_START"][first[root]] = 1


@jit
def _parse(x: Array, edges: Ints, network: Network, kinds: Ints) -> tuple[Ints, Ints]:
    """Each token's head, and the move that attached it."""
    scratch = scratch_for(network, edges)
    head = np.empty(len(x), np.intp)
    move = np.zeros(len(x), np.intp)
    for text in range(len(edges) - 1):
        start, stop = edges[text], edges[text + 1]
        begin_text(network, scratch, x, start, stop - start)
        _parse_text(network, scratch, kinds, head[start:stop], move[start:stop])
        for i in range(start, stop):
            head[i] = i if head[i] < 0 else head[i] + start
    return head, move


@jit
def _parse_text(network: Network, scratch: Scratch, kinds: Ints, head: Ints, move: Ints) -> None:
    n = len(head)
    # Index -1 is "no token": the tables have a spare last entry, and the stacks spare first ones.
    tables = np.full((5, n + 3), -1, np.intp)
    stack, buffer, left, right, earlier_right = (
        tables[0],
        tables[1],
        tables[2],
        tables[3],
        tables[4],
    )
    marks = np.zeros((2, n + 1), np.bool_)
    opens_sentence, put_back = marks[0], marks[1]
    for i in range(n):
        head[i], buffer[n + 1 - i] = -1, i
    top, front = 2, n + 1
    slots = np.empty(_SLOTS, np.intp)
    allowed = np.empty(_BREAK + 1, np.bool_)
    valid = np.empty(len(kinds), np.bool_)

    while stack[top] >= 0 or buffer[front] >= 0:
        s0, b0, b1 = stack[top], buffer[front], buffer[front - 1]
        attachable = s0 >= 0 and b0 >= 0 and not opens_sentence[b0]
        allowed[_SHIFT] = s0 < 0 or (attachable and b1 >= 0 and not put_back[b0])
        allowed[_REDUCE] = s0 >= 0
        allowed[_LEFT] = allowed[_RIGHT] = attachable
        allowed[_BREAK] = b0 >= 0 and b1 == b0 + 1 and not opens_sentence[b1]
        for i in range(len(kinds)):
            valid[i] = allowed[kinds[i]]
        slots[0], slots[1] = b0, b1
        slots[2], slots[3], slots[4] = s0, stack[top - 1], stack[top - 2]
        slots[5], slots[6], slots[7] = left[b0], left[s0], right[s0]
        best = best_move(network, scratch, slots, valid)
        if best < 0:
            return

        kind = kinds[best]
        if kind == _BREAK:
            opens_sentence[b1] = True
        elif kind == _LEFT:
            if head[s0] >= 0:
                right[head[s0]] = earlier_right[s0]
            head[s0], move[s0], left[b0], put_back[b0] = b0, best, s0, False
            top -= 1
        elif kind == _REDUCE:
            top -= 1
            if head[s0] < 0 and stack[top] >= 0:
                front += 1
                buffer[front], put_back[s0] = s0, True
        else:
            if kind == _RIGHT:
                head[b0], move[b0], earlier_right[b0] = s0, best, right[s0]
                right[s0] = b0
            top += 1
            front -= 1
            stack[top] = b0


@jit
def _restore_crossing_arcs(head: Ints, relation: Ints, seeks: Ints) -> Ints:
    """Move each lifted token down to the nearest word with the relation that it seeks.

    Returns the first token of each subtree as parsed, which for a root starts its sentence.
    """
    n = len(head)
    first, last = np.arange(n), np.arange(n)
    for i in range(n):
        j = n - 1 - i
        first[head[i]] = min(first[head[i]], first[i])
        last[head[j]] = max(last[head[j]], last[j])
    queue = np.empty(n, np.intp)
    for token in range(n):
        if seeks[token] < 0:
            continue
        queue[0], done, queued, found = head[token], 0, 1, -1
        while done < queued and found < 0:
            parent = queue[done]
            done += 1
            for child in range(first[parent], last[parent] + 1):
                if head[child] == parent and child != parent and child != token:
                    if relation[child] == seeks[token] and (child < token or seeks[child] < 0):
                        found = child
                        break
                    queue[queued] = child
                    queued += 1
        if found >= 0:
            head[token] = found
    return first
