"""Languages: one module for each that is described in full, and a bare record for the others."""

from lingprof import Language, hookimpl
from lingprof_languages.english import ENGLISH
from lingprof_languages.french import FRENCH
from lingprof_languages.generic import generic_languages
from lingprof_languages.italian import ITALIAN


@hookimpl
def lingprof_languages() -> list[Language]:
    described = [ENGLISH, FRENCH, ITALIAN]
    codes = {language.code for language in described}
    return [*described, *(item for item in generic_languages() if item.code not in codes)]
