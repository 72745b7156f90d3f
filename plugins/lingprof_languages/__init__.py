"""Languages: one module for each that is described in full, and a bare record for the others."""

from lingprof import Family, Language, hookimpl
from lingprof_languages.english import ENGLISH
from lingprof_languages.english_formulas import readenglish
from lingprof_languages.english_register import register
from lingprof_languages.formulas import readfrench, readgerman, readitalian, readspanish
from lingprof_languages.french import FRENCH
from lingprof_languages.generic import generic_languages
from lingprof_languages.german import GERMAN
from lingprof_languages.italian import ITALIAN
from lingprof_languages.spanish import SPANISH


@hookimpl
def lingprof_languages() -> list[Language]:
    return [ENGLISH, FRENCH, ITALIAN, GERMAN, SPANISH, *generic_languages()]


@hookimpl
def lingprof_families() -> list[Family]:
    return [readenglish, register, readfrench, readitalian, readgerman, readspanish]
