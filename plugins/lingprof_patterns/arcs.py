"""Arcs and paths of dependency trees."""

from collections.abc import Mapping, Set
from typing import Any

import numpy as np

from lingprof import Found, Language, Option, PatternFamily, Strings, Tokens
from lingprof_patterns.symbols import LEAVES, leaf_needs, shown, spell, tagged, tags

_LENGTH = Option(
    "path_length", 3, "The most relations in a dependency path.", minimum=1, maximum=10
)


def _arcs(tokens: Tokens, language: Language, using: Set[str], leaves: str) -> Found:
    """Arcs as `nsubj(ran, dog)`, head first, with a token or a tag at either end."""
    tag, word = tags(tokens, using), shown(tokens, language, leaves)
    # A tag that is spelt like its token, as a comma's is, must not count the arc twice.
    differs = tag != word
    roots, rest = np.flatnonzero(tokens.is_root), np.flatnonzero(~tokens.is_root)
    for column, new in ((tag, tokens.every), (word, differs)):
        rows = roots[new[roots]]
        yield rows, spell("root({})", column[rows])
        for upper, new_above in ((tag, tokens.every), (word, differs)):
            rows = rest[new[rest] & new_above[tokens.head[rest]]]
            ends = upper[tokens.head[rows]], column[rows]
            yield rows, spell("{}({}, {})", tokens.relation[rows], *ends)


def _paths(
    tokens: Tokens, language: Language, using: Set[str], leaves: str, path_length: int
) -> Found:
    """Downward paths of relations, as `root > obj > det`: alone, with the tags at both ends and
    with the last token. Also the relations of neighbouring sisters, as `det + amod`.
    """
    tag, word, relation = tags(tokens, using), shown(tokens, language, leaves), tokens.relation
    rows = np.flatnonzero(~tokens.is_root)
    ordered = rows[tokens.head[rows].argsort(kind="stable")]
    pairs = np.flatnonzero(tokens.head[ordered[1:]] == tokens.head[ordered[:-1]])
    yield ordered[pairs], spell("{} + {}", relation[ordered[pairs]], relation[ordered[pairs + 1]])
    rows = top = tokens.token
    path = relation
    for _ in range(path_length):
        yield rows, path
        yield rows, spell("[{}] {} [{}]", tag[top], path, tag[rows])
        yield rows, spell("{} [{}]", path, word[rows])
        goes_on = ~tokens.is_root[top]
        rows, top = rows[goes_on], tokens.head[top[goes_on]]
        path = Strings.of(spell("{} > {}", relation[top], path[goes_on]))


def _reads(options: Mapping[str, Any]) -> list[set[str]]:
    return tagged("dependencies", *leaf_needs(options))


FAMILIES = [
    PatternFamily("dependency_arcs", _arcs, options=[LEAVES], reads=_reads),
    PatternFamily("dependency_paths", _paths, options=[LEAVES, _LENGTH], reads=_reads),
]
