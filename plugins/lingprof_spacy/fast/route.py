"""Runs a pipeline's leading components fast, and hands the rest to spaCy."""

import pkgutil
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.language import Language as Nlp
from spacy.pipeline import Lemmatizer
from spacy.tokens import Doc

from lingprof_spacy.columns import Columns
from lingprof_spacy.components import needed
from lingprof_spacy.fast.tokenizer import CachedTokenizer
from lingprof_spacy.fast.work import Component, Unknown, Work

# By exact class, since a subclass may do anything. By name, so that tokens alone need no Numba.
_COMPONENTS = {
    "spacy.pipeline.tok2vec.Tok2Vec": "encoder:SharedEncoder",
    "spacy.pipeline.tagger.Tagger": "tagger:Tagger",
    "spacy.pipeline.morphologizer.Morphologizer": "tagger:Morphologizer",
    "spacy.pipeline.dep_parser.DependencyParser": "parser:Parser",
    "spacy.pipeline.ner.EntityRecognizer": "entities:EntityRecognizer",
    "spacy.pipeline.attributeruler.AttributeRuler": "ruler:AttributeRuler",
    "spacy.pipeline.edit_tree_lemmatizer.EditTreeLemmatizer": "lemmatizer:EditTreeLemmatizer",
    "spacy.pipeline.lemmatizer.Lemmatizer": "lemmatizer:RuleLemmatizer",
    "spacy.lang.en.lemmatizer.EnglishLemmatizer": "lemmatizer:RuleLemmatizer",
    "spacy.lang.fr.lemmatizer.FrenchLemmatizer": "lemmatizer:RuleLemmatizer",
}
_TEXTUAL = ("NORM", "TAG", "POS", "MORPH", "LEMMA", "DEP", "ENT_TYPE")


class FastRoute:
    def __init__(self, nlp: Nlp, needs: Set[str]) -> None:
        names = needed(nlp, needs)
        self._nlp = nlp
        self._needs = needs
        self._tokenizer = CachedTokenizer(nlp, lexical=bool(names))
        self._components: list[Component] = []
        self._rest: list[str] = []
        for name in names:
            try:
                self._components.append(self._fast(name))
            except Unknown:
                self._rest.append(name)
        if names and not self._components:
            raise Unknown
        mixed = {"route": "mixed", "run_by_spacy": self._rest}
        self.signature = mixed if self._rest else {"route": "fast"}

    def _fast(self, name: str) -> Component:
        component = self._nlp.get_pipe(name)
        path = _COMPONENTS.get(f"{type(component).__module__}.{type(component).__name__}")
        # Nothing can overtake an unknown component, but entities do not depend on lemmas.
        waiting = [self._nlp.get_pipe(earlier) for earlier in self._rest]
        if path and path.startswith("entities:"):
            waiting = [earlier for earlier in waiting if not isinstance(earlier, Lemmatizer)]
        if path is None or waiting:
            raise Unknown
        fast: Component = pkgutil.resolve_name(f"{__package__}.{path}")(name, component, self._nlp)
        return fast

    def __call__(self, texts: Sequence[str]) -> Columns:
        work = self._tokenizer(texts)
        for component in self._components if texts else ():
            component(work)
        if not self._rest:
            return Columns(work, work.sizes, [work.vocab.strings])
        skipped = [name for name in self._nlp.pipe_names if name not in self._rest]
        docs = self._nlp.pipe(self._docs(work), disable=skipped)
        return Columns.of_docs(list(docs), self._needs)

    def _docs(self, work: Work) -> Iterator[Doc]:
        vocab, strings = self._nlp.vocab, work.vocab.strings
        names: list[Any] = [name for name in (*_TEXTUAL, "HEAD", "ENT_IOB") if name in work]
        for name in set(names) & set(_TEXTUAL):
            for key in np.unique(work[name]).tolist():
                vocab.strings.add(strings[key])
        table: Any = np.stack([work[name].astype(np.uint64) for name in names], axis=1)
        for start, stop in pairwise(work.edges.tolist()):
            words = [strings[key] for key in work["ORTH"][start:stop].tolist()]
            doc = Doc(vocab, words=words, spaces=(work["SPACY"][start:stop] > 0).tolist())
            doc.from_array(names, table[start:stop])
            if work.tensor is not None:
                doc.tensor = work.tensor[start:stop]
            yield doc
