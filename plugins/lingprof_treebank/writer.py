"""Writes a batch as CoNLL-U."""

import json
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from lingprof import Batch, Strings, Task, Units, changes, offsets
from lingprof_treebank.conllu import OWN_COMMENT, TREE_COMMENT

_FORMAT = 1
# CoNLL-U has no document without a sentence, so an empty or failed one gets this stand-in.
_STAND_IN = "# text = _\n1\t_\t_\tPUNCT\t_\t_\t0\troot\t_\t_\n"


class Written(NamedTuple):
    annotations: list[str]
    #: Each sentence's lines, and whether it opens a paragraph.
    sentences: list[tuple[bool, str]]


def _write(batch: Batch, documents: Units) -> list[Written]:
    tokens, found = batch.tokens, batch.tokens.annotations
    assert found.sentence_start is not None and found.paragraph_start is not None
    edges = np.append(np.flatnonzero(found.sentence_start), len(tokens))
    first = edges[offsets(found.sentence_start)[1:] - 1]
    number = tokens.token - first + 1

    def cells(column: Strings | None) -> list[str]:
        return ["_"] * len(tokens) if column is None else list(column.convert(_cell))

    head, relation = cells(None), cells(None)
    if found.head is not None:
        head = list(map(str, np.where(tokens.is_root, 0, found.head - first + 1).tolist()))
        relation = cells(found.relation)
    morph = cells(None if found.morph is None else found.morph.convert(_in_order))
    columns = [cells(found.form), cells(found.lemma), cells(found.pos), cells(found.tag), morph]
    entity = [""] * len(tokens)
    if found.entity is not None:
        marks = zip(tokens.entity_start.tolist(), found.entity.convert(_cell), strict=True)
        entity = [
            "NER=O" if kind == "_" else f"NER={'IB'[begins]}-{kind}" for begins, kind in marks
        ]

    # The pieces of a multi-word token share its span.
    written = np.append(np.flatnonzero(changes(tokens.start)), len(tokens)).tolist()
    joined = (~found.space_after).tolist()
    lines = [""] * len(tokens)
    for start, stop in pairwise(written):
        space = "SpaceAfter=No" * joined[stop - 1]
        if stop - start > 1:
            form = _cell(batch.text[tokens.start[start] : tokens.end[start]])
            span = f"{number[start]}-{number[stop - 1]}"
            lines[start], space = "\t".join([span, form, *"_" * 7, space or "_"]) + "\n", ""
        for i in range(start, stop):
            misc = "|".join(filter(None, [entity[i], space])) or "_"
            row = [str(number[i]), *(c[i] for c in columns), head[i], relation[i], "_", misc]
            lines[i] += "\t".join(row) + "\n"

    results = [Written(sorted(batch.given | {"sentences"}), []) for _ in range(len(documents))]
    for start, stop in pairwise(edges.tolist()):
        comments = f"# text = {batch.text[tokens.start[start] : tokens.end[stop - 1]]}\n"
        if found.tree is not None:
            trees = " ".join(str(tree) for tree in found.tree[start:stop] if tree is not None)
            comments += f"{TREE_COMMENT}{trees}\n"
        sentence = (bool(found.paragraph_start[start]), comments + "".join(lines[start:stop]))
        results[tokens.document[start]].sentences.append(sentence)
    return results


def _cell(value: str) -> str:
    return " ".join(value.split()) or "_"


def _in_order(features: str) -> str:
    return "|".join(sorted(features.split("|"), key=str.lower))


TASK = Task(
    "CoNLL-U",
    _write,
    needs={"sentences"},
    wants={"lemma", "pos", "tag", "morphology", "dependencies", "entities", "phrases"},
)


def document(number: int, row: Mapping[str, Any], signature: Mapping[str, Any] | None) -> str:
    """One row of the task's table as a document, with its columns in a comment."""
    columns = dict(row)
    problem, written = columns.pop("problem"), columns.pop("result") or Written([], [])
    own = {"format": _FORMAT, "columns": columns, "annotations": written.annotations}
    own |= {"problem": problem} if problem else {} if written.sentences else {"empty": True}
    own |= {"signature": signature} if signature else {}
    parts = [
        f"# newdoc id = {_cell(str(row['id']))}\n",
        OWN_COMMENT,
        json.dumps(own, default=str),
        "\n",
    ]
    for index, (opens, lines) in enumerate(written.sentences or [(True, _STAND_IN)], 1):
        parts += ["# newpar\n" * opens, f"# sent_id = {number}-{index}\n", lines, "\n"]
    return "".join(parts)
