"""Measures over the parser's tokens, as Profiling-UD takes them."""

import numpy as np

from lingprof import PARTS_OF_SPEECH, Family, Floats, Mask, Strings, Tokens, Units, offsets
from lingprof_syntax.trees import BRUNATO, PROFILING, is_punctuation

tokenprofile = Family(
    "tokenprofile",
    "Lengths and variety in tokens, where a clitic is a token and so is each half of della.",
    branch="syntax",
    source=PROFILING,
)
tagdistribution = Family(
    "tagdistribution", "The share of each part of speech.", branch="syntax", source=BRUNATO
)


@tokenprofile.count
def t_token(tokens: Tokens) -> Mask:
    """Number of tokens, punctuation included."""
    return tokens.every


tokenprofile.ratio("a_token_ps", "t_token", "t_sent", definition="Tokens per sentence.")


@tokenprofile.measure
def char_per_tok(units: Units, tokens: Tokens) -> Floats:
    """Characters per token, without the tokens tagged PUNCT."""
    return units.mean(tokens, tokens.form.map(len), ~is_punctuation(tokens))


def opening_ratio(units: Units, tokens: Tokens, strings: Strings, size: int) -> Floats:
    counted = ~is_punctuation(tokens)
    before = offsets(counted)
    rank = before[:-1] - np.append(before[units.token], 0)[units.of(tokens)]
    types = units.distinct(tokens, strings, counted & (rank < size))
    return np.where(units.count(tokens, counted) >= size, types / size, np.nan)


OPENING = "in the first {} tokens that are not PUNCT; null for a shorter text."

for size in (100, 200):

    @tokenprofile.measure(
        key=f"ttr_lemma_chunks_{size}",
        definition=f"Type-token ratio of lemmas {OPENING.format(size)}",
    )
    def _(units: Units, tokens: Tokens, size: int = size) -> Floats:
        return opening_ratio(units, tokens, tokens.lemma, size)

    @tokenprofile.measure(
        key=f"ttr_form_chunks_{size}",
        definition=f"Type-token ratio of case-sensitive forms {OPENING.format(size)}",
    )
    def _(units: Units, tokens: Tokens, size: int = size) -> Floats:
        return opening_ratio(units, tokens, tokens.form, size)


for tag, plural in PARTS_OF_SPEECH.items():

    @tagdistribution.share(
        key=f"upos_dist_{tag}", definition=f"Percentage of tokens that are {plural}."
    )
    def _(tokens: Tokens, tag: str = tag) -> Mask:
        return tokens.pos == tag


@tagdistribution.measure
def lexical_density(units: Units, tokens: Tokens) -> Floats:
    """Lexical density: nouns, proper nouns, verbs, adjectives and adverbs, as a fraction of the
    tokens that are not PUNCT."""
    content = tokens.pos.isin(("NOUN", "PROPN", "VERB", "ADJ", "ADV"))
    return units.mean(tokens, content, ~is_punctuation(tokens))
