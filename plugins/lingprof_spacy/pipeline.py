"""Annotates raw text with a pipeline, running only the components that the selection needs."""

from collections.abc import Mapping, Sequence, Set
from typing import Any

import attrs
import numpy as np
import spacy

from lingprof import Annotations, Setup, offsets
from lingprof_spacy.columns import Columns
from lingprof_spacy.components import gives, needed
from lingprof_spacy.model import Model
from lingprof_spacy.models import default_model
from lingprof_spacy.pieces import in_groups, pieces
from lingprof_spacy.rules import sentence_starts

_PARSE_CHARACTERS = 50_000


class Pipeline:
    def __init__(self, setup: Setup) -> None:
        self._spaced = setup.language.spaced
        self._model = Model(setup.model or default_model(setup.language), setup.language)
        self._loaded = self._model.load()
        self._from_model = gives(self._loaded.nlp)
        self.gives = self._from_model | {"sentences"}

    def remedy(self, annotation: str) -> str:
        if self._model.blank:
            return "Leave out --model blank, or name a trained model."
        return "Choose a model that does, with --model."

    def prepare(self, needs: Set[str]) -> Mapping[str, Any]:
        return {"version": spacy.about.__version__, **self._model.signature, "route": "spacy"}

    def annotate(self, documents: Sequence[str], needs: Set[str]) -> Annotations:
        cut = [list(pieces(passage, self._spaced)) for passage in documents]
        with self._loaded.lock:
            found = self._parse([piece for passage in cut for piece in passage], needs)
        if "sentences" in needs and found.sentence_start is None:
            starts = sentence_starts(found.form, found.space_after)
            found = attrs.evolve(found, sentence_start=starts)
        edges = offsets(found.sizes)[offsets(np.array([len(passage) for passage in cut]))]
        return attrs.evolve(found, sizes=edges[1:] - edges[:-1])

    def _parse(self, texts: Sequence[str], needs: Set[str]) -> Annotations:
        nlp = self._loaded.nlp
        needs = needs & self._from_model
        skipped = [name for name in nlp.pipe_names if name not in needed(nlp, needs)]
        groups = in_groups(texts, _PARSE_CHARACTERS)
        docs = [doc for g in groups for doc in nlp.pipe(g, batch_size=len(g), disable=skipped)]
        return Columns(docs, needs).annotations()
