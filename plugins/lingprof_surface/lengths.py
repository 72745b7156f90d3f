from lingprof import WRITTEN_WORDS, Family, Floats, Ints, Mask, Units, Words

lengths = Family(
    "lengths",
    "How the lengths of words and sentences are spread, and the formulas that need no syllables.",
    branch="surface",
    source="François and Fairon 2012",
    pin=WRITTEN_WORDS,
)

STATISTICS = {
    "sd": "Standard deviation",
    "p10": "10th percentile",
    "p50": "Median",
    "p90": "90th percentile",
    "max": "Maximum",
}

for statistic, name in STATISTICS.items():

    @lengths.summary(
        key=f"word_len_{statistic}",
        statistic=statistic,
        definition=f"{name} of word length, in letters.",
    )
    def _(words: Words) -> Ints:
        return words.letters

    @lengths.summary(
        key=f"sent_len_{statistic}",
        statistic=statistic,
        definition=f"{name} of sentence length, in words.",
    )
    def _(sentences: Units, words: Words) -> Ints:
        return sentences.count(words)


@lengths.share(source="Björnsson 1968")
def p_long(words: Words) -> Mask:
    """Percentage of long words: those of seven or more letters."""
    return words.letters >= 7


@lengths.share(source="Bamberger and Vanecek 1984")
def p_monosyll(words: Words) -> Mask:
    """Percentage of words of one syllable."""
    return words.syllables <= 1


@lengths.share(source="Bamberger and Vanecek 1984")
def p_syll2(words: Words) -> Mask:
    """Percentage of words of more than two syllables."""
    return words.syllables > 2


@lengths.derive(source="Björnsson 1968")
def lix(a_word_ps: Floats, p_long: Floats) -> Floats:
    """LIX, not rounded."""
    return a_word_ps + p_long


@lengths.derive(source="Anderson 1983")
def rix(a_word_ps: Floats, p_long: Floats) -> Floats:
    """RIX: long words per sentence."""
    return a_word_ps * p_long / 100
