"""What sentences have in common: shared lemmas, and the roles that nouns take in turn."""

from itertools import product
from typing import NamedTuple

import numpy as np

from lingprof import Family, Floats, Ints, Mask, Tokens, Units, cached, changes

cohesion = Family(
    "cohesion",
    "Lemmas that sentences share. A unit of one sentence gets null.",
    branch="discourse",
    source="Graesser, McNamara, Louwerse and Cai 2004",
)
entitygrid = Family(
    "entitygrid",
    "How an entity's role changes from one sentence to the next. An entity is a noun's lemma. Its "
    "role is subject (s), object (o), other (x) or absent (n), the first of these that applies.",
    branch="discourse",
    source="Barzilay and Lapata 2008",
    needs=["dependencies"],
)

CLASSES = {
    "noun": ("noun", ("NOUN", "PROPN")),
    "argument": ("noun or pronoun", ("NOUN", "PROPN", "PRON")),
    "content": ("content word", ("NOUN", "PROPN", "VERB", "ADJ", "ADV")),
}
ROLES = {"s": "subject", "o": "object", "x": "other", "n": "absent"}


class Mentions(NamedTuple):
    """One row for each lemma in each sentence, ordered by unit, lemma and sentence."""

    token: Ints
    unit: Ints
    sentence: Ints
    #: The first row of a lemma in its unit.
    first: Mask
    #: The rows whose lemma is in the previous sentence too.
    continued: Mask
    #: For each token of the class, its row.
    row: Ints


@cached
def mentions(tokens: Tokens, units: Units, sentences: Units, kind: str) -> Mentions:
    sentence = sentences.of(tokens)
    token = np.flatnonzero(tokens.pos.isin(CLASSES[kind][1]) & (sentence < len(sentences)))
    chain = units.of(tokens)[token] * len(tokens.lemma.values) + tokens.lemma.ids[token]
    order = chain.argsort(kind="stable")
    token, first = token[order], changes(chain[order])
    new = first | changes(sentence[token])
    own = sentence[token[new]]
    continued = ~first[new] & (own == np.roll(own, 1) + 1)
    return Mentions(
        token, units.of(tokens)[token[new]], own, first[new], continued, new.cumsum() - 1
    )


for kind, (name, _tags) in CLASSES.items():

    @cohesion.share(
        key=f"{kind}_overlap",
        definition=f"Percentage of adjacent sentence pairs that share a {name}.",
    )
    def _(sentences: Units, units: Units, tokens: Tokens, kind: str = kind) -> tuple[Mask, Mask]:
        found = mentions(tokens, units, sentences, kind)
        shares = np.bincount(found.sentence[found.continued], minlength=len(sentences)) > 0
        return shares, ~changes(units.of(sentences))

    @cohesion.measure(
        key=f"{kind}_overlap_all",
        definition=f"Mean number of lemmas of a {name} that two sentences share, over all pairs.",
    )
    def _(units: Units, sentences: Units, tokens: Tokens, kind: str = kind) -> Floats:
        found = mentions(tokens, units, sentences, kind)
        rows = np.arange(len(found.first))
        earlier = rows - np.maximum.accumulate(rows * found.first)
        count = units.count(sentences)
        return np.divide(np.bincount(found.unit, earlier, len(units)), count * (count - 1) / 2)


@cohesion.share(source="Hempelmann et al. 2005; counted by lemma")
def givenness(tokens: Tokens, units: Units, sentences: Units) -> tuple[Mask, Mask]:
    """Givenness: the percentage of content words, after the first sentence, whose lemma is in an
    earlier sentence."""
    found = mentions(tokens, units, sentences, "content")
    given, later = np.zeros((2, len(tokens)), bool)
    given[found.token] = ~found.first[found.row]
    later[found.token] = ~changes(units.of(sentences))[found.sentence[found.row]]
    return given, later


@cached
def transitions(tokens: Tokens, units: Units, sentences: Units) -> Floats:
    """For each unit, the 4 × 4 table of how often one role follows another."""
    found = mentions(tokens, units, sentences, "noun")
    ranks = {"nsubj": 0, "obj": 1, "iobj": 1}
    own = tokens.base_relation[found.token].map(lambda relation: ranks.get(relation, 2), np.intp)
    role = np.full(len(found.unit), 2)
    np.minimum.at(role, found.row, own)
    opens = changes(units.of(sentences))
    closes = np.roll(opens, -1)
    before = np.where(found.continued, np.roll(role, 1), 3)
    arrives = ~opens[found.sentence]
    leaves = ~closes[found.sentence] & ~np.roll(found.continued, -1)
    cells = np.concatenate(
        [(found.unit * 16 + before * 4 + role)[arrives], (found.unit * 16 + role * 4 + 3)[leaves]]
    )
    table = np.bincount(cells, minlength=16 * len(units)).reshape(-1, 16)
    entities = np.bincount(found.unit[found.first], minlength=len(units))
    total = entities * (units.count(sentences) - 1).clip(min=0)
    table[:, -1] = total - table.sum(axis=1)
    result: Floats = np.divide(100 * table, total[:, None])
    return result


for cell, (earlier, later) in enumerate(product(ROLES, ROLES)):

    @entitygrid.measure(
        key=f"grid_{earlier}{later}",
        definition=f"Percentage of transitions from {ROLES[earlier]} to {ROLES[later]}.",
    )
    def _(units: Units, sentences: Units, tokens: Tokens, cell: int = cell) -> Floats:
        return transitions(tokens, units, sentences)[:, cell]
