"""The lexico-semantic branch: word difficulty and the variety of words."""

from lingprof import Family, hookimpl
from lingprof_lexical.diversity import diversity
from lingprof_lexical.variation import lexicalvariation, typetokenratio
from lingprof_lexical.worddiff import avgworddiff, worddiff


@hookimpl
def lingprof_families() -> list[Family]:
    return [worddiff, avgworddiff, lexicalvariation, typetokenratio, diversity]
