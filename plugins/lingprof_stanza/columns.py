"""Reads Stanza Documents as columns. Stanza's words are our tokens."""

from collections.abc import Iterator, Sequence, Set
from typing import Any

import numpy as np

from lingprof import Annotations, Strings, TextError, Tree, entities_of

_TEXTUAL = {"lemma": "lemma", "pos": "pos", "tag": "tag", "morphology": "morph"}
_FIELDS = (
    "form",
    "surface",
    "space_after",
    "paragraph_start",
    "sentence_start",
    "lemma",
    "pos",
    "tag",
    "morph",
    "head",
    "relation",
    "entity",
    "tree",
)


def to_annotations(documents: Sequence[Any], needs: Set[str], layout: bool) -> Annotations:
    """With `layout`, any white space but one plain space becomes a token, for the core to count."""
    parts = [list(_rows(document, needs, layout)) for document in documents]
    rows = [row for part in parts for row in part]
    cells = dict(
        zip(_FIELDS, zip(*rows, strict=True) if rows else [()] * len(_FIELDS), strict=True)
    )
    found: dict[str, Any] = {name: np.array(cells[name], bool) for name in _FIELDS[2:5]}
    for name in ("form", "surface", *(_TEXTUAL[need] for need in needs & _TEXTUAL.keys())):
        found[name] = Strings.of(cell or "" for cell in cells[name])
    if "dependencies" in needs:
        # Heads are counted among the words, so the white space between them is stepped over.
        words = np.flatnonzero([distance is not None for distance in cells["head"]])
        distance = np.array([d for d in cells["head"] if d is not None], np.intp)
        found["head"] = np.arange(len(rows))
        found["head"][words] = words[np.arange(len(words)) + distance]
        found["relation"] = Strings.of(cell or "" for cell in cells["relation"])
    if "entities" in needs:
        found["entity"], found["entity_start"] = entities_of(Strings.of(cells["entity"]))
    if "phrases" in needs:
        found["tree"] = np.fromiter(cells["tree"], object, len(rows))
    return Annotations(sizes=np.array([len(part) for part in parts], np.intp), **found)


def _rows(document: Any, needs: Set[str], layout: bool) -> Iterator[tuple[Any, ...]]:
    text, position, inside = document.text, 0, "O"
    tokens = [token for sentence in document.sentences for token in sentence.tokens]
    located = bool(text) and all(token.start_char is not None for token in tokens)
    starts = iter([*(token.start_char for token in tokens[1:]), None])
    for sentence in document.sentences:
        opens = any(comment.startswith("# newpar") for comment in sentence.comments)
        tree = _tree(sentence) if "phrases" in needs else None
        first = True
        for token in sentence.tokens:
            label, following = token.ner or "O", next(starts)
            if located:
                if layout and (gap := text[position : token.start_char]) not in ("", " "):
                    yield _blank(gap, inside)
                position = token.end_char
                # The tokenizer changes some tokens, as it does one of over 1,000 characters.
                surface = text[token.start_char : position]
                gap = text[position:following]
                space = gap == " " or (not layout and gap != "")
            else:
                surface, space = (
                    token.text,
                    bool(token.spaces_after) or token is sentence.tokens[-1],
                )
            words = token.words
            for word in words:
                form = surface if len(words) == 1 else word.text
                head = None if word.head is None else (word.head or word.id) - word.id
                yield (
                    *(form, surface, space and word is words[-1], opens and first, first),
                    *(word.lemma or form, word.upos, word.xpos, word.feats),
                    *(head, word.deprel, label, tree),
                )
                surface, first, tree = "", False, None
                label = inside = label if label == "O" else "I" + label[1:]
    if located and layout and (gap := text[position:]) not in ("", " "):
        yield _blank(gap, "O")


def _blank(space: str, label: str) -> tuple[Any, ...]:
    return (space, space, False, False, False, space, "", "", "", None, "", label, None)


def _tree(sentence: Any) -> Tree:
    forms = (word.text for word in sentence.words)

    def convert(node: Any) -> Tree:
        children = (next(forms),) if node.is_preterminal() else tuple(map(convert, node.children))
        return Tree(node.label, children)

    try:
        return convert(sentence.constituency)
    except RecursionError:
        raise TextError("A phrase tree is too deep.") from None
