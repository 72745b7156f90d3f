"""Tells a tree scheme from its labels, and brings the English one into Universal Dependencies."""

from collections.abc import Set
from typing import Literal, TypeAlias

from lingprof import is_universal

Scheme: TypeAlias = Literal["ud", "clearnlp"] | None

NO_CONVERTER = (
    "Its trees are in a scheme that cannot be converted to Universal Dependencies, as the German "
    "models' are. Use --backend stanza."
)

_CLEARNLP = frozenset(
    """ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound
    conj csubj csubjpass dative dep det dobj expl intj mark meta neg nmod npadvmod nsubj
    nsubjpass nummod oprd parataxis pcomp pobj poss preconj predet prep prt punct
    quantmod relcl xcomp""".split()
)


def scheme_of(labels: Set[str], language: str, by_english_model: bool = True) -> Scheme:
    """A short text may use only labels that both schemes have. Then its origin decides."""
    labels = {label.partition("||")[0] for label in labels}
    clearnlp = language == "en" and labels <= _CLEARNLP
    if is_universal(labels):
        return "clearnlp" if clearnlp and by_english_model else "ud"
    return "clearnlp" if clearnlp else None
