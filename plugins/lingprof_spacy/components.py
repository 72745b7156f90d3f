"""What a pipeline's components give, and which of them a selection can do without."""

from collections.abc import Set

from spacy.language import Language as Nlp

from lingprof import entity_type
from lingprof_spacy.columns import ATTRIBUTES

_PROBE = "Anna and her two dogs walked to Paris on Monday. They were tired."
_TAGGERS = {"tagger", "morphologizer", "attribute_ruler"}
_LEMMATIZERS = {"lemmatizer", "trainable_lemmatizer"}
_KNOWN = {"tok2vec", "parser", "senter", "sentencizer", "ner", *_TAGGERS, *_LEMMATIZERS}


def gives(nlp: Nlp) -> set[str]:
    """The annotations that the pipeline is seen to set: rules set some that nothing declares."""
    doc = nlp(_PROBE)
    found = {need for need, names in ATTRIBUTES.items() if doc.has_annotation(names[0])}
    for name, component in nlp.pipeline:
        if "doc.ents" in nlp.get_pipe_meta(name).assigns:
            labels = getattr(component, "labels", ())
            found |= {"entities", *(f"entities:{entity_type(label)}" for label in labels)}
    return found


def needed(nlp: Nlp, needs: Set[str]) -> list[str]:
    """The components to run. Leaving out the others changes none of these annotations.

    The parser always runs with a tagger or the entity recognizer: attribute rules read its
    relations, and no entity crosses its sentences.
    """
    factories = {name: nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
    if not _KNOWN.issuperset(factories.values()):
        return list(factories)
    if not needs:
        return []
    spare = set() if "entities" in needs else {"ner"}
    spare |= set() if "lemma" in needs else _LEMMATIZERS
    spare |= (
        _TAGGERS
        if needs.isdisjoint({"lemma", "pos", "tag", "morphology", "dependencies"})
        else set()
    )
    return [name for name, factory in factories.items() if factory not in spare]
