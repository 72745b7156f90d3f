import re

import pytest

from lingprof_languages.english_spelling import syllables_by_rule
from lingprof_languages.english_syllables import count_syllables, dictionary
from support import corpus


def test_the_rule_alone_is_right_for_92_percent_of_clear():
    known = dictionary()
    words = set(re.findall("[a-z]+", " ".join(corpus("clear")["text"]).lower())) & known.keys()
    assert len(words) > 25_000
    assert sum(syllables_by_rule(word) == known[word] for word in words) >= 0.92 * len(words)


@pytest.mark.parametrize(
    ("word", "spoken"),
    [
        ("australian", "aus tra lian"),
        ("u.s", "u s"),
        ("résumé", "re su me"),
        ("naïve", "na ive"),
        ("blorft's", "blorfts"),
        ("blorch's", "blor ches"),
        ("mother-in-law's", "mo ther in laws"),
        ("covid-19", "co vid nine teen"),
        ("0", "ze ro"),
        ("7", "se ven"),
        ("110", "one hun dred ten"),
        ("1,200", "one thou sand two hun dred"),
        ("2000000", "two mil lion"),
        ("1984", "nine teen eigh ty four"),
        ("1905", "nine teen oh five"),
        ("1900", "nine teen hun dred"),
        ("2005", "two thou sand five"),
        ("1990s", "nine teen nine ties"),
        ("3.50", "three point five ze ro"),
        ("22nd", "twen ty se cond"),
        ("20th", "twen ti eth"),
        ("12th", "twelfth"),
        ("10:30", "ten thir ty"),
        ("007", "ze ro ze ro se ven"),
        ("слово", "unknown"),
    ],
)
def test_syllables(word, spoken):
    assert count_syllables(word) == len(spoken.split())
