"""A document of a treebank, which is parsed only when it is annotated."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import attrs

from lingprof import TextError, Tree


class Token(NamedTuple):
    """One token's cells, named like the columns of `Annotations`. None where one is unset."""

    form: str
    surface: str
    space_after: bool
    paragraph_start: bool
    sentence_start: bool
    lemma: str | None = None
    pos: str | None = None
    tag: str | None = None
    morph: str | None = None
    #: The distance to the head, which is 0 for a root.
    head: int | None = None
    relation: str | None = None
    #: A label such as B-PERSON or O.
    entity: str | None = None
    tree: Tree | None = None


@attrs.frozen
class Document:
    file: str
    first_line: int
    lines: list[str]
    parse: "Callable[[Document], list[Token]]" = attrs.field(repr=False)

    #: The annotations that the file says it has, if it says.
    declared: Sequence[str] | None = None

    def __len__(self) -> int:
        return len(self.lines)

    def error(self, index: int, message: str) -> TextError:
        return TextError(f"{self.file}, line {self.first_line + index}: {message}")
