import re

from lingprof import Language
from lingprof_languages.connectives import by_kind
from lingprof_languages.french_syllables import count_syllables
from lingprof_languages.stop_words import stop_list

_ELISION = re.compile(r"(?:[cçdjlmnst]|(?:jus|lors|puis|quoi)?qu)'(?=.)", re.IGNORECASE)
_PRONOUN = re.compile(
    r"""[-‐‑](?: (?:t[-‐‑'])?(?:ils?|elles?|on) | (?:[mtl]'|z[-‐‑])?(?:en|y)
        | je|tu|nous|vous|ce|moi|toi|lui|leur|les?|la )$""",
    re.IGNORECASE | re.VERBOSE,
)
# Compounds that only look like a verb with its pronoun.
_FIXED = re.compile(
    r"(?:rendez|garde[-‐‑]à|chez|sur|quant[-‐‑]à|m'as[-‐‑]tu|est[-‐‑]à|en[-‐‑]veux)[-‐‑]\w+",
    re.IGNORECASE,
)
_WHOLE = ("c'est-à-dire", "qu'en-dira-t-on", "m'as-tu-vu", "n'djamena")


def split(word: str) -> list[str]:
    """Take off elided words and hyphenated pronouns: qu'a-t-il is qu' + a + t-il."""
    if word.lower() in _WHOLE:
        return [word]
    before: list[str] = []
    after: list[str] = []
    while match := _ELISION.match(word):
        before.append(match[0])
        word = word[match.end() :]
    while (match := _PRONOUN.search(word)) and not _FIXED.fullmatch(word):
        pronoun = match[0][1:]
        after[:0] = [pronoun[:2], pronoun[2:]] if pronoun[1:2] == "'" else [pronoun]
        word = word[: match.start()]
    return [*before, word, *after]


FRENCH = Language(
    "fr",
    "French",
    models={"spacy": "fr_core_news_sm"},
    stop_words=stop_list("fr"),
    expand=lambda word: [word.removeprefix("t-")],
    split=split,
    syllables=count_syllables,
    connectives=by_kind(
        additive="et, aussi, de plus, en outre, également, par ailleurs, ainsi que, ainsi qu', "
        "de même, par exemple, d'ailleurs",
        causal="parce que, parce qu', car, puisque, puisqu', donc, par conséquent, c'est pourquoi, "
        "en effet, afin de, afin d', afin que, afin qu', à cause de, grâce à",
        conditional="si, s'il, s'ils, à condition, à moins que, à moins qu', au cas où, sinon",
        contrastive="mais, cependant, pourtant, toutefois, néanmoins, bien que, bien qu', quoique, "
        "alors que, alors qu', tandis que, tandis qu', en revanche, par contre, malgré, même si",
        temporal="puis, ensuite, quand, lorsque, lorsqu', après, avant, pendant que, pendant qu', "
        "dès que, dès qu', enfin, d'abord, alors",
    ),
)
