"""What a backend hands to the core: plain columns, one row per token."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import attrs
import numpy as np

from lingprof._arrays import Array, Ints, Mask, offsets, ranges
from lingprof._strings import Strings

#: What a backend can give, with the words that messages use. `entities:TYPE` names one type.
ANNOTATIONS = {
    "sentences": "sentence boundaries",
    "lemma": "lemmas",
    "pos": "part-of-speech tags",
    "tag": "fine-grained tags",
    "morphology": "morphology",
    "dependencies": "dependency trees",
    "entities": "named entities",
    "phrases": "phrase trees",
    "vectors": "word vectors",
    "layout": "original white space",
}

#: The annotation behind each optional column of `Tokens`.
COLUMNS = {
    "lemma": "lemma",
    "pos": "pos",
    "tag": "tag",
    "morph": "morphology",
    "head": "dependencies",
    "relation": "dependencies",
    "entity": "entities",
    "entity_start": "entities",
    "tree": "phrases",
}


def in_words(annotation: str) -> str:
    """An annotation's name as a message gives it."""
    kind, _, detail = annotation.partition(":")
    name = ANNOTATIONS.get(kind, kind.replace("_", " "))
    return f"{name} of type {detail}" if detail else name


@attrs.frozen(kw_only=True, eq=False)
class Annotations:
    """The tokens of several texts, end to end. A column that was not asked for may be None."""

    #: The number of tokens in each text.
    sizes: Ints
    form: Strings
    space_after: Mask
    #: For multi-word tokens: the written form on the first piece, and "" on the others.
    surface: Strings | None = None
    paragraph_start: Mask | None = None
    sentence_start: Mask | None = None
    lemma: Strings | None = None
    #: Universal part-of-speech tags.
    pos: Strings | None = None
    #: The model's own, finer tags.
    tag: Strings | None = None
    #: Universal features, as in `Number=Sing|Person=3`, or "".
    morph: Strings | None = None
    #: The row of each token's head. A root is its own head.
    head: Ints | None = None
    #: Universal relations, with their subtypes.
    relation: Strings | None = None
    #: The type of the entity that each token lies in, or "".
    entity: Strings | None = None
    entity_start: Mask | None = None
    #: Objects: at the first token of each phrase tree, that Tree, and elsewhere None.
    tree: Array | None = None

    @classmethod
    def concatenate(cls, parts: Sequence[Annotations]) -> Annotations:
        """The texts of one or more parts, which have the same columns, end to end."""
        if len(parts) == 1:
            return parts[0]
        joined: dict[str, Any] = {}
        for name, first in attrs.asdict(parts[0], recurse=False).items():
            if first is not None:
                join = Strings.concatenate if isinstance(first, Strings) else np.concatenate
                joined[name] = join([getattr(part, name) for part in parts])
        if "head" in joined:
            lengths = np.array([len(part.form) for part in parts])
            joined["head"] += offsets(lengths)[:-1].repeat(lengths)
        return cls(**joined)

    def texts(self, numbers: Ints) -> Annotations:
        """These texts, in this order, with no string that they do not use."""
        starts, sizes = offsets(self.sizes)[numbers], self.sizes[numbers]
        rows = ranges(starts, sizes)
        head = None if self.head is None else self.head[rows] - rows + np.arange(len(rows))
        part = self.take(rows, sizes=sizes, head=head)
        columns = attrs.asdict(part, recurse=False).items()
        compact: dict[str, Any] = {k: v.compact() for k, v in columns if isinstance(v, Strings)}
        return attrs.evolve(part, **compact)

    def take(self, rows: Array, **replaced: Any) -> Annotations:
        """These rows of every column but the ones replaced."""
        columns = attrs.asdict(self, recurse=False)
        kept = {k: v[rows] for k, v in columns.items() if v is not None and k not in replaced}
        return Annotations(**kept, **replaced)
