"""Reads CoNLL-U: multi-word tokens, empty nodes, `# newdoc` and `# newpar`."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from lingprof import TextError
from lingprof_treebank.bracketed import read_bracketed, trees_in
from lingprof_treebank.document import Document, Token

#: Starts the comment in which `lingprof annotate` keeps what CoNLL-U has no place for.
OWN_COMMENT = "# lingprof = "
TREE_COMMENT = "# constituency = "

_NEWDOC = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")
_NEWPAR = re.compile(r"#\s*newpar(?:\s|$)")
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?", re.ASCII)
_ENTITY = re.compile(r"(?:^|\|)(?:NER|ner|NE)=([^|\s]+)")
_COLUMNS = 10


def read_conllu(lines: Iterable[str], file: str) -> Iterator[tuple[dict[str, Any], Any]]:
    """Cut a file at each `# newdoc`. A file without one is one document."""
    lines = iter(lines)
    head = list(islice(lines, 10))
    if "".join(head).lstrip().startswith("("):
        yield from read_bracketed(chain(head, lines), file)
        return
    columns: dict[str, Any] | None = None
    first_line = 1
    kept: list[str] = []
    for number, line in enumerate(chain(head, lines), 1):
        if line.startswith("#") and (newdoc := _NEWDOC.match(line)):
            # The comments just above belong to the new document's first sentence.
            if columns is not None or any(x.strip() and not x.startswith("#") for x in kept):
                yield _document(columns or {}, file, first_line, kept)
                first_line, kept = number, []
            id = (newdoc[1] or "").strip()
            columns = {"id": id} if id else {}
        kept.append(line)
    yield _document(columns or {}, file, first_line, kept)


def _document(
    columns: dict[str, Any], file: str, first_line: int, lines: list[str]
) -> tuple[dict[str, Any], Any]:
    for index, line in enumerate(lines[:5]):
        if line.startswith(OWN_COMMENT):
            try:
                own = json.loads(line.removeprefix(OWN_COMMENT))
                columns, declared = dict(own["columns"]), list(map(str, own["annotations"]))
            except (ValueError, KeyError, TypeError, RecursionError):
                return columns, TextError(f"{file}, line {first_line + index}: a damaged comment.")
            if own.get("format") != 1:
                return columns, TextError(f"{file} is from a newer lingprof. Upgrade to read it.")
            if own.get("problem"):
                return columns, TextError(str(own["problem"]))
            lines = [] if own.get("empty") else lines
            return columns, Document(file, first_line, lines, _parse, declared)
    return columns, Document(file, first_line, lines, _parse)


def _parse(document: Document) -> list[Token]:
    tokens: list[Token] = []
    rows: list[tuple[int, list[str]]] = []
    paragraph, brackets = True, ""
    for index, line in enumerate([*document.lines, ""]):
        if line.startswith("#"):
            paragraph = paragraph or _NEWPAR.match(line) is not None
            brackets = (
                line.removeprefix(TREE_COMMENT) if line.startswith(TREE_COMMENT) else brackets
            )
        elif line.strip():
            cells = line.rstrip("\r\n").split("\t")
            if len(cells) < _COLUMNS or any(map(str.strip, cells[_COLUMNS:])):
                raise document.error(index, f"{len(cells)} tab-separated columns instead of 10.")
            rows.append((index, cells))
        elif rows:
            sentence = _sentence(document, rows, paragraph)
            if brackets:
                _add_trees(document, rows[0][0], brackets, sentence)
            tokens += sentence
            rows, paragraph, brackets = [], False, ""
    return tokens


def _add_trees(document: Document, index: int, brackets: str, sentence: list[Token]) -> None:
    first = 0
    for tree in trees_in(document, index, brackets):
        if first < len(sentence):
            sentence[first] = sentence[first]._replace(tree=tree)
        first += len(tree.tags())
    if first != len(sentence):
        raise document.error(index, f"the phrase tree has {first} tokens, not {len(sentence)}.")


def _sentence(
    document: Document, rows: Sequence[tuple[int, list[str]]], paragraph: bool
) -> list[Token]:
    tokens: list[Token] = []
    lines: list[int] = []
    surface, last, joined = "", 0, False
    entity: str | None = None
    for index, (id, form, lemma, pos, tag, morph, head, relation, _, misc, *_) in rows:
        number = len(tokens) + 1
        if id != str(number):
            match = _ID.fullmatch(id)
            if match and match[2] == ".":
                continue  # An empty node stands for no text.
            if not match or match[2] != "-" or int(match[1]) != number:
                raise document.error(index, f"expected token {number}, found {id!r}.")
            surface, last, joined = form, int(match[3]), "SpaceAfter=No" in misc
            paragraph = paragraph or "NewPar=Yes" in misc
            entity = found[1] if (found := _ENTITY.search(misc)) else None
            continue
        if not form.strip():
            raise document.error(index, "the form is empty.")
        if head != "_" and not (head.isascii() and head.isdigit() and len(head) < 10):
            raise document.error(index, f"the head {head!r} is not a number.")
        if number > last:
            surface, last, joined = form, number, "SpaceAfter=No" in misc
            entity = None
        entity = found[1] if (found := _ENTITY.search(misc)) else _continued(entity, surface)
        lines.append(index)
        paragraph = paragraph or "NewPar=Yes" in misc
        tokens.append(
            Token(
                form,
                surface,
                number == last and not joined,
                paragraph,
                number == 1 or paragraph,
                None if lemma == "_" else lemma,
                None if pos == "_" else pos,
                None if tag == "_" else tag,
                None if morph == "_" else morph,
                None if head == "_" else (int(head) or number) - number,
                None if relation == "_" else relation,
                entity,
            )
        )
        surface, paragraph = "", False
    if last > len(tokens):
        raise document.error(rows[-1][0], f"a multi-word token reaches missing token {last}.")
    if tokens:
        _check_tree(document, tokens, lines)
    if tokens and document.declared is None:
        # Other tools' files may say that a sentence's last word runs on into the next one.
        tokens[-1] = tokens[-1]._replace(space_after=True)
    return tokens


def _continued(entity: str | None, surface: str) -> str | None:
    """A multi-word token's label, for its first piece or a later one."""
    return entity if surface or entity is None else re.sub("^[BSU]-", "I-", entity)


def _check_tree(document: Document, tokens: Sequence[Token], lines: Sequence[int]) -> None:
    reached_from = [-1] * len(tokens)
    for start in range(len(tokens)):
        node = start
        while reached_from[node] < 0 and (distance := tokens[node].head):
            reached_from[node] = start
            if node + distance >= len(tokens):
                raise document.error(lines[node], "the head lies outside the sentence.")
            node += distance
            if reached_from[node] == start:
                raise document.error(lines[node], "the heads form a cycle.")
