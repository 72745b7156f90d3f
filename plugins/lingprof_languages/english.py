import re

from lingprof import Language
from lingprof_languages.connectives import by_kind
from lingprof_languages.english_syllables import CMUDICT, count_syllables
from lingprof_languages.stop_words import stop_list

_CLITIC = re.compile(r"(n't|'(?:s|m|d|re|ve|ll))(?='|$)")
_STEMS = {"wo": "will", "ai": "is", "sha": "shall"}


def expand(word: str) -> list[str]:
    return [_STEMS.get(part, part) for part in _CLITIC.split(word) if part]


ENGLISH = Language(
    "en",
    "English",
    models={"spacy": "en_core_web_sm"},
    stop_words=stop_list("en"),
    expand=expand,
    syllables=count_syllables,
    syllable_resources=[CMUDICT],
    connectives=by_kind(
        additive="and, also, moreover, furthermore, besides, in addition, as well as, likewise, "
        "similarly, for example, for instance, additionally",
        causal="because, therefore, thus, hence, consequently, as a result, so that, due to, "
        "accordingly, for this reason, in order to",
        conditional="if, unless, provided that, as long as, in case, otherwise",
        contrastive="but, however, although, though, whereas, nevertheless, nonetheless, instead, "
        "despite, in contrast, on the other hand, on the contrary, even if",
        temporal="then, when, while, after, before, until, meanwhile, afterwards, finally, later, "
        "as soon as, subsequently, at last",
    ),
)
