"""Features from published word tables."""

import functools

from lingprof import Family, Floats, Resource, Words
from lingprof_lexical import norms
from lingprof_lexical.tables import FULL, GRID, USUAL, Scale, declare, form_then_lemma

HOW = "A word is looked up by its form, and failing that by its lemma."

wordnorms = Family(
    "wordnorms",
    f"Age of acquisition, familiarity, spoken frequency, concreteness and the senses. {HOW}",
    options=[GRID],
    branch="lexico-semantics",
    languages=["en"],
)
sentiment = Family(
    "sentiment",
    f"Ratings of single words from -4 to 4, with no account of negation. {HOW}",
    options=[GRID],
    branch="lexico-semantics",
    languages=["en"],
)
lexique = Family(
    "lexique",
    "French frequencies and orthographic neighbours, looked up by form.",
    options=[GRID],
    branch="lexico-semantics",
    languages=["fr"],
)


def _rated(
    family: Family,
    grid: bool,
    resource: Resource,
    column: str,
    stem: str,
    quantity: str,
    beyond: tuple[str, float] | None,
    columns: list[str] = USUAL,
) -> None:
    table = functools.partial(norms.folded_ratings, resource, column)
    scale = Scale(stem, quantity, lambda w: form_then_lemma(w, table()), ("lemma",), beyond)
    declare(
        family, scale, FULL if grid else columns, resources=[resource], source=resource.citation
    )


@wordnorms.generate
def _(family: Family, word_grid: bool) -> None:
    rated = functools.partial(_rated, family, word_grid)
    rated(norms.KUPERMAN, "Rating.Mean", "aoa", "age of acquisition", ("above", 10))
    brief = ["mean", "coverage", "beyond", "content mean", "type mean"]
    tested = ("aoa_tested", "tested age of acquisition", ("above", 10))
    rated(norms.BRYSBAERT, "AoAtestbased", *tested, [*brief, "content p90"])
    known = ("known", "share of raters who knew the word", ("below", 0.95))
    rated(norms.KUPERMAN, "Dunno", *known, ["content mean", "beyond"])
    spoken = ("subtlex", "Zipf frequency in subtitles", ("below", 3))
    rated(norms.SUBTLEX, "Zipf-value", *spoken, [*brief, "content p10"])
    spread = ("subtlex_films", "log10 count of the films that use the word", None)
    rated(norms.SUBTLEX, "Lg10CD", *spread, ["mean", "content mean"])
    rated(norms.CONCRETENESS, "Brysbaert", "concreteness", "concreteness", ("above", 4))
    for sense in ("Visual", "Auditory", "Haptic", "Interoceptive", "Gustatory", "Olfactory"):
        quantity = f"{sense.lower()} strength"
        rated(norms.SENSORIMOTOR, sense, sense.lower(), quantity, ("above", 3), ["content mean"])


@sentiment.generate
def _(family: Family, word_grid: bool) -> None:
    columns = ["mean", "sd", "coverage", "beyond"]
    _rated(family, word_grid, norms.VADER, "", "valence", "sentiment", ("below", 0), columns)


@lexique.generate
def _(family: Family, word_grid: bool) -> None:
    for stem, quantity, beyond, columns in [
        ("films", "Zipf frequency in film subtitles", ("below", 4), USUAL),
        ("books", "Zipf frequency in books", ("below", 4), ["mean", "content mean", "content p10"]),
        (
            "neighbours",
            "number of orthographic neighbours",
            None,
            ["mean", "p50", "p90", "content mean"],
        ),
        ("old20", "edit distance to the 20 nearest words", None, ["mean", "content mean"]),
    ]:

        def values(words: Words, stem: str = stem) -> Floats:
            return words.folded.lookup(norms.lexique()[stem])

        declare(
            family,
            Scale(f"lexique_{stem}", quantity, values, (), beyond),
            FULL if word_grid else columns,
            resources=[norms.LEXIQUE],
            source=norms.LEXIQUE.citation,
        )
