"""Lemmas, worked out once for each distinct word in each distinct role."""

import copy
from typing import Any

import numpy as np
from spacy.language import Language as Nlp
from spacy.lookups import Lookups, Table
from spacy.tokens import Doc

from lingprof import Array
from lingprof_spacy.columns import combinations
from lingprof_spacy.fast.tagger import Classifier
from lingprof_spacy.fast.work import Unknown, Work


class RuleLemmatizer:
    """For spaCy's lemmatizers that look at nothing but a token's form, tag and morphology."""

    def __init__(self, name: str, component: Any, nlp: Nlp) -> None:
        if component.mode not in ("rule", "lookup"):
            raise Unknown
        # A copy, because the original's cache would keep every word for good.
        self._lemmatizer = copy.copy(component)
        # Its index of known lemmas holds lists, which it would search from end to end.
        self._lemmatizer.lookups = lookups = Lookups()
        for title in component.lookups.tables:
            table = component.lookups.get_table(title)
            if title == "lemma_index":
                table = Table(title, {pos: frozenset(words) for pos, words in table.items()})
            lookups.set_table(title, table)
        self._vocab: object = None
        self._known: dict[int, int] = {}

    def __call__(self, work: Work) -> None:
        if work.vocab is not self._vocab:
            self._vocab, self._known = work.vocab, {}
        roles, rows, ids = combinations(work["ORTH"], work["MORPH"], work["POS"])
        keys = roles.tolist()
        if new := [i for i, key in enumerate(keys) if key not in self._known]:
            lemmas = self._lemmatize(work, rows[new])
            self._known.update(zip((keys[i] for i in new), lemmas.tolist(), strict=True))
        lemmas = np.fromiter(map(self._known.__getitem__, keys), np.uint64, len(keys))
        work.fill("LEMMA", lemmas[ids], self._lemmatizer.overwrite)

    def _lemmatize(self, work: Work, rows: Array) -> Array:
        doc = Doc(
            work.vocab, words=[work.vocab.strings[key] for key in work["ORTH"][rows].tolist()]
        )
        roles: Any = np.stack([work["POS"][rows], work["MORPH"][rows]], axis=1)
        doc.from_array(["POS", "MORPH"], roles)
        self._lemmatizer.cache = {}
        lemmatize = getattr(self._lemmatizer, f"{self._lemmatizer.mode}_lemmatize")
        return work.keys_of([lemmatize(token)[0] for token in doc])


class EditTreeLemmatizer(Classifier):
    def __init__(self, name: str, component: Any, nlp: Nlp) -> None:
        super().__init__(name, component, nlp)
        if component.top_k != 1 or component.backoff not in ("orth", "lower", "norm", None):
            raise Unknown
        self._component = component
        self._trees = np.array(component.cfg["labels"], np.uint64)

    def __call__(self, work: Work) -> None:
        component, strings = self._component, work.vocab.strings
        tree = self._trees[self.classes(work)]
        _, rows, ids = combinations(work["ORTH"], tree)
        edits = zip(tree[rows].tolist(), work["ORTH"][rows].tolist(), strict=True)
        lemmas = [component.trees.apply(edit, strings[key]) for edit, key in edits]
        failed = np.array([lemma is None for lemma in lemmas], bool)[ids]
        backoff = work[component.backoff.upper() if component.backoff else "LEMMA"]
        found = work.keys_of([lemma or "" for lemma in lemmas])[ids]
        work.fill("LEMMA", np.where(failed, backoff, found), component.overwrite)
