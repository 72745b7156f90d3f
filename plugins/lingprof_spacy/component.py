"""`nlp.add_pipe("lingprof")`: the features of each Doc, from the annotations that it has."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

import lingprof


class Component:
    """Puts a dict of `problem` and the features in the Doc extension that has the pipe's name."""

    def __init__(self, name: str, extractor: "lingprof.Extractor") -> None:
        self.name = name
        self.extractor = extractor

    def __call__(self, doc: Doc) -> Doc:
        return self._with(doc, self.extractor.extract_one(doc))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            yield from map(self._with, batch, self.extractor.extract_many(batch))

    def _with(self, doc: Doc, row: dict[str, Any]) -> Doc:
        _declare(self.name)
        doc._.set(self.name, row)
        return doc


def _declare(name: str) -> None:
    """spaCy keeps extensions for each process, and a pickled pipeline does not bring them along."""
    if not Doc.has_extension(name):
        Doc.set_extension(name, default=None)


@Language.factory(
    "lingprof", default_config={"features": "standard", "lines": "wrap", "options": {}}
)
def make(
    nlp: Language, name: str, features: str | list[str], lines: Any, options: dict[str, Any]
) -> Component:
    _declare(name)
    extractor = lingprof.Extractor(
        features, language=nlp.lang or "xx", lines=lines, options=options
    )
    return Component(name, extractor)
