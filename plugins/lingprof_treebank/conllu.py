"""Reads CoNLL-U: multi-word tokens, empty nodes, `# newdoc` and `# newpar`."""

import re
from collections.abc import Iterable, Iterator, Sequence

from lingprof_treebank.document import Document, Token

_NEWDOC = re.compile(r"#\s*newdoc\b(?:\s+id\s*=(.*))?")
_NEWPAR = re.compile(r"#\s*newpar(?:\s|$)")
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?", re.ASCII)
_COLUMNS = 10


def read_conllu(lines: Iterable[str], file: str) -> Iterator[tuple[str | None, Document]]:
    """Cut a file at each `# newdoc`. A file without one is one document."""
    id: str | None = None
    first_line, opened = 1, False
    kept: list[str] = []
    for number, line in enumerate(lines, 1):
        if line.startswith("#") and (newdoc := _NEWDOC.match(line)):
            # The comments just above belong to the new document's first sentence.
            if opened or any(line.strip() and not line.startswith("#") for line in kept):
                yield id, Document(file, first_line, kept, _parse)
                first_line, kept = number, []
            id, opened = (newdoc[1] or "").strip() or None, True
        kept.append(line)
    yield id, Document(file, first_line, kept, _parse)


def _parse(document: Document) -> list[Token]:
    tokens: list[Token] = []
    rows: list[tuple[int, list[str]]] = []
    paragraph = True
    for index, line in enumerate([*document.lines, ""]):
        if line.startswith("#"):
            paragraph = paragraph or _NEWPAR.match(line) is not None
        elif line.strip():
            cells = line.rstrip("\r\n").split("\t")
            if len(cells) < _COLUMNS or any(map(str.strip, cells[_COLUMNS:])):
                raise document.error(index, f"{len(cells)} tab-separated columns instead of 10.")
            rows.append((index, cells))
        elif rows:
            tokens += _sentence(document, rows, paragraph)
            rows, paragraph = [], False
    return tokens


def _sentence(
    document: Document, rows: Sequence[tuple[int, list[str]]], paragraph: bool
) -> list[Token]:
    tokens: list[Token] = []
    lines: list[int] = []
    surface, last, joined = "", 0, False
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
            continue
        if not form.strip():
            raise document.error(index, "the form is empty.")
        if head != "_" and not (head.isascii() and head.isdigit() and len(head) < 10):
            raise document.error(index, f"the head {head!r} is not a number.")
        if number > last:
            surface, last, joined = form, number, "SpaceAfter=No" in misc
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
            )
        )
        surface, paragraph = "", False
    if last > len(tokens):
        raise document.error(rows[-1][0], f"a multi-word token reaches missing token {last}.")
    if tokens:
        _check_tree(document, tokens, lines)
        # Whatever the last token says, no word runs on into the next sentence.
        tokens[-1] = tokens[-1]._replace(space_after=True)
    return tokens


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
