"""Types against tokens, over all words and within each part of speech."""

import numpy as np

from lingprof import PARTS_OF_SPEECH, Family, Floats

lexicalvariation = Family(
    "lexicalvariation",
    "Unique lemmas against tokens, within each part of speech.",
    branch="lexico-semantics",
    source="Lee and Lee 2023",
)
typetokenratio = Family(
    "typetokenratio",
    "Unique words against words. All of these change with the length of the text.",
    branch="lexico-semantics",
)


def simple(types: Floats, tokens: Floats) -> Floats:
    return types / tokens


def root(types: Floats, tokens: Floats) -> Floats:
    return types / np.sqrt(tokens)


def corrected(types: Floats, tokens: Floats) -> Floats:
    return types / np.sqrt(2 * tokens)


def bilogarithmic(types: Floats, tokens: Floats) -> Floats:
    return np.log(types) / np.log(tokens)


def uber(types: Floats, tokens: Floats) -> Floats:
    return np.square(np.log(tokens)) / np.log(tokens / types)


RATIOS = [
    ("simp", simple, "Simple", "Templin 1957"),
    ("root", root, "Root", "Guiraud 1954"),
    ("corr", corrected, "Corrected", "Carroll 1964"),
    ("bilog", bilogarithmic, "Bilogarithmic", "Herdan 1960"),
    ("uber", uber, "Uber (natural-logarithm)", "Dugast 1978"),
]
CLASSES = {tag.lower(): plural for tag, plural in PARTS_OF_SPEECH.items() if tag != "X"}

for prefix, ratio, adjective, _ in RATIOS[:3]:
    for stem, plural in (CLASSES | {"space": "runs of white space"}).items():
        lexicalvariation.derive(
            ratio,
            key=f"{prefix}_{stem}_var",
            inputs=[f"n_u{stem}", f"n_{stem}"],
            definition=f"{adjective} variation of {plural}.",
        )

for suffix, types in [("", "lemmas"), ("_no_lem", "lower-cased word forms")]:
    for prefix, ratio, adjective, source in RATIOS:
        name = f"{adjective} type-token ratio of {types}"
        typetokenratio.derive(
            ratio,
            key=f"{prefix}_ttr{suffix}",
            inputs=[f"t_uword{suffix}", "t_word"],
            name=name,
            definition=f"{name}.",
            source=source,
        )
