"""Other tools' profiles, under their column names."""

from lingprof import Preset
from lingprof_syntax.chains import prepositions, subordination
from lingprof_syntax.dependencies import order, relations, treeshape
from lingprof_syntax.morphology import verbmorphology
from lingprof_syntax.predicates import predicates
from lingprof_syntax.tokens import tagdistribution, tokenprofile
from lingprof_syntax.tunits import RATIOS, UNITS

_RENAMED = {"n_sentences": "t_sent", "n_tokens": "t_token", "tokens_per_sent": "a_token_ps"}
_NOT_IN_THE_TOOL = ("t_token", "a_token_ps", "n_verbal_head", "n_subordinate_chains", "dep_total_")
_FAMILIES = [tokenprofile, tagdistribution, verbmorphology, predicates, treeshape, prepositions]
_FAMILIES += [order, relations, subordination]
_KEYS = [feature.key for family in _FAMILIES for feature in family.features({})]

PROFILING_UD = Preset(
    "profiling-ud",
    "The profile of Brunato et al. (2020), with the same columns for every text.",
    _RENAMED | {key: key for key in _KEYS if not key.startswith(_NOT_IN_THE_TOOL)},
)

L2SCA = Preset(
    "l2sca",
    "The 9 counts and 14 ratios of Lu (2010), from dependency trees.",
    {name: key for name, (key, _) in UNITS.items()} | RATIOS,
)
