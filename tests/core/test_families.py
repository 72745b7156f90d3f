"""Families as a notebook defines them, without packaging."""

import pytest

import lingprof
from lingprof import Extractor, Family, LingprofError, LingprofWarning, Option
from support import values


def test_every_way_to_declare_a_feature():
    mine = Family("mine")

    @mine.count
    def n_url(tokens):
        return tokens.form.matches(r"https?://\S+")

    @mine.total
    def squares(words):
        return words.letters**2

    @mine.distinct
    def initials(words):
        return words.lower.convert(lambda word: word[0])

    @mine.measure
    def longest(units, words):
        return units.max(words, words.letters)

    @mine.each
    def first_verb(unit):
        return next((i for i, word in enumerate(unit.words) if word.pos == "VERB"), None)

    @mine.each
    def last_length(unit):
        return sum(len(s.words) for s in unit.sentences[-1:]) / len(unit.sentences)

    @mine.derive
    def url_rate(n_url, t_word):
        return n_url / t_word

    table = lingprof.extract(["They dig. See https://example.org now.", ""], mine)
    assert table.drop("id", "problem").rows() == [
        (1, 43, 4, 4, 1, 1, 0.25),
        (0, 0, 0, None, None, None, None),
    ]


def test_options_generate_features():
    lengths = Family("long_words", options=[Option("long", 5, "Letters.", minimum=1)])

    @lengths.generate
    def _(family, long):
        family.count(lambda words: words.letters >= long, key=f"n_over_{long}")

    assert values("tiny lengthy", lengths, model="blank") == {"n_over_5": 1}
    extractor = Extractor(lengths, model="blank", options={"long": "3"})
    assert extractor.extract_one("tiny lengthy")["n_over_3"] == 2
    assert extractor.signature["options"]["long"] == 3


def test_a_foundation_runs_once_for_each_set_of_options_and_only_if_needed():
    calls = []
    mine = Family("mine")
    mine.count(lambda words: calls.append(len(words)) or words.every, key="base")
    mine.derive(lambda base: base * 2, key="twice")
    mine.derive(lambda base: base + 1, key="pinned", pin={"stop_words": True})
    row = values("the dog", mine, model="blank", options={"stop_words": False})
    assert row == {"base": 1, "twice": 2, "pinned": 3} and calls == [1, 2]


def test_a_derivation_inherits_from_its_inputs():
    mine = Family("mine")

    @mine.derive
    def odd(t_kup, n_noun):
        return 2 * t_kup / n_noun

    feature = Extractor(mine).features["odd"]
    assert (feature.languages, feature.needs) == ({"en"}, {"lemma", "pos"})
    assert feature.restricted and feature.formula == "2 * t_kup / n_noun"


def test_infinity_does_not_become_zero_later():
    mine = Family("mine")
    mine.derive(lambda t_word, t_punct: t_word / t_punct, key="first")
    mine.derive(lambda first: 1 / first, key="second")
    assert values("no marks", mine, model="blank") == {"first": None, "second": None}


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda f: f.count(lambda words: words.every, key="t_word"), "lingprof_surface and the"),
        (lambda f: f.count(lambda words: words.every, key="syntax"), "a branch"),
        (lambda f: f.derive(lambda loop: loop, key="loop"), "loop -> loop"),
        (lambda f: f.derive(lambda t_wrd: t_wrd, key="k"), "Nearest: t_word"),
        (lambda f: f.count(lambda words: words.letters, key="k"), "true or false"),
        (lambda f: f.derive(lambda t_word: t_word.sum(), key="k"), "one number for each unit"),
        (
            lambda f: f.count(lambda tokens: vars(type(tokens))["pos"].__get__(tokens, 0), key="k"),
            "needs=",
        ),
    ],
)
def test_faulty_declarations(declare, message):
    mine = Family("mine")
    declare(mine)
    with pytest.raises(LingprofError, match=message):
        lingprof.extract("A dog.", mine, model="blank")


@pytest.mark.parametrize("name", ["words", "t_word"])
def test_an_option_cannot_take_the_name_of_another_parameter(name):
    with pytest.raises(LingprofError, match=f"'{name}' belongs to both"):
        Extractor(Family("mine", options=[Option(name, 1, "")]))


def test_a_feature_that_fails_on_one_text():
    mine = Family("mine")
    mine.each(lambda unit: len(unit.words[0]), key="first")
    with pytest.warns(LingprofWarning, match="first failed: IndexError"):
        table = lingprof.extract(["Dogs", "", "A"], mine, model="blank")
    assert table["first"].to_list() == [4, None, 1]


def test_a_feature_cannot_change_what_others_see():
    mine = Family("mine")

    @mine.count
    def vandal(tokens):
        mask = tokens.is_punct
        mask &= False
        return mask

    assert "read-only" in Extractor(mine, model="blank").extract_one("Hi!")["problem"]
