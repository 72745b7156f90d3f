"""What stands for a token in a pattern: its form, its tag, or a class that hides the topic."""

import re
from collections.abc import Iterator, Mapping, Set
from typing import Any

import numpy as np

from lingprof import Ints, Language, Mask, Option, Strings, Tokens, cached

SOURCE = "Post and Bergsma 2013"

LEAVES = Option(
    "leaves",
    "words",
    "What patterns show of a token: its form in lower case (`words`) or as written (`cased`), its "
    "lemma (`lemmas`), or for all but stop words and punctuation its `shapes`.",
    choices=("words", "cased", "lemmas", "shapes"),
)

_SUFFIX = re.compile(r"(?<=\w\w)(ing|ion|ity|est|ed|er|ly|al|(?<![siu])s|y)$")


def leaf_needs(options: Mapping[str, Any]) -> set[str]:
    return {"shapes": {"stop_words"}, "lemmas": {"lemma"}}.get(options["leaves"], set())


def tagged(*needs: str) -> list[set[str]]:
    """These needs with the model's own tags, or failing those the universal ones."""
    return [{*needs, "tag"}, {*needs, "pos"}]


def tags(tokens: Tokens, using: Set[str]) -> Strings:
    return tokens.tag if "tag" in using else tokens.pos


def shape(form: str, english: bool) -> str:
    """A word's class by its capitals, digits, hyphens and ending, as `<Cap-ing>`."""
    if not any(map(str.isalpha, form)):
        return "<num>"
    case = "CAPS" if form.isupper() and len(form) > 1 else "Cap" if form[0].isupper() else "low"
    parts = [case, "num" * any(map(str.isdigit, form)), "dash" * ("-" in form)]
    if english:
        parts += _SUFFIX.findall(form.lower()[-6:])[:1]
    elif len(form) > 3 and form[-1].isalpha():
        parts.append(form[-1].lower())
    return f"<{'-'.join(filter(None, parts))}>"


@cached
def topical(tokens: Tokens, language: Language) -> Mask:
    """The tokens that hold a letter or digit and are no stop words."""
    assert language.stop_words is not None
    stops = language.stop_words()
    return tokens.lower.map(lambda w: w not in stops and any(map(str.isalnum, w)), bool)


def stylised(tokens: Tokens, language: Language, classes: Strings) -> Strings:
    both = Strings.concatenate([tokens.lower, classes])
    return both[tokens.token + len(tokens) * topical(tokens, language)]


@cached
def shown(tokens: Tokens, language: Language, leaves: str) -> Strings:
    """The tokens as the option `leaves` shows them."""
    if leaves == "lemmas":
        return tokens.lemma.lower
    if leaves != "shapes":
        return tokens.form if leaves == "cased" else tokens.lower
    english = language.code == "en"
    return stylised(tokens, language, tokens.form.convert(lambda form: shape(form, english)))


def spell(template: str, *columns: Strings | Ints) -> Iterator[str]:
    """The template filled in from each row of the columns."""
    return map(template.format, *(c.tolist() if isinstance(c, np.ndarray) else c for c in columns))


def padded(column: Strings, edge: str) -> Strings:
    """The column with one more row, which the index -1 selects."""
    return Strings.concatenate([column, Strings.of([edge])])
