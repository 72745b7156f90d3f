import re

import numpy as np

from lingprof import WRITTEN_WORDS, Family, Floats, Mask, Tokens, Units, Words

manner = Family(
    "manner",
    "How personal, conversational and dense a text is.",
    branch="discourse",
    source="François and Fairon 2012",
    pin=WRITTEN_WORDS,
)

# A quotation that is never closed runs to the end of its paragraph, as a long speech does.
_SPEECH = re.compile(
    r"""^[—–―].*|^- .*|"[^"]*"?|«[^»]*»?|»[^«]*«?|(?<!\S)'(?=\w)(?:[^']|\b'\b)*+'"""
)

for person, ordinal in [("1", "first"), ("2", "second")]:

    @manner.share(
        key=f"{ordinal}_person",
        definition=f"Percentage of tokens that are {ordinal}-person pronouns or determiners.",
    )
    def _(tokens: Tokens, person: str = person) -> Mask:
        return (tokens.feature("Person") == person) & tokens.pos.isin(("PRON", "DET"))


@manner.share(source="Henry 1975")
def dialogue(words: Words, paragraphs: Units) -> Mask:
    """Percentage of words in dialogue: inside quotation marks, or in a paragraph that opens with a
    dash."""
    edges = [
        start + edge
        for start, text in zip(paragraphs.start.tolist(), paragraphs.text, strict=True)
        for match in _SPEECH.finditer(text)
        for edge in match.span()
    ]
    return np.equal(np.array(edges, np.intp).searchsorted(words.start, "right") % 2, 1)


@manner.count(source="Snowdon et al. 1996")
def n_proposition(tokens: Tokens) -> Mask:
    """Number of propositions, approximated as verbs, adjectives, adverbs, adpositions and
    conjunctions."""
    return tokens.pos.isin(("VERB", "ADJ", "ADV", "ADP", "CCONJ", "SCONJ"))


@manner.derive(source="Snowdon et al. 1996")
def idea_density(n_proposition: Floats, t_word: Floats) -> Floats:
    """Idea density: propositions per word."""
    return n_proposition / t_word


manner.ratio("pron_per_adp", "n_pron", "n_adp", definition="Pronouns per preposition.")
