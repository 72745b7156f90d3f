"""The syntax branch: tags, morphology, dependency trees and phrase trees."""

from lingprof import Family, Preset, hookimpl
from lingprof_syntax.chains import prepositions, subordination
from lingprof_syntax.dependencies import order, relations, treeshape
from lingprof_syntax.morphology import morphology, verbmorphology
from lingprof_syntax.partofspeech import avgpartofspeech, partofspeech
from lingprof_syntax.phrases import phrasetree
from lingprof_syntax.predicates import predicates
from lingprof_syntax.presets import L2SCA, PROFILING_UD
from lingprof_syntax.tokens import tagdistribution, tokenprofile
from lingprof_syntax.tunits import tunits


@hookimpl
def lingprof_families() -> list[Family]:
    return [
        *(partofspeech, avgpartofspeech, tokenprofile, tagdistribution, verbmorphology, morphology),
        *(relations, treeshape, order, predicates, prepositions, subordination, tunits, phrasetree),
    ]


@hookimpl
def lingprof_presets() -> list[Preset]:
    return [PROFILING_UD, L2SCA]
