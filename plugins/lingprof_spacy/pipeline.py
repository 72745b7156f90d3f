"""Annotates raw text with a pipeline, running only the components that the selection needs."""

from collections.abc import Mapping, Sequence, Set
from typing import Any

import attrs
import numpy as np
import spacy

from lingprof import Annotations, Setup, offsets
from lingprof_spacy.model import Model
from lingprof_spacy.models import default_model
from lingprof_spacy.pieces import in_groups, pieces
from lingprof_spacy.rules import sentence_starts

_GROUP_CHARACTERS = 100_000


class Pipeline:
    def __init__(self, setup: Setup) -> None:
        self._spaced = setup.language.spaced
        self._fast = setup.options["spacy_route"] == "fast"
        self._model = Model(setup.model or default_model(setup.language), setup.language)
        self._loaded = self._model.load()
        self.gives = self._loaded.gives | {"sentences"}

    def remedy(self, annotation: str) -> str:
        if self._model.blank:
            return "Leave out --model blank, or name a trained model."
        return "Choose a model that does, with --model."

    def _from_model(self, needs: Set[str]) -> Set[str]:
        return {need for need in needs & self._loaded.gives if ":" not in need}

    def prepare(self, needs: Set[str]) -> Mapping[str, Any]:
        with self._loaded.lock:
            route = self._loaded.route(self._from_model(needs), self._fast)
        return {"version": spacy.about.__version__, **self._model.signature, **route.signature}

    def annotate(self, documents: Sequence[str], needs: Set[str]) -> Annotations:
        cut = [list(pieces(passage, self._spaced)) for passage in documents]
        texts = [piece for passage in cut for piece in passage]
        wanted = self._from_model(needs)
        parts = []
        for group in in_groups(texts, _GROUP_CHARACTERS) if texts else [texts]:
            with self._loaded.lock:
                parts.append(self._loaded.route(wanted, self._fast)(group).annotations(wanted))
        found = Annotations.concatenate(parts)
        if "sentences" in needs and found.sentence_start is None:
            starts = sentence_starts(found.form, found.space_after)
            found = attrs.evolve(found, sentence_start=starts)
        if len(texts) == len(documents):
            return found
        edges = offsets(found.sizes)[offsets(np.array([len(passage) for passage in cut]))]
        return attrs.evolve(found, sizes=edges[1:] - edges[:-1])
