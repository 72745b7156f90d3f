"""Annotates raw text with a pipeline, running only the components that the selection needs."""

from collections.abc import Mapping, Sequence, Set
from typing import Any

import attrs
import numpy as np
import spacy

from lingprof import Annotations, Array, Setup, offsets
from lingprof_spacy import english
from lingprof_spacy.columns import word_vectors
from lingprof_spacy.model import Model
from lingprof_spacy.models import default_model
from lingprof_spacy.pieces import in_groups, pieces
from lingprof_spacy.rules import sentence_starts
from lingprof_spacy.schemes import NO_CONVERTER

_GROUP_CHARACTERS = 100_000


class Pipeline:
    def __init__(self, setup: Setup) -> None:
        self._spaced = setup.language.spaced
        self._fast = setup.options["spacy_route"] == "fast"
        self._model = Model(setup.model or default_model(setup.language), setup.language)
        self._loaded = self._model.load()
        self.gives = self._loaded.gives | {"sentences"}
        # A small model has no vectors, although its tokens say that they have.
        self.gives |= {"vectors"} if self._loaded.nlp.vocab.vectors.size else set()
        self._converts = self._loaded.scheme == "clearnlp" and self.gives >= {"pos", "tag"}
        if self._loaded.scheme != "ud" and not self._converts:
            self.gives.discard("dependencies")

    def remedy(self, annotation: str) -> str:
        if self._model.blank:
            return "Leave out --model blank, or name a trained model."
        if annotation == "dependencies" and annotation in self._loaded.gives:
            return NO_CONVERTER
        if annotation == "vectors":
            return "Use a medium or large model, such as --model en_core_web_md."
        return "Choose a model that does, with --model."

    def vectors(self, forms: Sequence[str]) -> Array:
        return word_vectors(self._loaded.nlp.vocab, forms)

    def _from_model(self, needs: Set[str]) -> Set[str]:
        if self._converts and needs & english.CHANGES:
            needs = needs | english.READS
        return {need for need in needs & self._loaded.gives if ":" not in need}

    def prepare(self, needs: Set[str]) -> Mapping[str, Any]:
        with self._loaded.lock:
            route = self._loaded.route(self._from_model(needs), self._fast)
        converted = (
            {"conversion": english.VERSION} if self._converts and needs & english.CHANGES else {}
        )
        version = {"version": spacy.about.__version__}
        return {**version, **self._model.signature, **route.signature, **converted}

    def annotate(self, documents: Sequence[str], needs: Set[str]) -> Annotations:
        cut = [list(pieces(passage, self._spaced)) for passage in documents]
        texts = [piece for passage in cut for piece in passage]
        wanted = self._from_model(needs)
        parts = []
        for group in in_groups(texts, _GROUP_CHARACTERS) if texts else [texts]:
            with self._loaded.lock:
                part = self._loaded.route(wanted, self._fast)(group).annotations(wanted)
            if self._converts and needs & english.CHANGES:
                part = english.to_universal(part, np.arange(len(part.form)), needs)
            parts.append(part)
        found = Annotations.concatenate(parts)
        if "sentences" in needs and found.sentence_start is None:
            starts = sentence_starts(found.form, found.space_after)
            found = attrs.evolve(found, sentence_start=starts)
        if len(texts) == len(documents):
            return found
        edges = offsets(found.sizes)[offsets(np.array([len(passage) for passage in cut]))]
        return attrs.evolve(found, sizes=edges[1:] - edges[:-1])
