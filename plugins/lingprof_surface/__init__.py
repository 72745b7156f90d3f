"""The surface branch: counts of words and sentences, and the formulas built on them."""

from lingprof import Family, Preset, hookimpl
from lingprof_surface.avgwordsent import avgwordsent
from lingprof_surface.lengths import lengths
from lingprof_surface.readformula import readformula
from lingprof_surface.readtimeformula import readtimeformula
from lingprof_surface.style import style
from lingprof_surface.wordsent import wordsent


@hookimpl
def lingprof_families() -> list[Family]:
    return [wordsent, avgwordsent, readformula, readtimeformula, lengths, style]


@hookimpl
def lingprof_presets() -> list[Preset]:
    families = [
        *("wordsent", "avgwordsent", "worddiff", "avgworddiff", "entity", "avgentity"),
        *("lexicalvariation", "typetokenratio", "partofspeech", "avgpartofspeech"),
        *("readformula", "readtimeformula"),
    ]
    return [Preset("lftk", "The 220 features of Lee and Lee (2023), in LFTK's order.", families)]
