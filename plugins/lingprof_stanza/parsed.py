"""Documents that the user has parsed. What they can give is read from the first of them."""

from collections.abc import Mapping, Sequence, Set
from typing import Any

import stanza

from lingprof import Annotations, LingprofError, Setup, TextError, is_universal, likely_entity_types
from lingprof_stanza.columns import to_annotations
from lingprof_stanza.pipeline import Pipeline

_FIELDS = {"lemma": "lemma", "tag": "xpos", "morphology": "feats"}


class ParsedDocuments:
    def __init__(self, setup: Setup) -> None:
        documents = [document for document in setup.sample if document.sentences]
        code = setup.language.code
        for document in documents[:1]:
            if document.lang and code not in ("xx", document.lang.partition("-")[0]):
                raise LingprofError(
                    f"The Documents are in language {document.lang!r}, not {code!r}."
                )
        self.gives = {"sentences"}.union(*map(_annotations, documents or setup.sample))
        if "entities" in self.gives and setup.model is not None:
            self.gives |= {name for name in Pipeline(setup).gives if name.startswith("entities:")}
        elif "entities" in self.gives:
            labels = {(t.ner or "O")[2:] for d in documents for t in d.iter_tokens()} - {""}
            self.gives |= {f"entities:{kind}" for kind in likely_entity_types(labels, code)}

    def remedy(self, annotation: str) -> str:
        return "Parse the Documents with a processor that adds them, or pass the raw texts."

    def prepare(self, needs: Set[str]) -> Mapping[str, Any]:
        return {"version": stanza.__version__, "model": None, "route": "parsed"}

    def annotate(self, documents: Sequence[Any], needs: Set[str]) -> Annotations:
        # A short document may well have no morphological feature.
        checked = {need for need in needs if ":" not in need} - {"sentences", "morphology"}
        for document in documents:
            if lacking := checked - _annotations(document):
                raise TextError(f"This Document lacks {min(lacking)}, unlike the first.")
        return to_annotations(documents, needs, layout=True)


def _annotations(document: Any) -> set[str]:
    if not document.sentences and (document.text or "").strip():
        raise TextError("This Document has not been through a tokenizer.")
    words = list(document.iter_words())
    found = {
        "pos": all(word.upos for word in words),
        "dependencies": all(word.head is not None for word in words)
        and is_universal({word.deprel or "" for word in words}),
        "entities": not words or any(token.ner for token in document.iter_tokens()),
        "phrases": all(sentence.constituency for sentence in document.sentences),
        "layout": not words or (bool(document.text) and words[0].parent.start_char is not None),
    }
    for need, field in _FIELDS.items():
        found[need] = not words or any(getattr(word, field) for word in words)
    return {need for need, present in found.items() if present}
