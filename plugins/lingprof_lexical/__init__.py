"""The lexico-semantic branch: the variety of words, word tables, and what words mean together."""

from collections.abc import Callable

from lingprof import Family, hookimpl
from lingprof_lexical.coherence import coherence
from lingprof_lexical.diversity import diversity
from lingprof_lexical.frequency import frequency
from lingprof_lexical.own_tables import wordtable
from lingprof_lexical.published import lexique, sentiment, wordnorms
from lingprof_lexical.reference.command import reference as reference_command
from lingprof_lexical.reference.features import family as reference_family
from lingprof_lexical.variation import lexicalvariation, typetokenratio
from lingprof_lexical.worddiff import avgworddiff, worddiff


@hookimpl
def lingprof_families() -> list[Family]:
    return [
        *(worddiff, avgworddiff, lexicalvariation, typetokenratio, diversity, frequency),
        *(wordnorms, sentiment, lexique, wordtable, coherence, reference_family),
    ]


@hookimpl
def lingprof_commands() -> list[Callable[..., None]]:
    return [reference_command]
