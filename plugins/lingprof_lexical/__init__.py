"""The lexico-semantic branch: the variety of words, word tables, and what words mean together."""

from collections.abc import Callable

from lingprof import Family, hookimpl
from lingprof_lexical import (
    coherence,
    diversity,
    frequency,
    own_tables,
    published,
    variation,
    worddiff,
)
from lingprof_lexical.reference import command, features


@hookimpl
def lingprof_families() -> list[Family]:
    return [
        *(
            worddiff.worddiff,
            worddiff.avgworddiff,
            variation.lexicalvariation,
            variation.typetokenratio,
        ),
        *(diversity.diversity, frequency.frequency, published.wordnorms, published.sentiment),
        *(published.lexique, own_tables.wordtable, coherence.coherence, features.family),
    ]


@hookimpl
def lingprof_commands() -> list[Callable[..., None]]:
    return [command.reference]
