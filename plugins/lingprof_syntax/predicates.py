from lingprof import Family, Floats, Ints, Mask, Tokens, Units, cached
from lingprof_syntax.trees import BRUNATO, is_predicate, is_punctuation

predicates = Family(
    "predicates",
    "Verbal heads, clause length, and arity: a verb's number of dependents, apart from "
    "punctuation, auxiliaries and copulas.",
    branch="syntax",
    source=BRUNATO,
)

MOST_EDGES = 7


@predicates.count
def n_verbal_head(tokens: Tokens) -> Mask:
    """Number of verbal heads: verbs, words with a copula, and auxiliaries that are roots."""
    return is_predicate(tokens)


predicates.ratio(
    "verbal_head_per_sent", "n_verbal_head", "t_sent", definition="Verbal heads per sentence."
)
predicates.ratio(
    "avg_token_per_clause",
    "t_token",
    "n_verbal_head",
    definition="Clause length: tokens per verbal head.",
)


@predicates.share
def verbal_root_perc(tokens: Tokens, sentences: Units) -> tuple[Mask, Mask]:
    """Percentage of sentences whose root is a verbal head."""
    return is_predicate(tokens), tokens.is_root & (sentences.of(tokens) < len(sentences))


@cached
def arity(tokens: Tokens) -> Ints:
    return tokens.dependents(~is_punctuation(tokens) & ~tokens.base_relation.isin(("aux", "cop")))


@predicates.measure
def avg_verb_edges(units: Units, tokens: Tokens) -> Floats:
    """Mean arity of verbs."""
    return units.mean(tokens, arity(tokens), tokens.pos == "VERB")


for edges in range(MOST_EDGES + 1):

    @predicates.share(
        key=f"verb_edges_dist_{edges}",
        definition=f"Percentage of verbs of arity {edges}{' or more' * (edges == MOST_EDGES)}.",
    )
    def _(tokens: Tokens, edges: int = edges) -> tuple[Mask, Mask]:
        return arity(tokens).clip(max=MOST_EDGES) == edges, tokens.pos == "VERB"
