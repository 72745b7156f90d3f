"""Reads phrase trees in the brackets of the Penn Treebank. A file is one document."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from lingprof import Tree
from lingprof_treebank.document import Document, Token

_SPELLINGS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_SPELLINGS |= {"``": '"', "''": '"'}
_CLITIC = re.compile(r"n['’]t|['’](s|m|d|re|ve|ll)", re.IGNORECASE)
_FUSED = {("gon", "na"), ("wan", "na"), ("got", "ta"), ("out", "ta")}
_CLOSING = {".", ",", "''", "-RRB-", "POS"}
_OPENING = {"``", "-LRB-", "$"}


def read_bracketed(lines: Iterable[str], file: str) -> Iterator[tuple[dict[str, Any], Document]]:
    yield {}, Document(file, 1, list(lines), _parse)


def trees_in(document: Document, index: int, text: str) -> list[Tree]:
    """The trees as a parser gives them: under ROOT, without traces or function tags."""
    try:
        trees = [bare for tree in Tree.read(text) if (bare := _bare(tree))]
    except ValueError as error:
        raise document.error(index, f"{error}.") from None
    return [
        Tree(
            "ROOT",
            tree.children if tree.label in ("", "ROOT", "TOP") and not tree.is_tag else (tree,),
        )
        for tree in trees
    ]


def _bare(tree: Tree) -> Tree | None:
    if tree.is_tag:
        form = str(tree.children[0])
        form = _SPELLINGS.get(form, form).replace("\\/", "/")
        return None if tree.label == "-NONE-" else Tree(tree.label, (form,))
    children = tuple(bare for child in tree.subtrees if (bare := _bare(child)))
    return Tree(re.sub(r"(?<=\w)[-=].*", "", tree.label), children) if children else None


def _parse(document: Document) -> list[Token]:
    tokens: list[Token] = []
    start = depth = 0
    for index, line in enumerate(document.lines):
        if not depth and (line.startswith(("#", "*x*")) or not line.strip()):
            start = index + 1
            continue
        depth += line.count("(") - line.count(")")
        if depth <= 0 or index + 1 == len(document.lines):
            for tree in trees_in(document, start, "".join(document.lines[start : index + 1])):
                tokens += _tokens(tree, opens=not tokens)
            start = index + 1
    return tokens


def _tokens(tree: Tree, opens: bool) -> list[Token]:
    tags = [(tag.label, str(tag.children[0])) for tag in tree.tags()]
    spaces = [not _joined(*left, *right) for left, right in pairwise(tags)] + [True]
    tokens = [
        Token(form, form, space, False, False, tag=tag)
        for (tag, form), space in zip(tags, spaces, strict=True)
    ]
    tokens[0] = tokens[0]._replace(paragraph_start=opens, sentence_start=True, tree=tree)
    return tokens


def _joined(tag: str, form: str, next_tag: str, next_form: str) -> bool:
    """Whether two tokens were written without a space. The format does not record it."""
    return (
        next_tag in _CLOSING
        or tag in _OPENING
        or (("HYPH", "-") in ((tag, form), (next_tag, next_form)))
        or _CLITIC.fullmatch(next_form) is not None
        or (form.lower(), next_form.lower()) in _FUSED
    )
