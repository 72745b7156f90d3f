import re

from lingprof import Language
from lingprof_languages.stop_words import stop_list


def split(word: str) -> list[str]:
    """Cut after each elision: dell'anno is dell' + anno."""
    return re.split(r"(?<=[^\W\d]')(?=[haeiouàèéìòùy\d])", word, flags=re.IGNORECASE)


ITALIAN = Language(
    "it",
    "Italian",
    models={"spacy": "it_core_news_sm"},
    stop_words=stop_list("it"),
    split=split,
)
