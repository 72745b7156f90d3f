"""French syllables as Lexique counts them: as spoken, with a final e silent."""

import regex

from lingprof_languages.spelling import by_parts

_V = "aàâäeéèêëiîïoôöuùûüyÿœæ"
_GLIDE = regex.compile(rf"(?<=q)u(?=[{_V}])|(?<=g)u(?=[eéèêiîy]|[aâo])|(?<=g)e(?=[aâo])")
# Most words in -ent are verbs, where the ending is silent. These are nouns, adjectives and adverbs.
_SOUNDED = r"""
    [eéu]m | [ae]mm | ^mom | [^aor]im(?<!stim|anim) | vraim | [cds]id | [tcld]i | sc | ^tal | excell
    | viol | val | [pcrb]ul | souv | prés | abs | acc | ^ag | arg | urg | llig | [ai]lig | ulg
    | serp | prud | torr | innoc | différ | cohér | ^par | appar | spar | [rn]tin | [ém]min | man
    | cont | pét | pot | déc | ^réc | fréqw | éloqw | séqw | ^ard | [tr]am | agm | ^com
"""
_MUTE = regex.compile(
    rf"""
      es?$
    | (?<=ai) ent$
    | (?<!{_SOUNDED}) ent$
    | (?<=[iuéy]) e (?=r(?:a|as|ai|ais|ait|ai|ons|ont|ez|ions|iez|aient)$|ments?$|ries?$)
    """,
    regex.VERBOSE,
)
_GROUP = regex.compile(f"[{_V}]+")
# Where two vowels that stand together are said apart.
_HIATUS = regex.compile(
    rf"""
      é(?=[{_V}]) | [aoâ](?=[éè]) | [{_V}](?=[ïü]) | [ao](?=ë) | a(?=o[^nû]) | o(?=a)
    | [aoeu]y(?=[{_V}]) | (?<=p)a(?=ys) | (?<=^c)o(?=o)
    | (?<=[bcdfgptv][lr]) (?:i|y|ou)(?=[aâeéèo]|u[ms]|i[eo]) | (?<=[bcdfgptv][lr]) u(?=[aâeéèo])
    | (?<=[bcdfgptv][lr]) ou(?=i(?!l))
    """,
    regex.VERBOSE,
)


def _rule(word: str) -> int:
    spoken = _GLIDE.sub("w", word)
    if len(_GROUP.findall(spoken)) == 1 and not regex.search(f"[{_V}]es?$", spoken):
        return 1 + len(_HIATUS.findall(spoken))
    spoken = _MUTE.sub("", spoken)
    return len(_GROUP.findall(spoken)) + len(_HIATUS.findall(spoken))


count_syllables = by_parts(_rule)
