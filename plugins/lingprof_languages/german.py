import regex

from lingprof import Language
from lingprof_languages.connectives import by_kind
from lingprof_languages.spelling import by_parts
from lingprof_languages.stop_words import stop_list

# Each vowel is a syllable, apart from diphthongs, doubled vowels and the i of Nation.
_NUCLEUS = regex.compile(
    r"""
      (?<=^b)e(?=e|in[fh]|urt|urk|unr|urla) | (?<=^g)e(?=e|imp|irr|ur) | (?<=^mus)e(?=u)
    | (?<=^id)e(?=en) | (?<=^all|^arm)e(?=en) | (?<=^s)e(?=en$) | (?<=^k)o(?=o[pr])
    | (?<=amil|stud|span|ital|ater)i(?=e[nr]?$)
    | (?<=^lin|^fer|^ser|^med)i(?=e) | (?<=^as)i(?=en) | (?<=[tzr])i(?=ent|ell)
    | (?<=[tgsl])io(?=n) | (?<=z)ia | eau
    | ai | ay | au | äu | ei | ey | eu | ie | aa | ee | oo | ou
    | (?<!q)u | y(?![aeiou]) | [aeioäöüéèàâêô]
    """,
    regex.VERBOSE,
)

GERMAN = Language(
    "de",
    "German",
    models={"spacy": "de_core_news_sm"},
    stop_words=stop_list("de"),
    syllables=by_parts(lambda word: len(_NUCLEUS.findall(word))),
    connectives=by_kind(
        additive="und, auch, außerdem, zudem, ferner, sowie, ebenso, darüber hinaus, zum beispiel",
        causal="weil, denn, deshalb, deswegen, daher, darum, folglich, somit, sodass, so dass, "
        "wegen, aufgrund",
        conditional="wenn, falls, sofern, sonst, andernfalls, es sei denn",
        contrastive="aber, sondern, jedoch, obwohl, trotzdem, dennoch, hingegen, dagegen, "
        "allerdings, trotz, andererseits",
        temporal="dann, danach, nachdem, bevor, während, sobald, seitdem, schließlich, zuerst, "
        "später, inzwischen",
    ),
)
