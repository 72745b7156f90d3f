"""Relations, depth, link lengths and word order."""

import numpy as np

from lingprof import RELATIONS, Family, Floats, Mask, Strings, Tokens, Units, cached
from lingprof_syntax.trees import BRUNATO, ancestry, is_punctuation

relations = Family(
    "relations",
    "The share of each dependency relation. A subtype without a column counts with its relation, "
    "so the dep_dist columns add up to 100. To compare parsers that use different subtypes, take "
    "the dep_total columns where there are any.",
    branch="syntax",
    source=BRUNATO,
)
treeshape = Family(
    "treeshape",
    "The depth of dependency trees and the length of their links, without punctuation.",
    branch="syntax",
    source=BRUNATO,
)
order = Family("order", "Where subjects and objects stand.", branch="syntax", source=BRUNATO)

SUBTYPES = {
    "acl": ["relcl"],
    "aux": ["pass"],
    "cc": ["preconj"],
    "compound": ["prt"],
    "csubj": ["pass"],
    "det": ["poss", "predet"],
    "expl": ["impers", "pass"],
    "flat": ["foreign", "name"],
    "nmod": ["poss"],
    "nsubj": ["pass"],
    "obl": ["agent"],
}
LABELS = sorted([*RELATIONS, *(f"{r}:{s}" for r, names in SUBTYPES.items() for s in names)])


@cached
def listed_relation(tokens: Tokens) -> Strings:
    return tokens.relation.convert(lambda r: r if r in LABELS else r.partition(":")[0])


for label in LABELS:
    apart = "".join(f", not {label}:{subtype}" for subtype in SUBTYPES.get(label, ()))

    @relations.share(
        key=f"dep_dist_{label}",
        definition=f"Percentage of tokens with the relation {label}{apart}.",
    )
    def _(tokens: Tokens, label: str = label) -> Mask:
        return listed_relation(tokens) == label


for label in SUBTYPES:

    @relations.share(
        key=f"dep_total_{label}",
        definition=f"Percentage of tokens with the relation {label} or any of its subtypes.",
    )
    def _(tokens: Tokens, label: str = label) -> Mask:
        return tokens.base_relation == label


@cached
def link_length(tokens: Tokens) -> Floats:
    """The difference between a token's position and its head's; NaN for roots and punctuation."""
    return np.where(
        tokens.is_root | is_punctuation(tokens), np.nan, abs(tokens.head - tokens.token)
    )


@treeshape.measure
def avg_max_depth(units: Units, sentences: Units, tokens: Tokens) -> Floats:
    """Tree depth: the most links from the root to a token, averaged over sentences."""
    depth, _ = ancestry(tokens)
    return units.mean(sentences, sentences.max(tokens, depth * ~is_punctuation(tokens)))


@treeshape.measure
def avg_links_len(units: Units, tokens: Tokens) -> Floats:
    """Mean link length: the difference in position between a token and its head."""
    return units.mean(tokens, link_length(tokens))


@treeshape.measure
def avg_max_links_len(units: Units, sentences: Units, tokens: Tokens) -> Floats:
    """Longest link of each sentence, averaged over sentences. One without links counts as 0."""
    return units.mean(sentences, np.nan_to_num(sentences.max(tokens, link_length(tokens))))


@treeshape.measure
def max_links_len(units: Units, tokens: Tokens) -> Floats:
    """Longest link."""
    return units.max(tokens, link_length(tokens))


for stem, plural, kinds in [
    ("subj", "subjects", ("nsubj", "csubj")),
    ("obj", "objects", ("obj", "iobj")),
]:
    for side, verb in [("pre", "precede"), ("post", "follow")]:

        @order.share(
            key=f"{stem}_{side}",
            definition=f"Percentage of {plural} that {verb} their head ({' and '.join(kinds)}).",
        )
        def _(
            tokens: Tokens, kinds: tuple[str, str] = kinds, side: str = side
        ) -> tuple[Mask, Mask]:
            return (tokens.token < tokens.head) == (side == "pre"), tokens.base_relation.isin(kinds)
