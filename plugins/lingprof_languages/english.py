import re

from lingprof import Language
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
)
