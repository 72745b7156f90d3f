"""The two ways to run a pipeline, and the comparison that must pass before the fast one is used."""

import contextlib
import importlib
from collections.abc import Mapping, Sequence, Set
from typing import Any, Protocol

import numpy as np
from spacy.language import Language as Nlp

from lingprof import warn
from lingprof_spacy.columns import Columns
from lingprof_spacy.components import needed
from lingprof_spacy.fast import FastRoute, Unknown
from lingprof_spacy.pieces import in_groups

# spaCy is at its fastest on about this much text at a time.
_BATCH_CHARACTERS = 25_000
_SAMPLE = (
    "Dr. Vale didn't pay $3.50 in New York on Monday (he said). What are they waiting for?",
    "There's a well-known report, which nobody read, about it: see https://example.org :)",
    "Yes",
)


class Route(Protocol):
    @property
    def signature(self) -> Mapping[str, Any]: ...

    def __call__(self, texts: Sequence[str]) -> Columns: ...


class SpacyRoute:
    def __init__(self, nlp: Nlp, needs: Set[str]) -> None:
        self._nlp = nlp
        self._needs = needs
        self._skipped = [name for name in nlp.pipe_names if name not in needed(nlp, needs)]
        self.signature = {"route": "spacy"}

    def __call__(self, texts: Sequence[str]) -> Columns:
        docs = [
            doc
            for group in in_groups(texts, _BATCH_CHARACTERS)
            for doc in self._nlp.pipe(group, batch_size=len(group), disable=self._skipped)
        ]
        return Columns.of_docs(docs, self._needs)


def choose_route(nlp: Nlp, needs: Set[str], fast: bool) -> Route:
    reference = SpacyRoute(nlp, needs)
    if not fast:
        return reference
    sample = list(_SAMPLE)
    with contextlib.suppress(ImportError, AttributeError):
        examples = importlib.import_module(f"spacy.lang.{nlp.lang}.examples").sentences
        sample.append(" ".join(" ".join(examples[:4]).split()))
    expected = reference(sample).table
    try:
        route = FastRoute(nlp, needs)
        found = route(sample).table
        if all(np.array_equal(found[name].astype(np.uint64), expected[name]) for name in expected):
            return route
        reason = "disagrees with spaCy"
    except Unknown:
        return reference
    except Exception as error:  # A pipeline can be built in ways that nobody foresaw.
        reason = f"failed ({type(error).__name__}: {error})"
    warn(f"The fast route {reason} on this pipeline, so spaCy itself will run it, more slowly.")
    return reference
